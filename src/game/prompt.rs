//! What the game is waiting for.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Money, Seat};

/// Changes whenever a new clock should start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PromptId(pub u64);

impl PromptId {
    pub(super) fn advance(&mut self) {
        self.0 = self.0.wrapping_add(1);
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub id: PromptId,
    /// Whose turn it is; nobody's while a toss-up fills or between puzzles.
    pub seat: Option<Seat>,
    pub ask: Ask,
    pub limit: Limit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ask {
    /// A toss-up is filling.
    Buzz,
    /// Spin, buy or solve, as far as each is legal.
    Turn,
    /// With what each one pays; a token pays nothing.
    Consonant(Option<Money>),
    Vowel,
    FreePlayLetter,
    FinalSpinLetter,
    /// One try at the puzzle.
    Answer,
    UseFreeSpin,
    UseWildCard(Money),
    /// Give up `cash` for an even chance of `prize`?
    FlipMystery {
        cash: Money,
        prize: Money,
    },
    Question {
        text: String,
        prize: Money,
    },
    /// With how many are still wanted.
    BonusLetters {
        consonants: usize,
        vowels: usize,
    },
    /// Any number of tries.
    BonusAnswer,
    Spinning,
    Intermission,
}

/// How long a prompt waits before it is expired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// Running out is a strike.
    Strike(Duration),
    Short(Duration),
    /// As long as the wheel is shown turning, which the rules leave open.
    Spin,
}
