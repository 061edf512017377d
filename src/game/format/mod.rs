//! A format: the rounds, wheels, money and timers of a game, as data.
//!
//! These types are both the format file and part of a saved game. A section or key that is left
//! out has the value of `classic`.

mod check;
mod checked;
mod sections;
mod timers;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

pub use checked::CheckedFormat;
pub use sections::{Bonus, FinalSpinRules, Jackpot, Mystery, Prize, Rules, Ties, TurnStyle};
pub use timers::{Seconds, Timers};

use super::{Alphabet, Layout, Money, Pool};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Format {
    pub rounds: Vec<RoundSpec>,
    pub wheels: BTreeMap<String, Layout>,
    /// For the prize wedge and the Prize Puzzle.
    pub prizes: Vec<Prize>,
    pub rules: Rules,
    pub timers: Timers,
    pub alphabet: Alphabet,
    pub jackpot: Jackpot,
    pub mystery: Mystery,
    pub final_spin: FinalSpinRules,
    pub bonus: Bonus,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
pub enum RoundSpec {
    TossUp {
        prize: Money,
        /// Whether its winner starts the next main round.
        #[serde(default)]
        winner_starts: bool,
    },
    Main {
        wheel: String,
        /// One of the rounds so marked is the Prize Puzzle.
        #[serde(default)]
        prize_puzzle: bool,
        #[serde(default)]
        bell: Bell,
    },
    Bonus {},
}

/// When a main round turns into the Final Spin. After it, no round that has a bell is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bell {
    #[default]
    Never,
    WhenDue,
    AtStart,
}

/// A puzzle that a game of some format should be dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Need {
    pub pool: Pool,
    /// A tiebreak can be done without: the win is then shared.
    pub optional: bool,
}

impl RoundSpec {
    pub(super) fn pool(&self) -> Pool {
        match self {
            Self::TossUp { .. } => Pool::TossUp,
            Self::Main { .. } => Pool::Main,
            Self::Bonus {} => Pool::Bonus,
        }
    }
}

impl Format {
    /// The formats that ship in the binary: each one's name and file.
    pub const BUILT_IN: [(&str, &str); 2] = [
        ("classic", include_str!("../../../config/formats/classic.toml")),
        ("quick", include_str!("../../../config/formats/quick.toml")),
    ];

    /// The fewest with which a game can be dealt.
    pub fn puzzles_needed(&self) -> usize {
        self.needs().iter().filter(|need| !need.optional).count()
    }

    /// Every puzzle that a game could use: its rounds in order, and then the tiebreaks.
    pub fn needs(&self) -> Vec<Need> {
        let rounds = self.rounds.iter().map(|round| Need { pool: round.pool(), optional: false });
        let tiebreak = self.rules.ties.pool().map(|pool| Need { pool, optional: true });
        let tiebreaks = tiebreak.into_iter().cycle().take(self.rules.tiebreaks.into());
        rounds.chain(tiebreaks).collect()
    }

    /// The wheels of the main rounds, in order of play.
    pub fn main_wheels(&self) -> impl Iterator<Item = &Layout> {
        self.rounds.iter().filter_map(|round| match round {
            RoundSpec::Main { wheel, .. } => self.wheels.get(wheel),
            RoundSpec::TossUp { .. } | RoundSpec::Bonus {} => None,
        })
    }

    /// The wheel that is spun for fun between games: round 3's, from the default format.
    pub fn fun_wheel() -> &'static Layout {
        static WHEEL: LazyLock<Layout> = LazyLock::new(|| {
            let classic = toml::from_str::<Format>(Format::BUILT_IN[0].1).ok();
            classic.and_then(|format| format.main_wheels().nth(2).cloned()).unwrap_or_else(|| {
                bug!("the built-in format has no third wheel");
                Layout::default()
            })
        });
        &WHEEL
    }

    #[cfg(test)]
    pub fn built_in(name: &str) -> Self {
        let (_, file) = Self::BUILT_IN.iter().find(|(known, _)| *known == name).unwrap();
        toml::from_str(file).unwrap()
    }
}
