//! What stands above the puzzles: a title, and a row that names the columns.

use super::rows::Row;
use super::vocabulary::{
    columns, is_capitals, is_category, is_column_name, is_wordy, mentions_list,
};
use crate::puzzles::layout::Column;
use itertools::Itertools;

/// How many rows of titles and notes may stand above a header.
const MAX_PREAMBLE: usize = 30;
const MAX_TITLE_ROWS: usize = 3;
/// Fewer rows than this may all be alike by chance.
const MIN_ALIKE: usize = 4;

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
fn is_data(row: &Row, below: &[Row]) -> bool {
    let others: Vec<_> = below.iter().filter(|it| it.values() != row.values()).collect();
    row.values().iter().enumerate().filter(|(_, cell)| !cell.is_empty()).any(|(at, cell)| {
        let column = || others.iter().map(|other| other.cell(at));
        let known = column().filter(|it| is_category(it)).count();
        // A puzzle may happen to be a column's name.
        column().any(|it| it.eq_ignore_ascii_case(cell))
            && (is_category(cell) || !is_column_name(cell))
            || is_category(cell) && known * 2 >= others.len().max(1)
    })
}

/// How many rows are a title, or a header in words that we do not know: those above a gap that the
/// list itself has no like of, those that a table's separator misses, and one unlike all below it.
pub fn title_rows(rows: &[Row], is_table: bool) -> usize {
    let is_title = |at: usize| rows[at].filled() < 2 || !is_data(&rows[at], &rows[at + 1..]);
    let mut blocks = rows.chunk_by(|_, next| !next.line.is_after_gap).map(<[Row]>::len);
    let apart = match (blocks.next().unwrap_or(0), blocks.next().unwrap_or(0)) {
        (1, 2..) if is_title(0) => 1,
        // Two or three lines and a gap may as well be the first few puzzles.
        (apart @ ..=MAX_TITLE_ROWS, next)
            if next > apart * 2 && rows[..apart].iter().any(|row| mentions_list(row.line.text)) =>
        {
            apart
        }
        _ => 0,
    };
    let title = apart + rows[apart..].iter().take_while(|it| is_table && it.filled() < 2).count();
    let Some((first, below)) = rows[title..].split_first() else { return 0 };
    let traits: [fn(&str) -> bool; 3] =
        [is_capitals, |cell| !cell.starts_with(char::is_lowercase), |cell| !is_wordy(cell)];
    let is_unlike = |(at, has): (usize, fn(&str) -> bool)| {
        let mut column = below.iter().map(|row| row.cell(at));
        !has(first.cell(at)) && column.clone().any(|it| !it.is_empty()) && column.all(has)
    };
    let stands_out = (0..first.cells.len()).cartesian_product(traits).any(is_unlike)
        || !first.line.is_item && below.iter().all(|row| row.line.is_item);
    // `JIGSAW PUZZLES` among other capitals is a puzzle, and so is `Kettle`.
    let is_named =
        !below.is_empty() && mentions_list(first.line.text) || is_table && below.len() >= MIN_ALIKE;
    title + usize::from(stands_out && is_named && is_title(title))
}
