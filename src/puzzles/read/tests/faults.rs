//! Dirty text is cleaned, and a bad line is named and costs nothing else.

use super::{ReadError, SkipReason, read, try_read};
use crate::game::PuzzleError;
use crate::puzzles::report::Edge;

#[test]
fn text_is_cleaned() {
    for (written, clean) in [
        ("  it’s \u{a0}“fine”… ", "IT'S \"FINE\"..."),
        ("Salt &amp;amp; pepper&#39;s caf&eacute;", "SALT & PEPPER'S CAFÉ"),
        ("\x02Bold\x02 \x0304,12red\x03,1 \x1fline\x0f", "BOLD RED,1 LINE"),
        ("<b>Tea</b>pot<br>lid", "TEAPOT LID"),
        ("**Copper** _kettle_ in `M*A*S*H` ___", "COPPER KETTLE IN M*A*S*H ___"),
        ("&OElig;UF &AMP; CR&Egrave;ME&#146;S", "OEUF & CRÈME'S"),
        ("Big river<br/><i>(The Nile)</i>", "BIG RIVER"),
        ("\x1b[31mRed\x1b[0m sky\0\0", "RED SKY"),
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
        ("Thing,A&#27;[2J", control.into()),
        ("Thing,CAF\u{fffd}", SkipReason::Corrupt),
        ("Thing,SPOON<br", SkipReason::Markup),
        ("Thing,SPOON,sometimes", SkipReason::UnknownUse),
        ("Thing,SPOON,,,,more", SkipReason::TooManyCells),
        ("Thing,SPOON,,Which?", PuzzleError::HalfAQuestion.into()),
        ("category,puzzle,use,question,answers", SkipReason::Header),
        (&format!("Thing,{}", "LA ".repeat(40)), too_long.into()),
        (&format!("Thing,{}", "LA ".repeat(4000)), SkipReason::Enormous),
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
fn a_bad_json_value_is_named_by_its_line() {
    let list = read("{\"Thing\": [\n\"Teapot\",\nnull,\n\"Kettle\"]}");
    assert_eq!((list.puzzles().len(), list.skipped()), (2, vec![(3, SkipReason::NoPuzzle)]));
    let lines = read("{\"puzzle\": \"Teapot\"}\n{\"puzzle\": \n{\"puzzle\": \"Kettle\"}");
    assert_eq!((lines.puzzles().len(), lines.skipped()), (2, vec![(2, SkipReason::NotJson)]));
    let error = try_read("[\n\"Teapot\"\n]]\n\"Kettle\"]", None).err().unwrap();
    assert!(error.to_string().contains("line 3"), "{error}");
}

#[test]
fn a_broken_json_record_loses_no_other() {
    let record = |puzzle| format!(r#"{{"category": "Thing", "puzzle": "{puzzle}"}}"#);
    for broken in [
        r#"{"category": "Thing", "puzzle": "The "best" spoon"},"#,
        r#"{"category": "Thing", "puzzle": "Spoon},"#,
        r#"{"category": Thing, "puzzle": "Spoon"},"#,
        r#"{"category" "Thing", "puzzle": "Spoon"},"#,
        r#"{"category": "Thing", "puzzle": },"#,
        "and so on",
    ] {
        let read = read(format!("[\n{},\n{broken}\n{}\n]", record("Teapot"), record("Kettle")));
        assert_eq!(read.puzzles(), ["Thing/TEAPOT", "Thing/KETTLE"], "{broken}");
        assert_eq!(read.skipped(), [(3, SkipReason::NotJson)], "{broken}");
    }
    let unclosed = read("{\"Thing\": [\"Teapot\", \"Kettle],\n\"Place\": [\"Attic\"]}");
    assert_eq!(unclosed.puzzles(), ["Thing/TEAPOT", "Place/ATTIC"]);
    let cut_short = read("{\"Thing\": [\"Teapot\",\n\"Ket");
    assert_eq!(cut_short.puzzles(), ["Thing/TEAPOT"]);
    assert_eq!(cut_short.skipped(), [(2, SkipReason::NotJson); 2]);
}

#[test]
fn json_needs_no_commas_and_may_have_other_quotes() {
    for file in [
        "{\"Thing\": [\"Teapot\"\n\"Chef's hat\"]}",
        "{'Thing': ['Teapot' 'Chef\\'s hat']}",
        "[{category: 'Thing', puzzle: 'Teapot'\n{category: 'Thing' , puzzle: \"Chef's hat\"},,]",
    ] {
        let read = read(file);
        assert_eq!(read.puzzles(), ["Thing/TEAPOT", "Thing/CHEF'S HAT"], "{file}");
        assert_eq!(read.skipped(), []);
    }
}

#[test]
fn a_line_for_each_field_is_not_taken_for_two_columns() {
    for record in [
        "- category: Thing\n  puzzle: Teapot\n",
        "puzzles:\n  - id: 1\n    phrase: Teapot\n    category: Thing\n",
        "[[puzzle]]\ncategory = \"Thing\"\npuzzle = \"Teapot\"\n",
    ] {
        let read = try_read(record.repeat(2), None);
        assert!(
            matches!(read, Err(ReadError::NotAList(kind)) if kind.starts_with("YAML")),
            "{record}"
        );
    }
}

#[test]
fn a_puzzle_that_may_be_a_header_or_a_footer_is_pointed_out() {
    let body = "Knots,Bowline\nKnots,Clove hitch\nSails,Jib\nSails,Spinnaker\n";
    let suspects = |file: String| read(file).report.suspects;
    assert_eq!(suspects(format!("Rubrik,Begrepp\n{body}")), [(Edge::Header, "BEGREPP".into())]);
    assert_eq!(suspects(format!("{body}Total,4 rows")), [(Edge::Footer, "4 ROWS".into())]);
    let phrases = read("Teapot\nKettle\nAttic\nEnd of list").report;
    assert!(phrases.needs_attention() && phrases.to_string().contains("may be a footer"));
    for sound in [format!("Thing,Teapot\n{body}"), format!("{body}Ropes,Halyard")] {
        assert_eq!(suspects(sound), []);
    }
}

#[test]
fn the_header_of_a_single_column_is_no_fault() {
    let read = read("puzzle\nTEAPOT\n");
    assert_eq!((read.puzzles().len(), read.report.needs_attention()), (1, false));
}

#[test]
fn json_edited_by_hand_is_forgiven() {
    let json = "{ // ours\n\"Thing\": [\"A \\\"#1\\\" // ,]\", /* old */\nnull,],\n}";
    for (before, after) in
        [("\n", ""), ("# Ours\n", ""), ("```json\n", "\n```\n"), ("\nlet all = ", ";")]
    {
        let read = read(format!("{before}{json}{after}"));
        assert_eq!(read.puzzles(), ["Thing/A \"#1\" // ,]"]);
        assert_eq!(read.skipped(), [(4, SkipReason::NoPuzzle)]);
    }
}

#[test]
fn a_header_without_a_puzzle_column_is_refused() {
    let file = "category,use,question,answers\nPlace,main,Which river?,Tiber\n";
    assert!(matches!(try_read(file, None), Err(ReadError::NoPuzzleColumn)));
}

#[test]
fn other_kinds_of_file_are_refused() {
    let picture: Vec<u8> = (0..=255).cycle().take(5000).collect();
    for file in [b"PK\x03\x04sheet".as_slice(), b"{\\rtf1 TEAPOT}", b"<!DOCTYPE html>", &picture] {
        assert!(matches!(try_read(file, None), Err(ReadError::NotAList(_))));
    }
}

#[test]
fn a_listing_holds_no_formula() {
    let listing = read("category,puzzle\n@home,=SUM(A1)\n").listing();
    assert!(listing.ends_with("\"'@home\",\"'=SUM(A1)\",,,\n"), "{listing}");
    assert_eq!(read(listing).puzzles(), ["@home/=SUM(A1)"]);
}
