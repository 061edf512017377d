//! Tells a title from the first puzzles of a list that has no header.

use super::rows::Row;
use super::vocabulary::{is_capitals, is_category, is_column_name};

const MAX_TITLE_ROWS: usize = 3;

/// How many rows at the top of a table are its title, or a header in words that we do not know.
pub fn of_table(sample: &[Row]) -> usize {
    let has_category =
        |row: &Row| row.filled() > 1 && row.values().iter().any(|it| is_category(it));
    let is_data = |row: &Row| has_category(row) || recurs(row, sample);
    let is_lone = |row: &&Row| row.filled() == 1 && !row.cell(0).is_empty();
    let lone = sample.iter().take_while(is_lone).count();
    let apart = set_apart(sample);
    let is_table = apart > 1 && sample[..apart].iter().all(|row| row.filled() > 1);
    let title = if apart > lone && !is_table && !sample[..apart].iter().any(is_data) {
        apart
    } else if lone > 0 && lone * 2 <= sample.len() {
        lone
    } else {
        usize::from(is_named(sample) && !sample.first().is_some_and(has_category))
    };
    title + usize::from(is_cased_apart(&sample[title..]) && !is_data(&sample[title]))
}

/// Whether another row has the same in one of the first two cells, as it would a category.
fn recurs(row: &Row, sample: &[Row]) -> bool {
    let others = || sample.iter().filter(|other| other.line != row.line);
    let mut cells = (0..2).map(|at| (at, row.cell(at))).filter(|(_, cell)| !cell.is_empty());
    cells.any(|(at, cell)| others().any(|other| other.cell(at).eq_ignore_ascii_case(&cell)))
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
    let starts = ["puzzle", "phrase", "word", "answer"];
    let is_header = |it: String| is_column_name(&it) && starts.iter().any(|&s| it.starts_with(s));
    title + usize::from(header.is_some_and(is_header))
}

/// The rows above a gap near the top, where the list itself is not broken by gaps.
fn set_apart(sample: &[Row]) -> usize {
    let mut gaps = (1..sample.len()).filter(|&at| sample[at].after_gap);
    let Some(rows) = gaps.next().filter(|&rows| rows <= MAX_TITLE_ROWS) else { return 0 };
    let block = gaps.next().unwrap_or(sample.len()) - rows;
    if block > rows * 2 { rows } else { 0 }
}

/// Whether the first row names the list itself. `JIGSAW PUZZLES` among other capitals does not.
fn is_named(sample: &[Row]) -> bool {
    let [first, rest @ ..] = sample else { return false };
    let text = first.text.to_lowercase();
    let stands_out = !is_capitals(first.text) && rest.iter().all(|row| is_capitals(row.text));
    let names_game = text.contains("wheel of fortune");
    !rest.is_empty()
        && (mentions_list(&text) && (stands_out || names_game) || names_game && stands_out)
}

/// Whether a column is all in capitals, or all capitalised, except in the first row.
fn is_cased_apart(sample: &[Row]) -> bool {
    let [first, rest @ ..] = sample else { return false };
    let cases: [fn(&str) -> bool; 2] = [is_capitals, |cell| !cell.starts_with(char::is_lowercase)];
    let is_apart = |at| {
        cases.iter().any(|is| !is(&first.cell(at)) && rest.iter().all(|row| is(&row.cell(at))))
    };
    rest.len() > 3 && first.filled() > 1 && (0..first.cells.len().min(3)).any(is_apart)
}

pub fn mentions_list(text: &str) -> bool {
    let text = text.to_lowercase();
    let mut words = text.split(|c: char| !c.is_alphabetic());
    words.any(|word| ["puzzles", "phrases", "words", "list", "answers"].contains(&word))
}
