//! Dirty text is cleaned, and a bad line is named and costs nothing else.

use super::{ReadError, SkipReason, read, try_read};
use crate::game::PuzzleError;

#[test]
fn text_is_cleaned() {
    for (written, clean) in [
        ("  it’s \u{a0}“fine”… ", "IT'S \"FINE\"..."),
        ("Salt &amp; pepper&#39;s caf&eacute;", "SALT & PEPPER'S CAFÉ"),
        ("back\u{202e}wards — zero\u{200b}width", "BACKWARDS - ZEROWIDTH"),
        ("\"Two\nlines, \"\"quoted\"\"\"", "TWO LINES, \"QUOTED\""),
    ] {
        let read = read(format!("category;puzzle\nFun &amp; Games;{written}\n"));
        assert_eq!(read.puzzles(), [format!("Fun & Games/{clean}")]);
    }
}

#[test]
fn a_bad_line_is_named_and_loses_no_other() {
    let control = PuzzleError::ControlCharacter { part: "puzzle" };
    let too_long = PuzzleError::TooLong { part: "puzzle", limit: 80 };
    for (line, reason) in [
        ("Thing,\"OPEN, QUOTE", SkipReason::OpenQuote),
        ("Thing,tea-pot!", SkipReason::Duplicate),
        ("Thing,", SkipReason::NoPuzzle),
        ("Thing,#REF!", SkipReason::NoPuzzle),
        ("Thing,1234", PuzzleError::NoLetters.into()),
        ("Thing,\x01ACTION\x01", control.into()),
        ("Thing,\x1b[31mRED", control.into()),
        ("Thing,**SPOON**", SkipReason::Markup),
        ("Thing,SALT &amp;amp; PEPPER", SkipReason::Markup),
        ("Thing,CAF\u{fffd}", SkipReason::Undecoded),
        ("Thing,SPOON<br", SkipReason::Markup),
        ("Thing,SPOON,sometimes", SkipReason::UnknownUse),
        ("Thing,SPOON,,,,more", SkipReason::TooManyCells),
        ("Thing,SPOON,,Which?", PuzzleError::HalfAQuestion.into()),
        ("category,puzzle,use,question,answers", SkipReason::Header),
        (&format!("Thing,{}", "LA ".repeat(40)), too_long.into()),
        (&format!("Thing,{}", "LA ".repeat(4000)), too_long.into()),
    ] {
        let top = "category,puzzle,use,question,answers\r\n\r\nThing,\"TEA\r\nPOT\"";
        let read = read(format!("{top}\r\n{line}\r\nPlace,\"ATTIC\"\r\n"));
        assert_eq!(read.puzzles(), ["Thing/TEA POT", "Place/ATTIC"], "{line}");
        assert_eq!(read.skipped(), [(5, reason)]);
        assert!(!read.report.to_string().contains(|c: char| c.is_control() && c != '\n'));
    }
}

#[test]
fn a_line_of_another_layout_is_not_played() {
    let table = read("Thing,TEAPOT\nThing,CUP,SAUCER\nPlace,ATTIC\nThe end");
    assert_eq!(table.skipped(), [(2, SkipReason::TooManyCells), (4, SkipReason::NoSeparator)]);
    let sorted = read("Animal,YAK\nCategory,Puzzle\nPlace,ATTIC");
    assert_eq!(sorted.skipped(), [(2, SkipReason::Header)]);
    assert_eq!(read("TEAPOT\nPlace:ATTIC\nKETTLE").skipped(), [(2, SkipReason::StrayColumns)]);
}

#[test]
fn two_stray_quotes_swallow_no_rows_between_them() {
    let read =
        read("category,puzzle\nThing,\"TEAPOT\nPlace,ATTIC\nThing,KETTLE\"\nThing,12\" RULER");
    assert_eq!(read.puzzles(), ["Place/ATTIC", "Thing/12\" RULER"]);
    assert_eq!(read.skipped(), [(2, SkipReason::OpenQuote), (4, SkipReason::OpenQuote)]);
}

#[test]
fn a_bad_json_value_is_named_by_its_line() {
    let list = read("{\"Thing\": [\n\"Teapot\",\n\"\",\n\"Kettle\"]}");
    assert_eq!((list.puzzles().len(), list.skipped()), (2, vec![(3, SkipReason::NoPuzzle)]));
    let lines = read("{\"puzzle\": \"Teapot\"}\n{\"puzzle\": \n{\"puzzle\": \"Kettle\"}");
    assert_eq!((lines.puzzles().len(), lines.skipped()), (2, vec![(2, SkipReason::NotJson)]));
}

#[test]
fn broken_json_is_refused_with_its_line() {
    let deep = "[".repeat(100_000);
    for broken in
        [r#""The "best" spoon"]"#, r#""Spoon]"#, r#""Cup" "Spoon"]"#, r#""Spoon","#, "]]", &deep]
    {
        let error = try_read(format!("[\n\"Teapot\",\n{broken}"), None).err().unwrap().to_string();
        assert!(error.contains("not valid JSON") && error.contains("line 3"), "{error}");
    }
}

#[test]
fn a_line_for_each_field_is_not_taken_for_two_columns() {
    for record in [
        "- category: Thing\n  puzzle: Teapot\n",
        "puzzles:\n  - id: 1\n    phrase: Teapot\n    category: Thing\n",
        "[[puzzle]]\ncategory = \"Thing\"\npuzzle = \"Teapot\"\n",
    ] {
        assert!(try_read(record.repeat(2), None).is_err(), "{record}");
    }
}

#[test]
fn a_puzzle_that_may_be_a_header_or_a_footer_is_pointed_out() {
    let body = "Knots,Bowline\nKnots,Clove hitch\nSails,Jib\nSails,Spinnaker\n";
    let suspects = |file: String| read(file).report.suspects.concat();
    assert!(suspects(format!("Rubrik,Begrepp\n{body}")).ends_with("its line: BEGREPP"));
    assert!(suspects(format!("{body}Total,4 rows")).ends_with("its line: 4 ROWS"));
    let phrases = read("Teapot\nKettle\nAttic\nEnd of list").report;
    assert!(phrases.needs_attention() && phrases.to_string().contains("may be a footer"));
    for sound in [format!("Thing,Teapot\n{body}"), format!("{body}Ropes,Halyard")] {
        assert_eq!(suspects(sound), "");
    }
}

#[test]
fn the_header_of_a_single_column_is_no_fault() {
    let read = read("puzzle\nTEAPOT\n");
    assert_eq!((read.puzzles().len(), read.report.needs_attention()), (1, false));
}

#[test]
fn a_first_word_is_not_lost_for_being_a_name_that_some_header_has() {
    for word in ["Solution", "Value", "Sentence"] {
        assert_eq!(read(format!("{word}\nKettle\nTeapot")).puzzles().len(), 3, "{word}");
    }
}

#[test]
fn code_is_refused_however_it_is_spaced() {
    for end in ["' ),", "' );", "\" ) ;", " ] ;", "( )"] {
        let file = format!("'Copper kettle{end}\n'Garden gate{end}\n'Town hall{end}");
        let refusal = try_read(&file, None).err().unwrap().to_string();
        assert!(refusal.contains("program code"), "{end}: {refusal}");
    }
}

#[test]
fn a_list_may_be_pasted_with_its_code_fence() {
    for file in ["```json\n{\"Thing\": [\"Teapot\"]}\n```\n", "\n```csv\nThing,Teapot\n```"] {
        assert_eq!(read(file).puzzles(), ["Thing/TEAPOT"], "{file}");
    }
}

#[test]
fn json_edited_by_hand_is_forgiven() {
    let read = read("// ours\n{Thing: [\"A \\\"#1\\\" // ,]\", /* old */\n'Chef\\'s hat',],\n}");
    assert_eq!(read.puzzles(), ["Thing/A \"#1\" // ,]", "Thing/CHEF'S HAT"]);
}

#[test]
fn a_header_without_a_puzzle_column_is_refused() {
    let file = "category,use,question,answers\nPlace,main,Which river?,Tiber\n";
    assert!(matches!(try_read(file, None), Err(ReadError::Unsure { .. })));
}

#[test]
fn other_kinds_of_file_are_refused() {
    let picture: Vec<u8> = (0..=255).cycle().take(5000).collect();
    for file in [b"PK\x03\x04\0sheet".as_slice(), b"{\\rtf1 TEAPOT}", b"<!DOCTYPE html>", &picture]
    {
        assert!(try_read(file, None).is_err());
    }
}

#[test]
fn a_listing_holds_no_formula() {
    let listing = read("category,puzzle\n@home,=SUM(A1)\n").listing();
    assert!(listing.ends_with("'@home,'=SUM(A1),,,\n"), "{listing}");
    assert_eq!(read(listing).puzzles(), ["@home/=SUM(A1)"]);
}
