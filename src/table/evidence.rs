//! What a table knows for certain of its link, so that nobody loses to a clock they could not see.

use std::time::Instant;

use super::{Probe, Receipt};

/// Every speech up to `speech` has arrived, and all that was sent before `read_until` has been read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    pub speech: Receipt,
    pub read_until: Option<Instant>,
}

impl Claim {
    fn covers(self, other: Self) -> bool {
        self.speech >= other.speech && self.read_until >= other.read_until
    }
}

/// At most one probe is waited for: the latest, which claims all that the earlier ones did.
#[derive(Debug, Default)]
pub(super) struct Evidence {
    last_probe: Probe,
    asked: Option<Claim>,
    confirmed: Option<Claim>,
}

impl Evidence {
    pub fn covers(&self, wanted: Claim) -> bool {
        self.confirmed.is_some_and(|claim| claim.covers(wanted))
    }

    /// A probe that claims `all`, unless the one on its way will do for `wanted`.
    pub fn ask(&mut self, wanted: Claim, all: Claim) -> Option<Probe> {
        if self.asked.is_some_and(|claim| claim.covers(wanted)) {
            return None;
        }
        self.asked = Some(all);
        self.last_probe.0 += 1;
        Some(self.last_probe)
    }

    /// When the unanswered probe was sent. Whatever was due by then waits for its answer.
    pub fn asked_at(&self) -> Option<Instant> {
        self.asked?.read_until
    }

    /// Returns the last speech that is now known to have arrived.
    pub fn confirm(&mut self, probe: Probe) -> Option<Receipt> {
        let claim = self.asked.take_if(|_| probe == self.last_probe)?;
        Some(self.confirmed.insert(claim).speech)
    }

    pub fn forget_probe(&mut self) {
        self.asked = None;
    }
}
