//! What does not look like puzzles is refused, with the option that settles it.

use super::{read, try_read};

#[track_caller]
fn refusal(file: impl AsRef<[u8]>) -> String {
    try_read(file, None).map(|read| read.puzzles()).unwrap_err().to_string()
}

#[test]
fn a_refusal_numbers_the_columns_and_a_layout_settles_it() {
    let file = "Short,Middling,Long\ncup,spoon,colander\npan,whisk,saucepan\n";
    let expected = "\
nothing shows which column holds the puzzles.
  line 1: [1] Short  [2] Middling  [3] Long
  line 2: [1] cup  [2] spoon  [3] colander
  line 3: [1] pan  [2] whisk  [3] saucepan
If each line is one whole puzzle, add --layout puzzle. Otherwise name the columns in order, as --layout 'NAME,NAME,NAME'";
    assert!(refusal(file).starts_with(expected), "{}", refusal(file));
    let read = try_read(file, Some("puzzle,skip,puzzle")).unwrap();
    assert_eq!(read.puzzles(), ["Short/CUP", "Long/COLANDER", "Short/PAN", "Long/SAUCEPAN"]);
}

#[test]
fn each_sign_of_a_misreading_is_named() {
    let prose = format!("{}\nThe end\n", ["word ".repeat(30), "\n".into()].concat().repeat(5));
    for (file, sign) in [
        ("Jib\nAt the bow\n\nKeel\nUnder water\n\nMast\nTall pole\n", "groups of 2"),
        ("Ours\nBowline\nKnots\nHitch\nKnots\nJib\nSails\nMainsail\nSails", "is short"),
        ("Bowline\nKnots\nHitch\nIt holds\nKnots\nBend\nKnots\nJib", "keep repeating"),
        ("Who bakes? A baker\nWho sews? A tailor\nWho fishes? An angler", "questions"),
        ("category\nThing\nPlace\nThing\nPhrase", "names of categories"),
        (&prose, "many of its lines"),
        ("Knots>Bowline\nKnots>Hitch\nSails>Jib\nSails>Spinnaker", "> is inside"),
        ("Thing Teapot\nThing Kettle\nPlace Attic\nPlace Cellar", "names of categories"),
        ("LIMA, PERU\nOSLO, NORWAY", "which column"),
        ("Thing,Teapot,Pours tea\nThing,Kettle,Boils water", "which column"),
        (
            "Who bakes?\nBaker\nCook\nA\nWho sews?\nSmith\nTailor\nB\nWho rows?\nCox\nOar\nA",
            "groups of 4",
        ),
        ("question,a,b,answer\nWho?,Ann,Bob,A\nWhy?,So,No,B\nHow?,Up,In,A", "several choices"),
        ("[{question: 'Who bakes?', options: ['Baker', 'Cook'], correct: 0}]", "which column"),
        (
            "INSERT INTO quiz (answer ) VALUES ('Kettle' );\ninsert into quiz values ('Jib', 2);",
            "SQL",
        ),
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
    let hashed = try_read("# Ours\nJib\n#Sails\nKeel\n#Hull", Some("puzzle\\nhint")).unwrap();
    assert_eq!(hashed.puzzles(), ["#Sails/JIB", "#Hull/KEEL"]);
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
