//! Works out from their contents which columns hold the puzzles and the categories.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::HashSet;

use super::sink::RowSink;
use super::vocabulary::{is_capitals, is_category, is_question};
use crate::puzzles::error::Implausibility::Ambiguous;
use crate::puzzles::layout::{Column, FileLayout, LINE_END};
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
    /// It has well-known categories, or the questions that the other answers.
    KnownNames,
}

pub struct Inference {
    pub columns: Vec<Column>,
    pub evidence: Evidence,
    /// Another column that might as well have held the puzzles.
    rival: Option<usize>,
}

/// What one column of the sample holds. Each figure counts cells.
struct Profile {
    at: usize,
    filled: usize,
    wordy: usize,
    distinct: usize,
    categories: usize,
    questions: usize,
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
            questions: count(is_question),
            uses: count(|cell| cell.parse::<Uses>().is_ok()),
            capitals: count(is_capitals),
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
pub fn infer(rows: &[Vec<Cow<str>>], width: usize, separator: Option<&str>) -> Option<Inference> {
    let profiles: Vec<_> = (0..width).map(|at| Profile::of(at, rows)).collect();
    let mut columns = vec![Column::Ignored; width];
    if let Some(uses) = profiles.iter().find(|profile| profile.holds_uses()) {
        columns[uses.at] = Column::Use;
    }
    let mut texts: Vec<_> =
        profiles.iter().filter(|it| it.wordy * 2 > it.filled && !it.holds_uses()).collect();
    // A column of questions is no puzzle if another can be their answers. In a trivia file, the
    // longer column is questions however it is worded.
    let is_trivia = matches!(separator, Some("*" | "`"));
    let asks = |it: &Profile, answers: &Profile| {
        answers.distinct * 4 > it.filled * 3
            && (answers.categories + it.categories) * 3 < it.filled
            && answers.chars < it.chars
            && (it.questions * 2 > it.filled.max(2) || is_trivia && it.chars > answers.chars * 2)
    };
    let questions = texts.iter().position(|it| texts.iter().any(|answers| asks(it, answers)));
    if let Some(at) = questions {
        columns[texts.remove(at).at] = Column::Trivia;
        // Any columns after the first answer are other answers.
        texts.truncate(if is_trivia { at + 1 } else { width });
    }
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
        // In a record of several lines, the puzzle comes before its hint.
        let distance =
            puzzle.at.abs_diff(if separator == Some(LINE_END) { 0 } else { category.at });
        (evidence, puzzle.is_in_capitals(), Reverse((distance, category.at)), puzzle.at)
    });
    let Some((evidence, category, puzzle)) = best else {
        columns[candidates().next()?.at] = Column::Puzzle;
        let evidence = if questions.is_some() { Evidence::KnownNames } else { Evidence::Alone };
        return Some(Inference { columns, evidence, rival: None });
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
    /// Notes what else the layout could be. With nothing to choose between them, it is ambiguous.
    pub fn note_doubt(&self, separator: Option<&str>, sink: &mut RowSink) {
        let place = |column| self.columns.iter().position(|&it| it == column);
        let other = self.rival.or(place(Column::Category));
        let Some((puzzle, other)) = place(Column::Puzzle).zip(other) else { return };
        let chosen = FileLayout::new(separator, &self.columns);
        let mut swapped = chosen.clone();
        swapped.columns.swap(puzzle, other);
        if self.evidence < Evidence::Looks
            || self.evidence == Evidence::Looks && self.rival.is_some()
        {
            sink.outcome.doubt = Some(Ambiguous(chosen, swapped));
        } else if self.evidence == Evidence::Looks || self.rival.is_some() {
            sink.report.alternative = Some(swapped);
        }
    }
}
