//! The sections of a format that hold its rules and money.

use serde::{Deserialize, Serialize};

use super::Seconds;
use crate::game::alphabet::Letters;
use crate::game::{Money, Pool};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    pub seats: usize,
    pub turn: TurnStyle,
    pub vowel_price: Money,
    pub minimum: Money,
    pub gift_tag: Money,
    /// Zero turns bonus questions off.
    pub question_prize: Money,
    pub wild_card_after_miss: bool,
    pub free_vowel: bool,
    pub strikes: u8,
    pub stalemate_turns: u8,
    pub ties: Ties,
    pub tiebreaks: u8,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            seats: 3,
            turn: TurnStyle::Free,
            vowel_price: Money(250),
            minimum: Money(1000),
            gift_tag: Money(1000),
            question_prize: Money(3000),
            wild_card_after_miss: false,
            free_vowel: true,
            strikes: 2,
            stalemate_turns: 9,
            ties: Ties::TossUp,
            tiebreaks: 3,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TurnStyle {
    /// Spin, buy or solve at any point of a turn.
    Free,
    /// A turn begins with a spin, letters are on a short timer, and only a hit offers a solve.
    SpinFirst,
}

/// How a tie for first place is settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ties {
    TossUp,
    SpeedUp,
    Shared,
}

impl Ties {
    pub(in crate::game) fn pool(self) -> Option<Pool> {
        match self {
            Self::TossUp => Some(Pool::TossUp),
            Self::SpeedUp => Some(Pool::Main),
            Self::Shared => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prize {
    /// Plain cash has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub value: Money,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Jackpot {
    pub start: Money,
    /// What the wedge pays for each letter, and adds to the pot.
    pub value: Money,
}

impl Default for Jackpot {
    fn default() -> Self {
        Self { start: Money(5000), value: Money(500) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mystery {
    pub value: Money,
    pub prize: Money,
    pub prize_percent: usize,
}

impl Default for Mystery {
    fn default() -> Self {
        Self { value: Money(1000), prize: Money(10_000), prize_percent: 50 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FinalSpinRules {
    pub bell_after: Seconds,
    pub extra: Money,
    pub aimed_percent: usize,
    pub aimed_pegs: usize,
}

impl Default for FinalSpinRules {
    fn default() -> Self {
        Self {
            bell_after: Seconds::whole(22 * 60),
            extra: Money(1000),
            aimed_percent: 40,
            aimed_pegs: 7,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bonus {
    pub free_letters: Letters,
    pub consonants: usize,
    pub vowels: usize,
    /// Complete an unfinished pick, in this order.
    pub default_letters: Letters,
    pub envelopes: Vec<Envelopes>,
    /// Replaces the best envelope for a finalist who holds the Million wedge.
    pub million: Money,
}

impl Default for Bonus {
    fn default() -> Self {
        let envelopes = |count, value, name: Option<&str>| Envelopes {
            count,
            value: Money(value),
            name: name.map(str::to_owned),
        };
        Self {
            free_letters: "RSTLNE".into(),
            consonants: 3,
            vowels: 1,
            default_letters: "CDMPGHA".into(),
            envelopes: vec![
                envelopes(6, 25_000, None),
                envelopes(5, 30_000, None),
                envelopes(3, 35_000, None),
                envelopes(2, 40_000, None),
                envelopes(2, 45_000, None),
                envelopes(2, 50_000, None),
                envelopes(3, 30_000, Some("a new car")),
                envelopes(1, 100_000, None),
            ],
            million: Money(1_000_000),
        }
    }
}

/// Several envelopes that hold the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Envelopes {
    pub count: u8,
    pub value: Money,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}
