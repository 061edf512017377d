//! Notices when a seated guest's browser has gone, since no chat network can.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::table::{Identity, Person};

/// A page looks in every ten seconds.
const ABSENCE: Duration = Duration::from_secs(35);

/// Each seated guest, with when they were last heard; `None` once they are reported to have left.
#[derive(Debug, Default)]
pub(super) struct Guests(HashMap<Identity, Option<Instant>>);

impl Guests {
    /// Follows the table's floor.
    pub fn seat(&mut self, seated: &[Identity], now: Instant) {
        self.0.retain(|who, _| seated.contains(who));
        for who in seated.iter().filter(|who| Person::guest_of(who).is_some()) {
            self.0.entry(who.clone()).or_insert(Some(now));
        }
    }

    pub fn heard(&mut self, who: &Identity, now: Instant) {
        if let Some(heard_at) = self.0.get_mut(who) {
            *heard_at = Some(now);
        }
    }

    pub fn has_left(&self, who: &Identity) -> bool {
        self.0.get(who) == Some(&None)
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.0.values().flatten().min().map(|&heard_at| heard_at + ABSENCE)
    }

    pub fn take_leaver(&mut self, now: Instant) -> Option<Identity> {
        let is_absent = |heard_at: &mut Instant| *heard_at + ABSENCE <= now;
        self.0
            .iter_mut()
            .find_map(|(who, heard_at)| heard_at.take_if(is_absent).map(|_| who.clone()))
    }
}
