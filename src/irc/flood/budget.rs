//! What the bot may still send before the server's flood limit is reached.

use std::time::{Duration, Instant};

use super::limit::FloodLimit;
use super::token_bucket::TokenBucket;

/// Invariant: every line is paid for, and none is sent before its command can be.
#[derive(Debug, Default)]
pub struct Budget {
    pub bucket: TokenBucket,
    /// The next line, whose command costs more than there is yet.
    pub held: Option<String>,
    /// Lines that were sent before the limit was known, as those of registration are.
    unpaid: u32,
}

impl Budget {
    /// When there will be `cost` to spend.
    pub fn has_at(&self, cost: Duration, limit: &FloodLimit, now: Instant) -> Instant {
        self.bucket.has_at(cost, limit.credit, now)
    }

    /// How many ordinary lines could be sent within `time`.
    pub fn lines_within(&self, time: Duration, limit: &FloodLimit, now: Instant) -> usize {
        (self.bucket.level(limit.credit, now) + time).div_duration_f32(limit.per_line) as usize
    }

    /// When the line that is being held, or else any ordinary one, can be sent.
    pub fn ready_at(&self, limit: Option<FloodLimit>, now: Instant) -> Instant {
        let line = self.held.as_deref().unwrap_or_default();
        limit.map_or(now, |limit| self.has_at(limit.command_cost(line), &limit, now))
    }

    /// Gives the line back if it may be sent now, and otherwise holds it.
    pub fn pay(&mut self, line: String, limit: Option<FloodLimit>, now: Instant) -> Option<String> {
        match limit {
            None => self.unpaid = self.unpaid.saturating_add(1),
            Some(limit) if self.has_at(limit.command_cost(&line), &limit, now) <= now => {
                self.bucket.spend(limit.cost(&line), now);
            }
            Some(_) => {
                self.held = Some(line);
                return None;
            }
        }
        Some(line)
    }

    /// Once the server is known to have counted the lines of registration, so does the bot.
    pub fn pay_for_registration(&mut self, limit: &FloodLimit, now: Instant) {
        let lines = std::mem::take(&mut self.unpaid);
        if limit.counts_registration {
            self.bucket.spend(limit.per_line * lines, now);
        }
    }
}
