//! What stands above the puzzles: a title, and a row that names the columns.

use itertools::Itertools;

use super::rows::Row;
use super::vocabulary::{
    columns, is_capitals, is_category, is_column_name, is_wordy, mentions_list,
};
use crate::puzzles::layout::Column;

/// How many rows of titles and notes may stand above a header.
const MAX_PREAMBLE: usize = 30;
const MAX_TITLE_ROWS: usize = 3;
/// Fewer rows than this may all be alike by chance.
const MIN_ALIKE: usize = 4;

/// Its place among the rows.
pub fn find(rows: &[Row]) -> Option<usize> {
    let is_main = |column: &Column| matches!(column, Column::Puzzle | Column::Category);
    let top = rows.iter().take(MAX_PREAMBLE).positions(|row| row.filled() > 1);
    let mut top = top.take_while(|&at| !is_data(&rows[at], &rows[at + 1..])).enumerate();
    top.find_map(|(nth, at)| {
        let names = rows[at].values();
        let known = names.iter().filter(|name| is_column_name(name)).count();
        // `Thing,PUZZLE` and `Phrase,BREAK A LEG` each hold a column's name.
        let is_alone = nth == 0 && !names.iter().any(|name| is_category(name));
        (columns(&names).iter().any(is_main) && (known > 1 || is_alone)).then_some(at)
    })
}

/// Whether a row has a category: a cell that comes again in its column, or a well-known one above others.
fn is_data(row: &Row, below: &[Row]) -> bool {
    let others: Vec<_> = below.iter().filter(|it| it.values() != row.values()).collect();
    row.values().iter().enumerate().filter(|(_, cell)| !cell.is_empty()).any(|(at, cell)| {
        let repeats = others.iter().any(|it| it.cell(at).eq_ignore_ascii_case(cell));
        let known = others.iter().filter(|it| is_category(it.cell(at))).count();
        let is_among_known = known * 2 >= others.len().max(1);
        // A puzzle may happen to be a column's name.
        if is_category(cell) { repeats || is_among_known } else { repeats && !is_column_name(cell) }
    })
}

/// How many rows are a title, or a header in words that we do not know: those above a gap that the
/// list itself has no like of, those that a table's separator misses, and one unlike all below it.
pub fn title_rows(rows: &[Row], is_table: bool) -> usize {
    let is_title = |at: usize| rows[at].filled() < 2 || !is_data(&rows[at], &rows[at + 1..]);
    let mut blocks = rows.chunk_by(|_, next| !next.line.is_after_gap).map(<[Row]>::len);
    let (above, next) = (blocks.next().unwrap_or(0), blocks.next().unwrap_or(0));
    // Two or three lines and a gap may as well be the first few puzzles.
    let is_list = next > above * 2 && rows[..above].iter().any(|row| mentions_list(row.line.text));
    let is_apart = above == 1 && next > 1 && is_title(0) || above <= MAX_TITLE_ROWS && is_list;
    let apart = if is_apart { above } else { 0 };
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
