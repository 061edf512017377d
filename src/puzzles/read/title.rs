//! Tells a title from the first puzzles of a list that has no header.

use super::header::is_data;
use super::lines::Line;
use super::rows::Row;
use super::vocabulary::{is_capitals, is_column_name, is_wordy, mentions_list};

const MAX_TITLE_ROWS: usize = 3;
/// Fewer rows than this may all be alike by chance.
const MIN_ALIKE: usize = 4;

/// How many rows at the top of a table are its title, or a header in words that we do not know.
pub fn of_table(rows: &[Row]) -> usize {
    let lines: Vec<_> = rows.iter().map(|row| row.line).collect();
    let is_title = |at: usize| rows[at].filled() < 2 || !is_data(&rows[at], &rows[at + 1..]);
    // Several whole rows are puzzles, gap or no gap.
    let are_titles = |&apart: &usize| {
        (0..apart).all(is_title) && rows[..apart].iter().filter(|row| row.filled() > 1).count() < 2
    };
    let apart = Some(set_apart(&lines)).filter(are_titles).unwrap_or(0);
    let title = apart + rows[apart..].iter().take_while(|row| row.filled() < 2).count();
    let Some((first, below)) = rows[title..].split_first() else { return 0 };
    let traits: [fn(&str) -> bool; 3] =
        [is_capitals, |cell| !cell.starts_with(char::is_lowercase), |cell| !is_wordy(cell)];
    let stands_out = |at| {
        let is_shared = |has: fn(&str) -> bool| below.iter().all(|row| has(row.cell(at)));
        let is_filled = below.iter().any(|row| !row.cell(at).is_empty());
        is_filled && traits.into_iter().any(|has| !has(first.cell(at)) && is_shared(has))
    };
    let is_header = below.len() >= MIN_ALIKE && (0..first.cells.len()).any(stands_out);
    title + usize::from(is_header && is_title(title))
}

/// How many lines at the top of a list of phrases are its title.
pub fn of_phrases(lines: &[Line]) -> usize {
    let [first, rest @ ..] = lines else { return 0 };
    // `JIGSAW PUZZLES` among other capitals is a puzzle.
    let stands_out = !is_capitals(first.text) && rest.iter().all(|line| is_capitals(line.text))
        || !first.is_item && rest.iter().all(|line| line.is_item);
    let is_named = !rest.is_empty() && stands_out && mentions_list(first.text);
    match set_apart(lines) {
        // Two or three lines and a gap may as well be the first few puzzles.
        apart @ 2.. if lines[..apart].iter().any(|line| mentions_list(line.text)) => apart,
        apart => usize::from(apart == 1 || is_named),
    }
}

/// Whether a line is the header of a single column.
pub fn names_phrases(line: &Line) -> bool {
    let name = line.text.trim_matches(['"', ' ']).to_lowercase();
    is_column_name(&name)
        && ["puzzle", "phrase", "word", "answer"].iter().any(|it| name.starts_with(it))
}

/// The lines above a gap near the top, where the list itself is not broken by gaps.
fn set_apart(lines: &[Line]) -> usize {
    let mut gaps = (1..lines.len()).filter(|&at| lines[at].is_after_gap);
    let Some(apart) = gaps.next().filter(|&apart| apart <= MAX_TITLE_ROWS) else { return 0 };
    let block = gaps.next().unwrap_or(lines.len()) - apart;
    if block > apart * 2 || apart == 1 && block == 2 { apart } else { 0 }
}
