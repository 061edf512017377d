//! A round trip to the server on one channel's behalf.

use std::time::{Duration, Instant};

use super::context::Context;
use crate::irc::action::TableId;
use crate::irc::wire::{Command, raw};

/// On top of twice the usual round trip. It is short because, where nothing echoes, a slow answer
/// is the only sign that the prompt before it was held up too.
const PING_TIMEOUT: Duration = Duration::from_secs(3);
const MAX_ROUND_TRIP: Duration = Duration::from_secs(5);
const TOKEN_MARK: &str = "wheelbot";

/// Invariant: only the latest ping can time out.
#[derive(Debug, Default)]
pub struct Ping {
    /// The id of the latest ping and when it was sent, until it is answered.
    unanswered: Option<(u64, Instant)>,
    /// The last two. The shorter counts as usual, so that one stall does not.
    round_trips: [Duration; 2],
}

impl Ping {
    /// The channel and the id that an answer's token names.
    pub fn parse_token(token: &str) -> Option<(TableId, u64)> {
        let (table, id) = token.split_once(TOKEN_MARK)?;
        Some((TableId(table.parse().ok()?), id.parse().ok()?))
    }

    /// A bouncer answers PING itself. It passes on a WHOIS, and since no nick starts with a digit,
    /// the server's "no such nick" brings the token back.
    pub fn send(&mut self, id: u64, cx: &Context) -> Command {
        self.unanswered = Some((id, cx.now));
        let verb = if cx.server().is_bouncer { "WHOIS" } else { "PING" };
        raw(verb, [format!("{}{TOKEN_MARK}{id}", cx.table.0).as_str()])
    }

    pub fn unanswered(&self) -> Option<u64> {
        self.unanswered.map(|(id, _)| id)
    }

    pub fn answered(&mut self, id: u64, now: Instant) {
        if let Some((_, sent)) = self.unanswered.take_if(|(latest, _)| *latest == id) {
            self.round_trips = [self.round_trips[1], (now - sent).min(MAX_ROUND_TRIP)];
        }
    }

    pub fn cancel(&mut self) {
        self.unanswered = None;
    }

    pub fn deadline(&self) -> Option<Instant> {
        let usual = self.round_trips[0].min(self.round_trips[1]);
        self.unanswered.map(|(_, sent)| sent + PING_TIMEOUT + usual * 2)
    }
}
