//! What a table knows for certain of its link, so that nobody loses to a clock they could not beat.

use std::time::Instant;

use super::Probe;

/// At most one probe is waited for: the latest, which stands for the earlier ones too.
#[derive(Clone, Debug, Default)]
pub(super) struct Evidence {
    last_probe: Probe,
    /// When the unanswered probe was sent. Whatever was due by then waits for its answer.
    pub asked_at: Option<Instant>,
    /// All that was sent to the bot before then has been read.
    read_until: Option<Instant>,
}

impl Evidence {
    pub fn covers(&self, deadline: Instant) -> bool {
        self.read_until >= Some(deadline)
    }

    /// A new probe, unless the one on its way will do.
    pub fn ask(&mut self, deadline: Instant, now: Instant) -> Option<Probe> {
        if self.asked_at >= Some(deadline) {
            return None;
        }
        self.asked_at = Some(now);
        self.last_probe.0 += 1;
        Some(self.last_probe)
    }

    pub fn confirm(&mut self, probe: Probe) {
        if probe == self.last_probe {
            self.read_until = self.read_until.max(self.asked_at.take());
        }
    }
}
