//! The same puzzles, written in every way that people write them.

use super::{ReadOptions, SkipReason, read, read_with, try_read};

const SHOW: [(&str, &str); 4] = [
    ("Phrase", "READY, STEADY, GO"),
    ("Phrase", "MIND THE STEP"),
    ("Food & Drink", "CRÈME BRÛLÉE"),
    ("Title", "ALIEN: THE RETURN"),
];
const HOME_MADE: [(&str, &str); 4] =
    [("Knots", "BOWLINE"), ("Knots", "CLOVE HITCH"), ("Sails", "JIB"), ("Sails", "SPINNAKER")];

/// Fills in a row's `{c}`ategory, `{p}`uzzle and `{n}`umber.
fn written(puzzles: &[(&str, &str)], row: &str) -> String {
    let fill = |(nth, (category, text)): (usize, &(&str, &str))| {
        row.replace("{c}", category).replace("{p}", text).replace("{n}", &(nth + 1).to_string())
    };
    puzzles.iter().enumerate().map(fill).collect()
}

#[track_caller]
fn assert_reads(file: &str, puzzles: &[(&str, &str)], as_row: &str) {
    let read = try_read(file, None).unwrap_or_else(|error| panic!("{error}\n{file}"));
    let expected = written(puzzles, &format!("{as_row}\n"));
    assert_eq!(read.puzzles().join("\n") + "\n", expected, "\n{file}\n{}", read.report);
}

#[test]
fn tables_in_either_order_with_any_separator_title_and_header() {
    let shapes = [
        ("Category~Puzzle", "{c}~{p}"),
        ("PHRASE~TOPIC", "{p}~{c}"),
        ("Clue type~Answer", "{c}~{p}"),
        ("Aihe~Arvoitus", "{c}~{p}"),
        ("key~value", "\"{c}\"~\"{p}\""),
        ("#~Answer~Category~Date", "{n}~{p}~{c}~2001-02-0{n}"),
        ("Kategorie~Rätsel~~", "{c}~{p}~~"),
        ("~category~puzzle", "~{c}~{p}"),
    ];
    let titles =
        ["", "Quiz night\n", "Quiz night~\n~\n", "# Ours, all ours\n\n", "Games, vol. 2: ours\n\n"];
    let mut misread = Vec::new();
    for separator in [",", ";", "\t", "|", ":", " | ", "="] {
        for (header, row) in shapes {
            for (title, header) in titles.iter().flat_map(|it| [(it, ""), (it, header)]) {
                for puzzles in [SHOW, HOME_MADE] {
                    let top =
                        format!("{title}{header}{}", if header.is_empty() { "" } else { "\n" });
                    let file = top + &written(&puzzles, &format!("{row}\n"));
                    let file = file.replace('~', separator);
                    let found = try_read(&file, None).map(|read| read.puzzles().concat());
                    if found.ok() != Some(written(&puzzles, "{c}/{p}")) {
                        misread.push(file);
                    }
                }
            }
        }
    }
    assert!(misread.is_empty(), "{misread:#?}");
}

#[test]
fn tables_as_people_type_them() {
    let rows = [
        "{c}: {p}\n",
        "{p} - {c}\n",
        "{p} ({c})\n",
        "[{c}] {p}\n",
        "{c}    {p}\n",
        "{c} – {p}\n",
        "{c}/{p}\n",
        "{c}, \"{p}\"\n",
        "{c}, {p}\n\n",
        "{n}. {c}:{p}\r",
        "| {c} | {p} |\r\n",
        " {c} ;  {p} \n",
    ];
    for row in rows {
        assert_reads(&written(&SHOW, row), &SHOW, "{c}/{p}");
    }
    let gap = "Knots,JIB\nRopes,KEEL\n\nSails,MAST\nSails,BOOM\nSails,YARD\nSails,CLEW\nSails,LUFF";
    assert_eq!(read(gap).puzzles()[0], "Knots/JIB");
    let columns = "Thing,Place\nTEAPOT,ATTIC\n,CELLAR\n";
    assert_eq!(read(columns).puzzles(), ["Thing/TEAPOT", "Place/ATTIC", "Place/CELLAR"]);
}

#[test]
fn one_phrase_a_line() {
    let rows = [
        "{p}\n",
        "{p}\r\n",
        "\"{p}\"\n",
        "{n}. {p}\n",
        "{n}) {p}\n",
        "{n} {p}\n",
        "- {p}\n",
        "{n}\t{p}\n",
        "\"{p}\",,\n",
    ];
    let titles =
        ["", "Puzzle\n", "Friday's puzzles\n", "QUIZ NIGHT\n==========\n", "// ours\n", "; ours\n"];
    for row in rows {
        for title in titles {
            assert_reads(&(title.to_owned() + &written(&SHOW, row)), &SHOW, "/{p}");
        }
    }
}

#[test]
fn a_first_puzzle_is_not_taken_for_a_title_or_header() {
    for first in ["JIGSAW PUZZLES", "WHEEL OF FORTUNE", "#1 FAN", "10,000 STEPS", "\"JAWS\" POSTER"]
    {
        assert_eq!(read(format!("{first}\nTEAPOT\nATTIC\n")).puzzles()[0], format!("/{first}"));
    }
    assert_eq!(read("Thing,PUZZLE\nPlace,ATTIC").puzzles(), ["Thing/PUZZLE", "Place/ATTIC"]);
    assert_eq!(read("Phrase,CAT\nPhrase,OH MY").puzzles(), ["Phrase/CAT", "Phrase/OH MY"]);
}

#[test]
fn phrases_under_headings() {
    let expected = ["Thing/TEAPOT", "Thing/KETTLE", "Place/ATTIC"];
    for file in [
        "[Thing]\nTEAPOT\nKETTLE\n[Place]\nATTIC",
        "Thing:\n- TEAPOT\n- KETTLE\n\nPlace:\n- ATTIC",
        "Category: Thing\nTEAPOT\nKETTLE\nCategory: Place\nATTIC",
        "Thing\nTEAPOT\nKETTLE\nPlace\nATTIC",
        "Thing\nTEAPOT\nKETTLE\n\nPlace\nATTIC",
        "Thing\nTEAPOT\nThing\nKETTLE\nPlace\nATTIC",
    ] {
        assert_eq!(read(file).puzzles(), expected, "{file}");
    }
}

#[test]
fn home_made_categories_on_lines_of_their_own_or_in_brackets() {
    for row in [
        "{p}\n{c}\n",
        "{c}\n{p}\n\n",
        "{p}\nHint number {n}\n{c}\n",
        "{c}\n{p}\nA hint, the {n}th\n{n}00\n",
        "[{p}] ({c})\n",
        "{p} [{c}]\n",
        "{c}: Which is number {n}*{p}\n",
        "{c}: The sailor's own thing number {n}`{p}`another answer\n",
        "{c}:\u{a0}Which is number {n}*{p}\n",
        "{c}|What is number {n}?|{p}\n",
    ] {
        assert_reads(&written(&HOME_MADE, row), &HOME_MADE, "{c}/{p}");
    }
    for file in [
        "# Ours\n\n## Knots\n- Bowline\n- Clove hitch\n\n## Sails\n- Jib\n- Spinnaker",
        "**Knots**\n* Bowline\n* Clove hitch\n**Sails**\n* Jib\n* Spinnaker",
        "Knots\n-----\nBowline\nClove hitch\n\nSails\n-----\nJib\nSpinnaker",
        "== Knots ==\nBowline\nClove hitch\n== Sails ==\nJib\nSpinnaker",
        "Knots\nBOWLINE\nCLOVE HITCH\n\nSails\nJIB\nSPINNAKER",
    ] {
        assert_reads(file, &HOME_MADE, "{c}/{p}");
    }
    let even = read("Thing\nJIB\nKEEL\nPlace\nDOCK\nPIER\nFood\nFISH\nCHIPS").puzzles();
    assert_eq!((even.len(), &*even[5]), (6, "Food/CHIPS"));
    let capitals = read("KNOTS\nBowline\nClove hitch\n\nSAILS\nJib").puzzles();
    assert_eq!(capitals, ["KNOTS/BOWLINE", "KNOTS/CLOVE HITCH", "SAILS/JIB"]);
    assert_eq!(read("# ours\nTEAPOT\n# KETTLE\nATTIC").puzzles(), ["/TEAPOT", "/ATTIC"]);
}

#[test]
fn a_trivia_file_is_read_by_its_answers() {
    let quiz = [("Which pot sings?", "KETTLE"), ("Who bakes?", "BAKER"), ("Who sews?", "TAILOR")];
    for row in ["{c}\n{p}\n", "{c};{p}\n", "{p}*{c}\n"] {
        assert_reads(&written(&quiz, row), &quiz, "{c}/{p}");
    }
    let defined =
        [("A pot that sings", "KETTLE"), ("It holds a ship", "ANCHOR"), ("A big spoon", "LADLE")];
    for row in ["{p},{c}\n", "{p}\n{c}\n"] {
        assert_reads(&written(&defined, row), &defined, "{c}/{p}");
    }
    let proverbs = "When in Rome;Trip\nWhat goes up;Fall\nWhere there's a will;Try";
    assert!(try_read(proverbs, None).is_err(), "they are no questions, and either may be a hint");
    let parallel = read(r#"{"words": ["Jib"], "hints": ["A sail"]}"#);
    assert_eq!(parallel.puzzles(), ["/JIB"]);
}

#[test]
fn json_in_every_shape() {
    let list = |row| written(&HOME_MADE, row).trim_end_matches(',').to_owned();
    let (knots, sails) = (r#"["Bowline", "Clove hitch"]"#, r#"["Jib", "Spinnaker"]"#);
    for file in [
        format!(r#"{{"Knots": {knots}, "Sails": {sails}}}"#),
        format!(
            r#"{{"version": 2, "tags": ["ours"], "categories": {{"Knots": {knots}, "Sails": {sails}}}}}"#
        ),
        format!(
            r#"[{{"name": "Knots", "words": {knots}}}, {{"puzzles": {sails}, "category": "Sails"}}]"#
        ),
        format!("[{}]", list(r#"{"id": {n}, "Phrase": "{p}", "Category": "{c}"},"#)),
        format!(r#"{{"puzzles": [{}]}}"#, list(r#"{"clue": "{c}", "answer": "{p}"},"#)),
        format!("[{}]", list(r#"["{p}", "{c}"],"#)),
        format!("[{}]", list(r#"{"x": "{c}", "y": "{p}"},"#)),
        format!("{{{}}}", list(r#""id{n}": {"phrase": "{p}", "hint": "{c}"},"#)),
        format!(
            r#"{{"categories": ["Knots", "Sails"], "puzzles": [{}]}}"#,
            list(r#"{"category": "{c}", "solution": "{p}"},"#)
        ),
        format!("{{{}}}", list(r#""{p}": "{c}","#)),
        written(&HOME_MADE, "{\"category\": \"{c}\", \"puzzle\": \"{p}\"}\n"),
    ] {
        assert_reads(&file, &HOME_MADE, "{c}/{p}");
    }
    assert_reads(&format!("[{}]", list(r#""{p}","#)), &HOME_MADE, "/{p}");
    assert_reads(&format!(r#"{{"passwords": [{}]}}"#, list(r#""{p}","#)), &HOME_MADE, "/{p}");
}

#[test]
fn uses_and_questions() {
    let listing =
        "category,puzzle,use,question,answers\nPlace,ROME,tossup main,Which river?,Tiber|Tevere\n";
    let json = r#"[{"category": "Place", "puzzle": "Rome", "use": ["main", "Toss-up"],
        "question": "Which river?", "answers": ["Tiber", "Tevere"]}]"#;
    assert_eq!([read(listing).listing(), read(json).listing()], [listing; 2]);
    let bits = read("01001|THING|TEAPOT\n10100|THING|KETTLE").listing();
    assert!(bits.ends_with("THING,TEAPOT,tossup bonus,,\nTHING,KETTLE,main,,\n"), "{bits}");
}

#[test]
fn every_encoding() {
    let text = written(&SHOW, "{c};{p}\r\n");
    let marked = format!("\u{feff}{text}");
    let wide =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let western = encoding_rs::WINDOWS_1252.encode(&text).0.into_owned();
    let files: [Vec<u8>; 3] =
        [wide(&marked, u16::to_le_bytes), wide(&marked, u16::to_be_bytes), marked.into_bytes()];
    for file in files {
        assert_eq!(read(file).puzzles(), read(&text).puzzles());
    }
    let undecoded = read(&western);
    assert_eq!(
        (undecoded.puzzles().len(), undecoded.skipped()),
        (3, vec![(3, SkipReason::Undecoded)])
    );
    let russian = encoding_rs::WINDOWS_1251.encode("ДОБРОЕ УТРО\nСПАСИБО\n").0.into_owned();
    for file in [russian, wide(&text, u16::to_le_bytes)] {
        assert!(try_read(file, None).err().unwrap().to_string().contains("--encoding"));
    }
    let named = ReadOptions { layout: None, encoding: Some("cp1250".parse().unwrap()) };
    assert_eq!(read_with(b"\xf8eka\n", &named).unwrap().puzzles(), ["/ŘEKA"]);
}

#[test]
fn an_ambiguous_layout_is_refused_until_it_is_named() {
    let file = "NORTH;SOUTH\nSALT;PEPPER\n";
    let error = try_read(file, None).err().unwrap().to_string();
    assert!(error.contains("--layout 'NAME;NAME'"), "{error}");
    let first = |layout| try_read(file, Some(layout)).unwrap().puzzles().remove(0);
    assert_eq!(first("category;puzzle"), "NORTH/SOUTH");
    assert_eq!(first("puzzle,category"), "SOUTH/NORTH");
    assert_eq!(first("skip;puzzle"), "/SOUTH");
    assert_eq!(first("puzzle"), "/NORTH;SOUTH");
}

#[test]
fn a_topic_is_the_category_whether_it_is_outside_its_levels_or_inside() {
    for file in [
        "{Knots: {Easy: [{word: 'Bowline'}], Hard: ['Clove hitch']}, Sails: {Easy: ['Jib', 'Spinnaker']}}",
        "{easy: {Knots: ['Bowline', 'Clove hitch']}, hard: {Sails: ['Jib', 'Spinnaker']}}",
    ] {
        assert_reads(file, &HOME_MADE, "{c}/{p}");
    }
}

#[test]
fn a_header_may_be_a_comment() {
    let rows = written(&HOME_MADE, "{n}\t{c}\t{p}\tOAR {n}\n");
    assert_reads(
        &format!("#Level\tQuestion\tCorrect Answer\tWrong\n{rows}"),
        &HOME_MADE,
        "{c}/{p}",
    );
}

#[test]
fn slashes_that_wrap_a_phrase_are_not_columns() {
    let read = read("A COPPER /KETTLE\nA PAIR /OF /WELLIES\nA RUSTY /ANCHOR\nA RUSTY /NAIL\n");
    assert_eq!(read.puzzles()[..2], ["/A COPPER /KETTLE", "/A PAIR /OF /WELLIES"]);
}
