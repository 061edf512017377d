//! How long each prompt of a format waits.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

const DAY: f64 = 86_400.0;

/// A length of time from nothing to a day, written as a number of seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Seconds(Duration);

impl Seconds {
    pub const fn whole(seconds: u16) -> Self {
        Self(Duration::from_secs(seconds as u64))
    }

    pub fn duration(self) -> Duration {
        self.0
    }
}

impl TryFrom<f64> for Seconds {
    type Error = String;

    fn try_from(seconds: f64) -> Result<Self, String> {
        if (0.0..=DAY).contains(&seconds) {
            Ok(Self(Duration::from_secs_f64(seconds)))
        } else {
            Err(format!("a time must be from 0 to {DAY} seconds, not {seconds}"))
        }
    }
}

impl From<Seconds> for f64 {
    fn from(seconds: Seconds) -> Self {
        seconds.0.as_secs_f64()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Timers {
    #[default(Seconds::whole(120))]
    pub turn: Seconds,
    #[default(Seconds::whole(60))]
    pub step: Seconds,
    /// Replaces `turn` and `step` once the players have voted for it.
    #[default(Seconds::whole(15 * 60))]
    pub relaxed: Seconds,
    /// How long before a strike the player is warned.
    #[default(Seconds::whole(20))]
    pub warning: Seconds,
    #[default(Seconds::whole(20))]
    pub solve: Seconds,
    #[default(Seconds::whole(15))]
    pub choice: Seconds,
    #[default(Seconds::whole(20))]
    pub question: Seconds,
    #[default(Seconds::whole(5))]
    pub tossup_reveal: Seconds,
    #[default(Seconds::whole(20))]
    pub tossup_answer: Seconds,
    /// Only where a turn begins with a spin.
    #[default(Seconds::whole(10))]
    pub letter: Seconds,
    /// Only where a turn begins with a spin.
    #[default(Seconds::whole(10))]
    pub solve_offer: Seconds,
    #[default(Seconds::whole(30))]
    pub bonus_letters: Seconds,
    #[default(Seconds::whole(20))]
    pub bonus_answer: Seconds,
    #[default(Seconds::whole(3))]
    pub intermission: Seconds,
}
