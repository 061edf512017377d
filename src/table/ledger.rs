//! Knows whether the table has changed since it was saved, and when to try a failed save again.

use std::time::{Duration, Instant};

/// About storage, not play, so `timer_scale` leaves it alone.
const RETRY_AFTER: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Ledger {
    #[default]
    Saved,
    Changed,
    Failing {
        retry: Instant,
    },
}

impl Ledger {
    pub fn note_change(&mut self) {
        if *self == Self::Saved {
            *self = Self::Changed;
        }
    }

    pub fn note_failure(&mut self, now: Instant) {
        *self = Self::Failing { retry: now + RETRY_AFTER };
    }

    pub fn retry(self) -> Option<Instant> {
        match self {
            Self::Failing { retry } => Some(retry),
            Self::Saved | Self::Changed => None,
        }
    }

    pub fn is_failing(self) -> bool {
        self.retry().is_some()
    }

    pub fn wants_save(self, now: Instant) -> bool {
        self == Self::Changed || self.retry().is_some_and(|retry| retry <= now)
    }
}
