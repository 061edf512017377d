//! The report on one file: how it was read, and what was left out.

use std::fmt;

use crate::game::PuzzleError;

const MAX_EXCERPT_BYTES: usize = 70;
/// Duplicates lose nothing, so a few examples are enough unless every line is asked for.
const MAX_DUPLICATES_NAMED: usize = 5;

/// Why a line was skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SkipReason {
    #[error("taken for a title or header")]
    Title,
    #[error("a header")]
    Header,
    #[error("a duplicate of an earlier puzzle")]
    Duplicate,
    #[error("there is no puzzle in it")]
    NoPuzzle,
    #[error("it lacks the separator that the other lines have")]
    NoSeparator,
    #[error("it has columns, unlike the other lines")]
    StrayColumns,
    #[error("it has more cells than the other lines; put quotes around the puzzle")]
    TooManyCells,
    #[error("a quote is never closed")]
    OpenQuote,
    #[error("it is not valid JSON")]
    NotJson,
    #[error("its use is not tossup, main or bonus")]
    UnknownUse,
    #[error("it does not decode; save the file as UTF-8, or name its encoding with --encoding")]
    Undecoded,
    #[error("it holds HTML or Markdown; remove that")]
    Markup,
    #[error(
        "{0} is not in the alphabet; name a language or format that has it with --language or --format"
    )]
    ForeignLetter(char),
    #[error(transparent)]
    Unusable(#[from] PuzzleError),
}

impl SkipReason {
    /// Whether many of these would mean that the file is not laid out as it was taken to be.
    pub fn suggests_wrong_layout(self) -> bool {
        use SkipReason::{Markup, NoSeparator, OpenQuote, StrayColumns, TooManyCells};
        matches!(self, NoSeparator | StrayColumns | TooManyCells | OpenQuote | Markup)
            || matches!(self, Self::Unusable(PuzzleError::TooLong { .. }))
    }

    fn is_like(self, other: Self) -> bool {
        self == other || matches!((self, other), (Self::ForeignLetter(_), Self::ForeignLetter(_)))
    }
}

/// How many skipped lines are named for each reason; the rest are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    UpTo(usize),
    All,
}

/// What was made of one file. It displays as a line, and one more for each skipped line.
#[derive(Clone, Debug)]
pub struct LoadReport {
    name: String,
    detail: Detail,
    pub(super) puzzles: usize,
    /// The layout and the encoding, or why a file in a folder was passed over.
    pub(super) facts: Vec<String>,
    pub(super) comments: usize,
    pub(super) named: Vec<Skipped>,
    tallies: Vec<Tally>,
    /// Remarks on puzzles that may be none.
    pub(super) suspects: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Skipped {
    pub line: usize,
    pub reason: SkipReason,
    excerpt: String,
}

#[derive(Clone, Debug)]
struct Tally {
    reason: SkipReason,
    named: usize,
    unnamed: usize,
}

impl LoadReport {
    pub(super) fn new(name: &str, detail: Detail) -> Self {
        let (name, (facts, named, tallies, suspects)) = (printable(name), Default::default());
        Self { name, detail, puzzles: 0, facts, comments: 0, named, tallies, suspects }
    }

    /// Whether an operator should look: something was lost, or a puzzle may be none.
    pub fn needs_attention(&self) -> bool {
        let is_loss =
            |tally: &Tally| !matches!(tally.reason, SkipReason::Duplicate | SkipReason::Header);
        self.puzzles == 0 || !self.suspects.is_empty() || self.tallies.iter().any(is_loss)
    }

    /// Whether the file holds a puzzle, even if another file had it first.
    pub(super) fn has_puzzles(&self) -> bool {
        self.puzzles > 0 || self.tallies.iter().any(|tally| tally.reason == SkipReason::Duplicate)
    }

    /// How many rows were skipped for such a reason.
    pub(super) fn skipped(&self, is_counted: impl Fn(SkipReason) -> bool) -> usize {
        let tallies = self.tallies.iter().filter(|tally| is_counted(tally.reason));
        tallies.map(|tally| tally.named + tally.unnamed).sum()
    }

    pub(super) fn rows(&self) -> usize {
        self.puzzles + self.skipped(|_| true)
    }

    pub(super) fn suspect(&mut self, end: &str, kind: &str, puzzle: &str) {
        let puzzle = excerpt(puzzle);
        self.suspects
            .push(format!("the {end} puzzle may be a {kind}; if so, delete its line: {puzzle}"));
    }

    pub(super) fn skip(&mut self, line: usize, written: &str, reason: SkipReason) {
        let at =
            self.tallies.iter().position(|it| it.reason.is_like(reason)).unwrap_or_else(|| {
                self.tallies.push(Tally { reason, named: 0, unnamed: 0 });
                self.tallies.len() - 1
            });
        let limit = match self.detail {
            Detail::All => usize::MAX,
            Detail::UpTo(limit) if reason == SkipReason::Duplicate => {
                limit.min(MAX_DUPLICATES_NAMED)
            }
            Detail::UpTo(limit) => limit,
        };
        let tally = &mut self.tallies[at];
        if tally.named < limit {
            tally.named += 1;
            self.named.push(Skipped { line, reason, excerpt: excerpt(written) });
        } else {
            tally.unnamed += 1;
        }
    }
}

impl fmt::Display for LoadReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name, counted(self.puzzles, "puzzle"))?;
        let skipped = self.skipped(|_| true);
        if skipped > 0 {
            write!(f, ", {skipped} skipped")?;
        }
        if self.comments > 0 {
            write!(f, ", {}", counted(self.comments, "comment"))?;
        }
        write!(f, " ({})", self.facts.join(", "))?;
        for suspect in &self.suspects {
            write!(f, "\n  {suspect}")?;
        }
        for Skipped { line, reason, excerpt } in &self.named {
            write!(f, "\n  line {line}: {reason}: {excerpt}")?;
        }
        for Tally { reason, unnamed, .. } in self.tallies.iter().filter(|it| it.unnamed > 0) {
            write!(f, "\n  and {unnamed} more like this: {reason}")?;
        }
        if self.tallies.iter().any(|tally| tally.unnamed > 0) {
            write!(f, "\n  `wheelbot puzzles check --all` names every skipped line")?;
        }
        Ok(())
    }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn excerpt(written: &str) -> String {
    let written = written.trim();
    let (start, rest) = written.split_at(written.floor_char_boundary(MAX_EXCERPT_BYTES));
    let start = start.split_whitespace().collect::<Vec<_>>().join(" ");
    printable(&start) + if rest.is_empty() { "" } else { "..." }
}

/// Spells out what a terminal would act on.
fn printable(text: &str) -> String {
    let show = |c: char| match c {
        '"' | '\'' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    text.chars().map(show).collect()
}
