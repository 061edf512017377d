//! Tells a title from the first puzzles of a list that has no header.

use super::rows::Row;
use super::vocabulary::{is_category, is_column_name};

const MAX_TITLE_ROWS: usize = 3;

/// How many rows at the top of a table are its title.
pub fn of_table(sample: &[Row]) -> usize {
    let is_data = |row: &Row| row.values().iter().any(|cell| is_category(cell)) && row.filled() > 1;
    let recurs = |row: &Row| {
        let mut others = sample.iter().filter(|other| other.line != row.line);
        others.any(|other| {
            (0..2).any(|at| !row.cell(at).is_empty() && other.cell(at) == row.cell(at))
        })
    };
    let apart = Some(set_apart(sample))
        .filter(|&rows| !sample[..rows].iter().any(|row| is_data(row) || recurs(row)));
    let is_lone = |row: &&Row| row.filled() == 1 && !row.cell(0).is_empty();
    let lone =
        Some(sample.iter().take_while(is_lone).count()).filter(|rows| rows * 2 <= sample.len());
    let named = usize::from(sample.first().is_some_and(|first| {
        !is_data(first) && (is_named(sample) || is_cased_apart(sample) && !recurs(first))
    }));
    apart.max(lone).unwrap_or(0).max(named)
}

/// How many rows at the top of a list of phrases are its title.
pub fn of_phrases(sample: &[Row]) -> usize {
    let speaks_of_list = |row: &Row| mentions_list(row.text);
    let apart = match set_apart(sample) {
        // Two or three lines and a gap may as well be the first few puzzles.
        rows @ 2.. if !sample[..rows].iter().any(speaks_of_list) => 0,
        rows => rows,
    };
    let title = apart.max(usize::from(is_named(sample)));
    let header = sample.get(title).map(|row| row.cell(0).to_lowercase());
    let is_header = |name: String| {
        is_column_name(&name)
            && ["puzzle", "phrase", "word", "answer"].iter().any(|it| name.starts_with(it))
    };
    title + usize::from(header.is_some_and(is_header))
}

/// The rows above a gap near the top, where the list itself is not broken by gaps.
fn set_apart(sample: &[Row]) -> usize {
    let mut gaps = (1..sample.len()).filter(|&at| sample[at].after_gap);
    let Some(rows) = gaps.next().filter(|&rows| rows <= MAX_TITLE_ROWS) else { return 0 };
    let block = gaps.next().unwrap_or(sample.len()) - rows;
    if block > rows * 2 { rows } else { 0 }
}

/// Whether the first row speaks of the list itself, as `JIGSAW PUZZLES` does not.
fn is_named(sample: &[Row]) -> bool {
    let [first, rest @ ..] = sample else { return false };
    let text = first.text.to_lowercase();
    let has_lower_case = |row: &Row| row.text.contains(char::is_lowercase);
    let stands_out = has_lower_case(first) && !rest.iter().any(has_lower_case);
    let names_game = text.contains("wheel of fortune");
    !rest.is_empty()
        && (mentions_list(&text) && (stands_out || names_game) || names_game && stands_out)
}

/// Whether a column is all in capitals, or all capitalised, except in the first row.
fn is_cased_apart(sample: &[Row]) -> bool {
    let [first, rest @ ..] = sample else { return false };
    let cases: [fn(&str) -> bool; 2] =
        [|cell| !cell.contains(char::is_lowercase), |cell| !cell.starts_with(char::is_lowercase)];
    let is_apart = |at| cases.iter().any(|is| !is(&first.cell(at)) && rest.iter().all(|row| is(&row.cell(at))));
    rest.len() > 3 && first.filled() > 1 && (0..first.cells.len().min(3)).any(is_apart)
}

fn mentions_list(text: &str) -> bool {
    let text = text.to_lowercase();
    let mut words = text.split(|c: char| !c.is_alphabetic());
    words.any(|word| ["puzzles", "phrases", "words", "list", "answers"].contains(&word))
}
