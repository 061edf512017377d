//! The report on one file: how it was read, and what was left out.

use std::fmt;

use super::layout::FileLayout;
use crate::game::{Puzzle, PuzzleError};

const MAX_EXCERPT_BYTES: usize = 70;
/// Duplicates lose nothing, so a few examples are enough unless every line is asked for.
const MAX_DUPLICATES_NAMED: usize = 5;

/// Why a line was skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum SkipReason {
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
    #[error("a character is garbled; retype it and save the file as UTF-8")]
    Corrupt,
    #[error("it holds broken or unknown HTML")]
    Markup,
    #[error("it is far too long")]
    Enormous,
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
        use SkipReason::{Enormous, Markup, NoSeparator, OpenQuote, StrayColumns, TooManyCells};
        matches!(self, NoSeparator | StrayColumns | TooManyCells | OpenQuote | Markup | Enormous)
            || matches!(self, Self::Unusable(PuzzleError::TooLong { .. }))
    }

    fn is_like(self, other: Self) -> bool {
        self == other || matches!((self, other), (Self::ForeignLetter(_), Self::ForeignLetter(_)))
    }
}

/// What a puzzle at one end of a file may really be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edge {
    Header,
    Footer,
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
    /// What else the layout could be, if it is a guess.
    pub(super) alternative: Option<FileLayout>,
    /// What else the encoding could be, if it is a guess.
    pub(super) other_encoding: Option<&'static str>,
    pub(super) named: Vec<Skipped>,
    tallies: Vec<Tally>,
    pub(super) suspects: Vec<(Edge, String)>,
}

/// A puzzle as it was understood, and its line.
#[derive(Debug)]
pub struct Understood(pub usize, pub Puzzle);

impl fmt::Display for Understood {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(line, puzzle) = self;
        let (category, text) = (excerpt(puzzle.category()), excerpt(puzzle.text()));
        write!(f, "line {line}: category \"{category}\", puzzle \"{text}\"")
    }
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
        Self {
            name,
            detail,
            puzzles: 0,
            facts,
            alternative: None,
            other_encoding: None,
            named,
            tallies,
            suspects,
        }
    }

    /// Whether an operator should look: something was lost, or something is a guess.
    pub fn needs_attention(&self) -> bool {
        let is_loss =
            |tally: &Tally| !matches!(tally.reason, SkipReason::Duplicate | SkipReason::Header);
        let is_guess = self.alternative.is_some()
            || self.other_encoding.is_some()
            || !self.suspects.is_empty();
        self.puzzles == 0 || is_guess || self.tallies.iter().any(is_loss)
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

    pub(super) fn suspect(&mut self, edge: Edge, puzzle: &str) {
        self.suspects.push((edge, excerpt(puzzle)));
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
        write!(f, " ({})", self.facts.join(", "))?;
        if let Some(other) = &self.alternative {
            write!(
                f,
                "\n  the layout is ambiguous and this is a guess; settle it with --layout, "
            )?;
            write!(f, "or `layout` in the config: it could also be '{other}'")?;
        }
        if let Some(other) = self.other_encoding {
            write!(f, "\n  the encoding is a guess; save the file as UTF-8, or settle it with ")?;
            write!(f, "--encoding, or `encoding` in the config: it could also be {other}")?;
        }
        for (edge, puzzle) in &self.suspects {
            let (end, kind) = match edge {
                Edge::Header => ("first", "header"),
                Edge::Footer => ("last", "footer"),
            };
            write!(f, "\n  the {end} puzzle may be a {kind}; if so, delete its line: {puzzle}")?;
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

fn excerpt(written: &str) -> String {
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
