//! What somebody can do by pressing a button. Nothing here is read as a line of chat.

use serde::Deserialize;

use super::Person;
use super::letters::one_letter;
use crate::game::{Alphabet, Move};
use crate::text::Line;

/// This is the JSON of a move, so its names may be added to but not changed.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "move", rename_all = "lowercase")]
pub enum Act {
    /// It changes nothing, but shows that they are still there.
    Look,
    Open,
    NewGame {
        format: Option<String>,
    },
    Join,
    Unjoin,
    Start,
    Resign,
    Spin,
    /// Whatever a letter means just now: a call, a purchase or a pick.
    Call {
        letter: String,
    },
    Buy {
        letter: Option<String>,
    },
    WildCard {
        letter: Option<String>,
    },
    /// Without an answer, it buzzes in.
    Solve {
        answer: Option<String>,
    },
    Yes,
    No,
    Pass,
}

impl Act {
    /// `None` if it is no move of a game, or its letter is not one of the alphabet's.
    pub fn to_move(&self, alphabet: &Alphabet) -> Option<Move> {
        let optional = |letter: &Option<String>| match letter {
            Some(letter) => one_letter(letter, alphabet).map(Some),
            None => Some(None),
        };
        Some(match self {
            Self::Spin => Move::Spin,
            Self::Call { letter } => Move::Call(one_letter(letter, alphabet)?),
            Self::Buy { letter } => Move::Buy(optional(letter)?),
            Self::WildCard { letter } => Move::WildCard(optional(letter)?),
            Self::Solve { answer: Some(answer) } if crate::text::has_words(answer) => {
                Move::Answer(crate::text::normalise(answer).into())
            }
            Self::Solve { .. } => Move::Solve,
            Self::Yes | Self::No => Move::Choose(*self == Self::Yes),
            Self::Pass => Move::Pass,
            Self::Look
            | Self::Open
            | Self::NewGame { .. }
            | Self::Join
            | Self::Unjoin
            | Self::Start
            | Self::Resign => return None,
        })
    }
}

#[derive(Clone, Debug)]
pub struct Acting {
    pub from: Person,
    pub act: Act,
    /// The [`Scene::prompt_id`](super::Scene::prompt_id) that it answers, unless it is for the present one.
    pub prompt: Option<u64>,
}

/// Why an act had no effect.
#[derive(Clone, Debug, PartialEq)]
pub enum ActRefusal {
    /// It answered an earlier prompt.
    Stale,
    /// The reason alone, to follow the player's name.
    Because(Line),
}
