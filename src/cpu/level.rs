//! How well a computer plays.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Level {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// Everything that sets the levels apart. A share is of the puzzle's letters.
#[derive(Clone, Copy, Debug)]
pub(super) struct Skill {
    /// Whether it knows which words go together.
    pub knows_phrases: bool,
    /// How often it calls a letter by habit, without reading the board.
    pub habit_rate: f64,
    /// The share that must be showing before it tries to solve.
    pub sees_at: f64,
    /// How often it overlooks, for one move, an answer that it could see.
    pub overlook_rate: f64,
    /// How likely an answer must be for it to risk the turn.
    pub solves_at: f64,
    /// Whether it weighs the wheel's odds, and saves its tokens for when they count.
    pub weighs_odds: bool,
}

impl Level {
    pub(super) fn skill(self) -> Skill {
        match self {
            Self::Easy => Skill {
                knows_phrases: false,
                habit_rate: 0.5,
                sees_at: 0.8,
                overlook_rate: 0.4,
                solves_at: 0.7,
                weighs_odds: false,
            },
            Self::Normal => Skill {
                knows_phrases: true,
                habit_rate: 0.25,
                sees_at: 0.65,
                overlook_rate: 0.25,
                solves_at: 0.75,
                weighs_odds: false,
            },
            Self::Hard => Skill {
                knows_phrases: true,
                habit_rate: 0.0,
                sees_at: 0.35,
                overlook_rate: 0.0,
                solves_at: 0.8,
                weighs_odds: true,
            },
        }
    }
}
