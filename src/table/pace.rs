//! The operator's `timer_scale`.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Settings;

/// No wait is longer than this, so adding one to an instant cannot overflow.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// Real seconds for each second of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Pace(pub f64);

impl TryFrom<f64> for Pace {
    type Error = String;

    fn try_from(scale: f64) -> Result<Self, String> {
        let is_sound = scale > 0.0 && scale <= Settings::MAX_TIMER_SCALE;
        is_sound.then_some(Self(scale)).ok_or_else(|| format!("{scale} is no timer scale"))
    }
}

impl Pace {
    pub fn real(self, by_the_rules: Duration) -> Duration {
        bounded(by_the_rules.as_secs_f64() * self.0)
    }

    pub fn by_the_rules(self, real: Duration) -> Duration {
        bounded(real.as_secs_f64() / self.0)
    }
}

fn bounded(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).map_or(LONGEST, |time| time.min(LONGEST))
}
