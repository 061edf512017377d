//! The built-in puzzles, each in a category of its own, so that a board tells its answer.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::support::strategy::Strategy;

const HEADER: &str = "category,puzzle,use,question,answers\n";
const FILES: [&str; 2] =
    [include_str!("../../../puzzles/main.csv"), include_str!("../../../puzzles/bonus.csv")];

/// By category. Puzzles with punctuation are left out.
static ROWS: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let rows = FILES.iter().flat_map(|file| file.lines().skip(1));
    let plain = rows.filter_map(|row| {
        let (_, rest) = row.split_once(',')?;
        let (puzzle, _) = rest.split_once(',')?;
        puzzle.chars().all(|c| c == ' ' || c.is_ascii_uppercase()).then_some(rest)
    });
    let numbered = plain.zip(1..).map(|(rest, nth)| (format!("THING {nth}"), rest));
    numbered.map(|(category, rest)| (category.clone(), format!("{category},{rest}\n"))).collect()
});

pub fn csv() -> String {
    ROWS.values().fold(HEADER.to_owned(), |csv, row| csv + row)
}

pub fn strategy_for(category: &str) -> Strategy {
    Strategy::knowing(&format!("{HEADER}{}", ROWS[category]))
}
