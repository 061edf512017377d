//! Decides how a table recovers from a panic, by how many it has had.

use std::time::{Duration, Instant};

/// How often one saved game is tried again.
pub(super) const MAX_RESUMES: u32 = 3;
/// A table that runs for this long without a panic has its earlier ones forgotten.
const FORGET_AFTER: Duration = Duration::from_secs(60 * 60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Recovery {
    /// From the last save.
    Resume,
    /// Without the saved game, which may be the cause.
    StartAfresh,
    GiveUp,
}

#[derive(Debug, Default)]
pub(super) struct PanicCount {
    recent: u32,
    last: Option<Instant>,
}

impl PanicCount {
    pub fn count(&mut self, now: Instant) -> Recovery {
        if self.last.replace(now).is_some_and(|last| now - last >= FORGET_AFTER) {
            self.recent = 0;
        }
        self.recent += 1;
        match self.recent.saturating_sub(MAX_RESUMES) {
            0 => Recovery::Resume,
            1..=MAX_RESUMES => Recovery::StartAfresh,
            _ => Recovery::GiveUp,
        }
    }
}
