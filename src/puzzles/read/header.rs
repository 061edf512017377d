//! Finds the row that names a table's columns.

use super::rows::Row;
use super::vocabulary::{columns, is_category, is_column_name};
use crate::puzzles::layout::Column;

/// How many rows of titles and notes may stand above a header.
const MAX_PREAMBLE: usize = 30;

/// Its place among the rows. It may be written as a comment, just above them.
pub fn find(rows: &[Row]) -> Option<usize> {
    let mut is_first = true;
    for (at, row) in rows.iter().enumerate().take(MAX_PREAMBLE).filter(|(_, it)| it.filled() > 1) {
        let (names, below) = (row.values(), &rows[at + 1..]);
        let known = names.iter().filter(|name| is_column_name(name)).count();
        let is_main = |column: &Column| matches!(column, Column::Puzzle | Column::Category);
        let names_columns = columns(&names).iter().any(is_main);
        if row.line.is_comment {
            let fits = |next: &Row| !next.line.is_comment && next.cells.len() == row.cells.len();
            if names_columns && known > 1 && below.first().is_some_and(fits) {
                return Some(at);
            }
            continue;
        }
        // `Thing,PUZZLE` and `Phrase,BREAK A LEG` each hold a column's name.
        let is_alone = is_first && !names.iter().any(|name| is_category(name));
        if is_data(row, below) {
            return None;
        } else if names_columns && (known > 1 || is_alone) {
            return Some(at);
        }
        is_first = false;
    }
    None
}

/// Whether a row has a category: a cell that comes again in its column, or a well-known one above others.
pub fn is_data(row: &Row, below: &[Row]) -> bool {
    let others: Vec<_> = below.iter().filter(|it| it.values() != row.values()).collect();
    row.values().iter().enumerate().filter(|(_, cell)| !cell.is_empty()).any(|(at, cell)| {
        let column = || others.iter().map(|other| other.cell(at));
        // A puzzle may happen to be a column's name.
        let needed = if is_column_name(cell) && !is_category(cell) { usize::MAX } else { 1 };
        column().filter(|it| it.eq_ignore_ascii_case(cell)).count() >= needed
            || is_category(cell)
                && column().filter(|it| is_category(it)).count() * 2 >= others.len().max(1)
    })
}
