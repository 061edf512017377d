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

/// The whole label, then ever narrower stacks of its words and their pieces, and at last the same
/// for less and less of it. A number reads well across or straight down, and is never cut.
fn shapes(label: &str) -> impl Iterator<Item = Vec<String>> {
    let letters: Vec<char> = label.chars().collect();
    let is_number = letters.iter().any(char::is_ascii_digit);
    let shortest = if is_number { letters.len() } else { 1 };
    (shortest..=letters.len()).rev().flat_map(move |length| {
        let widths = if is_number { vec![length, 1] } else { vec![length, 6, 4, 3, 1] };
        widths.into_iter().map(|width| stack(&letters[..length], width)).collect::<Vec<_>>()
    })
}

/// Rows of whole words where they fit, and of even pieces of those that do not.
fn stack(letters: &[char], width: usize) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for word in letters.split(|&c| c == ' ').filter(|word| !word.is_empty()) {
        match rows.last_mut() {
            Some(row) if row.chars().count() + word.len() < width => {
                row.extend([' '].iter().chain(word));
            }
            _ => {
                let even = word.len().div_ceil(word.len().div_ceil(width.max(1)));
                rows.extend(word.chunks(even).map(String::from_iter));
            }
        }
    }
    rows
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
