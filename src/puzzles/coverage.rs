//! Whether a pack has enough puzzles for a format, and which of them its alphabet cannot play.

use std::fmt;

use super::pack::Pack;
use super::report::counted;
use crate::game::{Format, Puzzle};

const MAX_EXAMPLES: usize = 3;

/// The puzzles of a pack that an alphabet cannot play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    pub unplayable: usize,
    /// The first few that cannot be played, each with a letter that the alphabet lacks.
    examples: Vec<(String, char)>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "too few puzzles: a game of this format needs {needed} and the pack has {playable}; {remedy}"
)]
pub struct TooFewPuzzlesError {
    needed: String,
    playable: usize,
    remedy: String,
}

impl Pack {
    /// Fails if a game of this format cannot be dealt.
    pub fn check(&self, format: &Format) -> Result<Coverage, TooFewPuzzlesError> {
        let playable = self.playable(&format.alphabet);
        let unplayable = self.puzzle_count() - playable;
        let examples = self.puzzles().map(Puzzle::text).filter_map(|text| {
            format.alphabet.foreign_letter(text).map(|letter| (text.to_owned(), letter))
        });
        let examples = examples.take(unplayable.min(MAX_EXAMPLES)).collect();
        let coverage = Coverage { unplayable, examples };
        let needed = format.puzzles_needed();
        let remedy = match unplayable {
            _ if playable >= needed => return Ok(coverage),
            0 => "add more, or add \"builtin\"".to_owned(),
            _ => format!("{coverage}. Add more, or set [alphabet] in the format"),
        };
        Err(TooFewPuzzlesError { needed: counted(needed, "puzzle"), playable, remedy })
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = counted(self.unplayable, "puzzle");
        write!(f, "{count} cannot be played in the format's alphabet")?;
        for (nth, (text, letter)) in self.examples.iter().enumerate() {
            write!(f, "{} {letter} in \"{text}\"", if nth == 0 { ", such as" } else { "," })?;
        }
        Ok(())
    }
}
