//! Works out from their contents which columns hold the puzzles and the categories.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::HashSet;

use super::ReadError;
use super::vocabulary::is_category;
use crate::puzzles::layout::{Column, FileLayout, Separator};
use crate::puzzles::uses::Uses;

/// Why one column is taken for the categories, from the weakest reason to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    None,
    /// It is much shorter, or only the other is in capitals.
    Looks,
    /// No other column holds words, so there are no categories.
    Alone,
    Repeats,
    KnownNames,
}

pub struct Inference {
    pub columns: Vec<Column>,
    pub evidence: Evidence,
    /// Another column that might as well have held the puzzles.
    rival: Option<usize>,
}

/// What one column of the sample holds. Each figure counts cells.
#[derive(Default)]
struct Profile {
    at: usize,
    filled: usize,
    wordy: usize,
    distinct: usize,
    categories: usize,
    uses: usize,
    capitals: usize,
    chars: usize,
}

impl Profile {
    fn of(at: usize, rows: &[Vec<Cow<str>>]) -> Self {
        let cells = rows.iter().filter_map(|row| row.get(at)).filter(|cell| !cell.is_empty());
        let count = |test: fn(&str) -> bool| cells.clone().filter(|cell| test(cell)).count();
        Self {
            at,
            filled: count(|_| true),
            wordy: count(is_wordy),
            distinct: cells.clone().map(|cell| cell.to_lowercase()).collect::<HashSet<_>>().len(),
            categories: count(is_category),
            uses: count(|cell| cell.parse::<Uses>().is_ok()),
            capitals: count(|cell| !cell.contains(char::is_lowercase)),
            chars: cells.clone().map(|cell| cell.chars().count()).sum(),
        }
    }

    fn holds_uses(&self) -> bool {
        self.filled > 0 && self.uses * 10 >= self.filled * 9
    }

    fn is_in_capitals(&self) -> bool {
        self.capitals * 10 >= self.filled * 9
    }

    /// The reason to think that this column holds the categories of the other's puzzles.
    fn describes(&self, other: &Self) -> Evidence {
        let repeats = self.distinct * 4 * other.filled <= other.distinct * 3 * self.filled;
        let is_shorter = self.chars * 2 * other.filled <= other.chars * self.filled;
        if self.categories * 3 >= self.filled && self.categories > other.categories {
            Evidence::KnownNames
        } else if repeats && self.distinct < other.distinct {
            Evidence::Repeats
        } else if is_shorter || other.is_in_capitals() && !self.is_in_capitals() {
            Evidence::Looks
        } else {
            Evidence::None
        }
    }
}

/// Words, rather than a date, a number, an address or a code such as `R1`.
pub fn is_wordy(cell: &str) -> bool {
    let letters = cell.matches(char::is_alphabetic).count();
    letters > cell.matches(char::is_numeric).count() && !cell.contains("://")
}

/// `None` if no column holds words.
pub fn infer(rows: &[Vec<Cow<str>>], width: usize) -> Option<Inference> {
    let profiles: Vec<_> = (0..width).map(|at| Profile::of(at, rows)).collect();
    let mut columns = vec![Column::Ignored; width];
    if let Some(uses) = profiles.iter().find(|profile| profile.holds_uses()) {
        columns[uses.at] = Column::Use;
    }
    let texts: Vec<_> =
        profiles.iter().filter(|it| it.wordy * 2 > it.filled && !it.holds_uses()).collect();
    // Puzzles are on nearly every row, and differ. Of two such columns, the capitals are likelier.
    let fullest = texts.iter().map(|it| it.filled).max()?;
    let full = || texts.iter().copied().filter(|it| it.filled * 2 > fullest);
    let most_varied = full().map(|it| it.distinct).max()?;
    let candidates = || full().filter(|it| it.distinct * 4 > most_varied * 3);
    let pairs = candidates().flat_map(|puzzle| {
        let others = texts.iter().filter(move |other| other.at != puzzle.at);
        others.map(move |&category| (category.describes(puzzle), category, puzzle))
    });
    let best = pairs.max_by_key(|&(evidence, category, puzzle)| {
        let distance = category.at.abs_diff(puzzle.at);
        (evidence, puzzle.is_in_capitals(), Reverse((distance, category.at)), puzzle.at)
    });
    let Some((evidence, category, puzzle)) = best else {
        columns[candidates().next()?.at] = Column::Puzzle;
        return Some(Inference { columns, evidence: Evidence::Alone, rival: None });
    };
    columns[category.at] = Column::Category;
    columns[puzzle.at] = Column::Puzzle;
    let is_rival = |it: &&Profile| {
        columns[it.at] == Column::Ignored && it.is_in_capitals() == puzzle.is_in_capitals()
    };
    let rival = candidates().find(is_rival).map(|it| it.at);
    Some(Inference { columns, evidence, rival })
}

impl Inference {
    /// What else the layout could be, if it is a guess. With nothing to go on, it is an error.
    pub fn doubt(&self, separator: Option<Separator>) -> Result<Option<FileLayout>, ReadError> {
        let place = |column| self.columns.iter().position(|&it| it == column);
        let other = self.rival.or(place(Column::Category));
        let Some((puzzle, other)) = place(Column::Puzzle).zip(other) else { return Ok(None) };
        let chosen = FileLayout { separator, columns: self.columns.clone() };
        let mut alternative = chosen.clone();
        alternative.columns.swap(puzzle, other);
        match (self.evidence, self.rival) {
            (Evidence::None, _) | (Evidence::Looks, Some(_)) => {
                Err(ReadError::Ambiguous(chosen, alternative))
            }
            (Evidence::Looks, None) | (_, Some(_)) => Ok(Some(alternative)),
            _ => Ok(None),
        }
    }
}
