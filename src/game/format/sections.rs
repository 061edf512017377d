//! The sections of a format that hold its rules and money.

use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::Seconds;
use crate::game::alphabet::Letters;
use crate::game::{Money, Pool};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    #[default(3)]
    pub seats: usize,
    #[default(TurnStyle::Free)]
    pub turn: TurnStyle,
    #[default(Money(250))]
    pub vowel_price: Money,
    #[default(Money(1000))]
    pub minimum: Money,
    #[default(Money(1000))]
    pub gift_tag: Money,
    /// Zero turns bonus questions off.
    #[default(Money(3000))]
    pub question_prize: Money,
    pub wild_card_after_miss: bool,
    #[default(true)]
    pub free_vowel: bool,
    #[default(2)]
    pub strikes: u8,
    #[default(9)]
    pub stalemate_turns: u8,
    #[default(Ties::TossUp)]
    pub ties: Ties,
    #[default(3)]
    pub tiebreaks: u8,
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Jackpot {
    #[default(Money(5000))]
    pub start: Money,
    /// What the wedge pays for each letter, and adds to the pot.
    #[default(Money(500))]
    pub value: Money,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Mystery {
    #[default(Money(1000))]
    pub value: Money,
    #[default(Money(10_000))]
    pub prize: Money,
    #[default(50)]
    pub prize_percent: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct FinalSpinRules {
    #[default(Seconds::whole(22 * 60))]
    pub bell_after: Seconds,
    #[default(Money(1000))]
    pub extra: Money,
    #[default(40)]
    pub aimed_percent: usize,
    #[default(7)]
    pub aimed_pegs: usize,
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
