//! What does not look like puzzles is refused, with the option that settles it.

use super::{read, try_read};

#[track_caller]
fn refusal(file: impl AsRef<[u8]>) -> String {
    try_read(file, None).map(|read| read.puzzles()).unwrap_err().to_string()
}

#[test]
fn a_refusal_shows_three_lines_and_a_layout_that_works() {
    let file = "Knots~Bowline\nKnots~Clove hitch\nSails~Jib\nSails~Spinnaker\n";
    let expected = "\
~ is inside most of its puzzles. It was understood as:
  line 1: category \"\", puzzle \"KNOTS~BOWLINE\"
  line 2: category \"\", puzzle \"KNOTS~CLOVE HITCH\"
  line 3: category \"\", puzzle \"SAILS~JIB\"
Name the file's layout, as in --layout 'category~puzzle'";
    assert!(refusal(file).starts_with(expected), "{}", refusal(file));
    assert_eq!(try_read(file, Some("category~puzzle")).unwrap().puzzles()[2], "Sails/JIB");
    assert_eq!(try_read(file, Some("puzzle")).unwrap().puzzles()[2], "/SAILS~JIB");
}

#[test]
fn each_sign_of_a_misreading_is_named() {
    let prose = format!("{}\nThe end\n", ["word ".repeat(30), "\n".into()].concat().repeat(5));
    for (file, sign) in [
        ("Jib\nAt the bow\n\nKeel\nUnder water\n\nMast\nTall pole\n", "groups of 2"),
        ("Ours\nBowline\nKnots\nHitch\nKnots\nJib\nSails\nMainsail\nSails", "groups of 2"),
        ("Bowline\nKnots\nHitch\nIt holds\nKnots\nBend\nKnots\nJib", "keep repeating"),
        ("Who bakes? A baker\nWho sews? A tailor\nWho fishes? An angler", "questions"),
        ("category\nThing\nPlace\nThing\nPhrase", "names of categories"),
        (&prose, "most of its lines"),
        ("CAF\u{fffd} NOIR\nMA³Y DOM\nTEAPOT", "--encoding"),
        ("<game>\n  <word>KETTLE</word>\n  <word>LANTERN</word>\n</game>", "XML"),
        ("const bank = {\n  answer: 'Kettle',\n};\nexport default bank;", "program code"),
        ("import random\nwords = ['jib', 'keel']\nprint(words.pop())", "program code"),
    ] {
        assert!(refusal(file).contains(sign), "{file}\n{}", refusal(file));
    }
}

#[test]
fn a_layout_names_records_of_several_lines() {
    let file = "Jib\nAt the bow\n\nKeel\nUnder water\n\nMast\nTall pole\n";
    let read = try_read(file, Some("puzzle\\nhint")).unwrap();
    assert_eq!(read.puzzles(), ["At the bow/JIB", "Under water/KEEL", "Tall pole/MAST"]);
}

/// Any stretch of the built-in pack is a sound list, with or without its categories.
#[test]
fn sound_lists_are_not_refused() {
    let pack = read(include_str!("../../../../puzzles/main.csv")).puzzles();
    let shuffled: Vec<_> = (0..1200).map(|nth| pack[nth * 1009 % pack.len()].clone()).collect();
    for list in [8, 30].into_iter().flat_map(|length| shuffled.chunks(length)) {
        let phrases: Vec<_> = list.iter().map(|it| it.rsplit_once('/').unwrap().1).collect();
        assert_eq!(read(phrases.join("\n")).puzzles().len(), list.len(), "{phrases:?}");
    }
}
