//! Fits upright text into a wedge, at whatever angle the wedge stands.

use std::ops::Range;

use ratatui::layout::Position;
use ratatui::text::Span;

/// The cells of one row that a wedge has to itself.
pub struct Run {
    pub y: u16,
    pub columns: Range<u16>,
}

/// The label in the most readable shape that fits, as near to `anchor` as it can be. `runs` go
/// down the screen.
pub fn place(label: &str, runs: &[Run], anchor: (f64, f64)) -> Vec<(Position, String)> {
    let fit = |rows: Vec<String>| {
        let places = runs.windows(rows.len().max(1)).filter_map(|runs| set(&rows, runs, anchor));
        let (_, positions) = places.min_by(|(one, _), (other, _)| one.total_cmp(other))?;
        Some(positions.into_iter().zip(rows).collect())
    };
    shapes(label).find_map(fit).unwrap_or_default()
}

/// The whole label, then its words one under another, then ever narrower pieces of them, and at
/// last only its beginning.
fn shapes(label: &str) -> impl Iterator<Item = Vec<String>> {
    let words = move || label.split(' ').map(|word| word.chars().collect::<Vec<_>>());
    let in_pieces = move |longest: usize| -> Vec<String> {
        let pieces = |word: Vec<char>| -> Vec<String> {
            let even = word.len().div_ceil(word.len().div_ceil(longest).max(1)).max(1);
            word.chunks(even).map(String::from_iter).collect()
        };
        words().flat_map(pieces).collect()
    };
    // A number reads well across or straight down, and badly in pieces.
    let is_number = label.contains(|c: char| c.is_ascii_digit());
    let widths = if is_number { &[1][..] } else { &[usize::MAX, 4, 1] };
    let stacked = widths.iter().map(move |&longest| in_pieces(longest));
    let cut = (1..label.chars().count()).rev().filter(move |_| !is_number);
    let cut = cut.map(|length| vec![label.chars().take(length).collect()]);
    [vec![label.to_owned()]].into_iter().chain(stacked).chain(cut)
}

/// Where each row would start in these runs, and how far that is from the anchor.
fn set(rows: &[String], runs: &[Run], (x, y): (f64, f64)) -> Option<(f64, Vec<Position>)> {
    let mut distance = 0.0;
    let mut positions = Vec::new();
    for (row, Run { y: row_y, columns }) in rows.iter().zip(runs) {
        let width = u16::try_from(Span::raw(row).width()).ok()?;
        let last = columns.end.checked_sub(width).filter(|&last| last >= columns.start)?;
        let half = f64::from(width) / 2.0;
        let start = ((x - half).round() as u16).clamp(columns.start, last);
        distance += (f64::from(start) + half - x).hypot(2.0 * (f64::from(*row_y) + 0.5 - y));
        positions.push(Position::new(start, *row_y));
    }
    Some((distance, positions))
}
