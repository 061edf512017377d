//! How long each prompt of a format waits.

use std::time::Duration;

use serde::{Deserialize, Serialize};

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Timers {
    pub turn: Seconds,
    pub step: Seconds,
    /// Replaces `turn` and `step` once the players have voted for it.
    pub relaxed: Seconds,
    /// How long before a strike the player is warned.
    pub warning: Seconds,
    pub solve: Seconds,
    pub choice: Seconds,
    pub question: Seconds,
    pub tossup_reveal: Seconds,
    pub tossup_answer: Seconds,
    /// Only where a turn begins with a spin.
    pub letter: Seconds,
    /// Only where a turn begins with a spin.
    pub solve_offer: Seconds,
    pub bonus_letters: Seconds,
    pub bonus_answer: Seconds,
    pub intermission: Seconds,
}

impl Default for Timers {
    fn default() -> Self {
        Self {
            turn: Seconds::whole(120),
            step: Seconds::whole(60),
            relaxed: Seconds::whole(15 * 60),
            warning: Seconds::whole(20),
            solve: Seconds::whole(20),
            choice: Seconds::whole(15),
            question: Seconds::whole(20),
            tossup_reveal: Seconds::whole(5),
            tossup_answer: Seconds::whole(20),
            letter: Seconds::whole(10),
            solve_offer: Seconds::whole(10),
            bonus_letters: Seconds::whole(30),
            bonus_answer: Seconds::whole(20),
            intermission: Seconds::whole(3),
        }
    }
}
