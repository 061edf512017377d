//! Notices, during play, that the whole link has stalled.

use std::time::{Duration, Instant};

use super::Client;
use crate::irc::channel::{Channel, Ping};

/// With the ping's timeout, this makes a stall known within 15 seconds.
const MAX_SILENCE: Duration = Duration::from_secs(8);

impl Client {
    pub(super) fn watchdog_deadline(&self) -> Option<Instant> {
        let heard_at = self.connection.heard_at;
        let deadline = match self.silence_tested_at.filter(|&at| at > heard_at) {
            Some(at) => at + Ping::TIMEOUT,
            None => heard_at + MAX_SILENCE,
        };
        (self.channels.in_play > 0).then_some(deadline)
    }

    /// One ping serves every channel. Whatever the server sends is an answer.
    pub(super) fn tick_watchdog(&mut self, now: Instant) {
        if self.watchdog_deadline().is_none_or(|at| now < at) {
            return;
        }
        if self.silence_tested_at > Some(self.connection.heard_at) {
            self.visit_all(now, Channel::stalled);
        } else {
            self.silence_tested_at = Some(now);
            self.connection.urgent.push(Ping::of_link(&self.connection.server));
        }
    }
}
