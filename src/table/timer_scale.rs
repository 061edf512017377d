//! The operator's `timer_scale`.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Settings;

/// No wait is longer than this, so adding one to an instant cannot overflow.
const MAX_WAIT: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// Real seconds for each nominal second, which is one that a format or the config gives.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct TimerScale(pub f64);

impl TryFrom<f64> for TimerScale {
    type Error = String;

    fn try_from(scale: f64) -> Result<Self, String> {
        let is_sound = scale > 0.0 && scale <= Settings::MAX_TIMER_SCALE;
        is_sound.then_some(Self(scale)).ok_or_else(|| format!("{scale} is no timer scale"))
    }
}

impl TimerScale {
    pub fn real(self, nominal: Duration) -> Duration {
        bounded(nominal.as_secs_f64() * self.0)
    }

    pub fn nominal(self, real: Duration) -> Duration {
        bounded(real.as_secs_f64() / self.0)
    }
}

fn bounded(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).map_or(MAX_WAIT, |time| time.min(MAX_WAIT))
}
