//! Finds the row that names a table's columns.

use super::infer::is_wordy;
use super::rows::Row;
use super::vocabulary::{columns, is_category, is_column_name};
use crate::puzzles::layout::Column;

/// How many rows of titles and notes may stand above a header.
const MAX_PREAMBLE: usize = 30;

pub struct Header {
    /// Its place among the rows.
    pub at: usize,
    /// They lack a puzzle column if its name is not a known one.
    pub columns: Vec<Column>,
}

pub fn find(sample: &[Row]) -> Option<Header> {
    let mut tabular =
        sample.iter().enumerate().take(MAX_PREAMBLE).filter(|(_, it)| it.filled() > 1);
    let first = tabular.clone().next()?.0;
    let (at, row) = tabular.find(|&(at, row)| {
        let (above, below) = (&sample[..at], &sample[at + 1..]);
        let is_first = at == first || row.after_gap;
        (names_both(row) || is_first && (names_one(row, below) || labels(row, below)))
            && !holds_puzzles(above)
            && !heads_categories(row, below)
    })?;
    Some(Header { at, columns: columns(&row.values()) })
}

fn names_both(row: &Row) -> bool {
    let columns = columns(&row.values());
    columns.contains(&Column::Puzzle) && columns.contains(&Column::Category)
}

/// Whether the rows above a header are data, as when a sort has moved the header down.
fn holds_puzzles(above: &[Row]) -> bool {
    let is_data = |row: &Row| row.filled() > 1 && row.values().iter().any(|it| is_category(it));
    above.iter().any(is_data)
}

/// `Phrase,CAT` names two columns, but above `Thing,DOG` it is a puzzle.
fn heads_categories(row: &Row, below: &[Row]) -> bool {
    let at = columns(&row.values()).iter().position(|&column| column == Column::Puzzle);
    at.filter(|&at| is_category(&row.cell(at))).is_some_and(|at| {
        below.iter().filter(|row| is_category(&row.cell(at))).count() * 2 > below.len()
    })
}

/// `Thing,PUZZLE` and `Phrase,BREAK A LEG` each hold a column's name, but are data.
fn names_one(row: &Row, below: &[Row]) -> bool {
    let names = row.values();
    let recurs = |at: usize| below.iter().any(|row| row.cell(at).eq_ignore_ascii_case(&names[at]));
    let is_data = |at: usize| {
        !names[at].is_empty() && (is_category(&names[at]) || recurs(at) || !is_label(&names[at]))
    };
    let known = names.iter().filter(|name| is_column_name(name)).count();
    let is_main = |column: &Column| matches!(column, Column::Puzzle | Column::Category);
    columns(&names).iter().any(is_main) && (known > 1 || !(0..names.len()).any(is_data))
}

fn is_label(name: &str) -> bool {
    name == "#" || name.starts_with(char::is_alphabetic) && name.len() <= 30
}

/// Whether this is a header in an unknown language: it has a word above a column of numbers.
fn labels(row: &Row, below: &[Row]) -> bool {
    let names = row.values();
    let is_number = |cell: &str| cell.contains(char::is_numeric) && !is_wordy(cell);
    let is_numeric = |at: usize| below.iter().all(|row| is_number(&row.cell(at)));
    below.len() > 2
        && names.iter().all(|name| is_label(name) && !is_category(name))
        && (0..names.len()).any(|at| is_numeric(at) && !names[at].contains(char::is_numeric))
}
