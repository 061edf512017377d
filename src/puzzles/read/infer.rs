//! Works out from their contents which columns hold the puzzles and the categories.

use itertools::Itertools;

use super::rows::{MAX_COLUMNS, Row};
use super::vocabulary::{
    is_capitals, is_category, is_column_name, is_level, is_question, is_wordy,
};
use crate::puzzles::layout::Column;
use crate::puzzles::uses::Uses;

/// Shorter capitals are as likely to be codes.
const MIN_CAPITALS: usize = 5;

/// The cells of one column that are not empty.
struct Cells<'a> {
    at: usize,
    cells: Vec<&'a str>,
    distinct: usize,
    mean_length: usize,
}

impl<'a> Cells<'a> {
    fn of(at: usize, rows: &[&'a Row]) -> Self {
        let cells: Vec<_> = rows.iter().map(|it| it.cell(at)).filter(|it| !it.is_empty()).collect();
        let distinct = cells.iter().map(|cell| cell.to_lowercase()).unique().count();
        let mean_length = cells.iter().flat_map(|it| it.chars()).count() / cells.len().max(1);
        Self { at, cells, distinct, mean_length }
    }

    fn percent(&self, test: impl Fn(&str) -> bool) -> usize {
        self.cells.iter().filter(|cell| test(cell)).count() * 100 / self.cells.len().max(1)
    }
}

/// `None` unless just one column can hold the puzzles. In a trivia file, the question comes before
/// its answers however it is worded.
pub fn columns(rows: &[&Row], is_trivia: bool) -> Option<Vec<Column>> {
    let width = rows.iter().map(|row| row.cells.len()).max()?.min(MAX_COLUMNS);
    let mut columns = vec![Column::Ignored; width];
    let mut texts = Vec::new();
    for column in (0..width).map(|at| Cells::of(at, rows)) {
        let names = column.percent(|cell| is_column_name(cell) && !is_category(cell));
        if names > 20 && column.distinct < column.cells.len() {
            // Each line is a field, as in YAML.
            return None;
        } else if column.percent(|cell| cell.parse::<Uses>().is_ok()) >= 90 {
            columns[column.at] = Column::Use;
        } else if column.percent(|cell| is_wordy(cell) && !is_level(cell)) > 50 {
            texts.push(column);
        }
    }
    if let Some(category) = category(&texts).filter(|&at| !is_trivia || at == 0) {
        columns[texts.remove(category).at] = Column::Category;
    }
    let asks = |it: &Cells| {
        let is_answer = |other: &Cells| other.mean_length < it.mean_length;
        let is_before = |other: &Cells| is_trivia && it.at < other.at && is_answer(other);
        it.percent(is_question) > 50 && texts.iter().any(is_answer) || texts.iter().any(is_before)
    };
    if let Some(question) = texts.iter().position(asks) {
        columns[texts.remove(question).at] = Column::Trivia;
        if is_trivia {
            texts.truncate(question + 1);
        }
    }
    // Notes on a few rows, or the same few on many, are no rival to the puzzles.
    let most_varied = texts.iter().map(|it| it.distinct).max()?;
    texts.retain(|it| it.cells.len() * 2 > rows.len() && it.distinct * 2 > most_varied);
    let is_described = columns.iter().any(|it| matches!(it, Column::Category | Column::Trivia));
    // Beside its category, a puzzle in capitals stands out from the notes on it.
    if is_described && texts.len() > 1 {
        texts.retain(|it| it.percent(is_capitals) >= 80 && it.mean_length >= MIN_CAPITALS);
    }
    columns[texts.iter().exactly_one().ok()?.at] = Column::Puzzle;
    Some(columns)
}

/// The column with the most well-known categories, or else the first that repeats as another does not.
fn category(texts: &[Cells]) -> Option<usize> {
    let most_varied = texts.iter().map(|it| it.distinct).max().filter(|_| texts.len() > 1)?;
    let known = texts.iter().map(|it| it.percent(is_category)).enumerate().rev();
    let known = known.max_by_key(|&(_, percent)| percent).filter(|&(_, percent)| percent > 30);
    let repeats = |it: &Cells| it.distinct * 4 <= most_varied.min(it.cells.len()) * 3;
    known.map(|(at, _)| at).or_else(|| texts.iter().position(repeats))
}
