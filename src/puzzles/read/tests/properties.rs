//! What holds of any file at all.

use proptest::prelude::*;
use proptest::sample::select;

use super::{read, try_read};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n", "\n", "\r", ",", ",", ";", ":", "|", "\t", " - ", " ", "\"", "'", "=", "#", "//", "1. ", "12",
    "[", "]", "{", "}", "&", "amp;", "&#10;", "&#124;", "\x03", "\x02", "\0", "\u{feff}", "\u{301}",
    "é", "ß", "ŉ", "ã©", "Ã", "’", "Я", "category", "puzzle", "Thing", "Phrase", "main", "01011",
    "[\"", "{\"", "/*", "\\", "<", "<br>", "(", "TEAPOT", "old boots",
];

fn text(pieces: usize) -> impl Strategy<Value = String> {
    let piece = prop_oneof![9 => select(PIECES).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..pieces).prop_map(|pieces| pieces.concat())
}

fn records() -> impl Strategy<Value = String> {
    let record = (text(4), text(6), prop::option::of((text(4), text(4)))).prop_map(|(c, p, q)| {
        let (question, answers) = q.unzip();
        serde_json::json!({ "category": c, "puzzle": p, "question": question, "answers": answers })
    });
    prop::collection::vec(record, 0..8).prop_map(|all| serde_json::Value::from(all).to_string())
}

fn file() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![
        any::<Vec<u8>>(),
        text(60).prop_map(String::into_bytes),
        text(60).prop_map(|rows| format!("category,puzzle\n{rows}").into_bytes()),
        records().prop_map(String::into_bytes),
        text(40).prop_map(|rest| format!("[{{\"puzzle\": \"Jam\"}}, {rest}").into_bytes()),
    ]
}

proptest! {
    #[test]
    fn any_file_gives_clean_puzzles_whose_listing_reads_back_unchanged(
        file in file(),
        layout in select(&[None, None, None, Some("puzzle"), Some("skip;puzzle;category")][..]),
    ) {
        if let Ok(first) = try_read(file, layout) {
            let listing = first.listing();
            prop_assert!(!listing.contains(|c: char| c.is_control() && c != '\n'));
            let second = read(&listing);
            prop_assert_eq!(second.skipped(), []);
            prop_assert_eq!(second.puzzles(), first.puzzles());
            prop_assert_eq!(second.listing(), listing);
        }
    }
}
