//! A round trip to the server on one channel's behalf.

use std::time::{Duration, Instant};

use super::context::Context;
use crate::irc::action::TableId;
use crate::irc::wire::{Command, raw};

/// With the silence that prompts a ping, this makes a stall known within 15 seconds.
const PING_TIMEOUT: Duration = Duration::from_secs(6);
const TOKEN_MARK: &str = "wheelbot";

/// Invariant: only the latest ping can time out.
#[derive(Debug, Default)]
pub struct Ping {
    /// The id of the latest ping and when it was sent, until it is answered.
    unanswered: Option<(u64, Instant)>,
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

    pub fn answered(&mut self, id: u64) {
        self.unanswered.take_if(|(latest, _)| *latest == id);
    }

    pub fn cancel(&mut self) {
        self.unanswered = None;
    }

    /// Present while a ping is unanswered.
    pub fn deadline(&self) -> Option<Instant> {
        self.unanswered.map(|(_, sent)| sent + PING_TIMEOUT)
    }
}
