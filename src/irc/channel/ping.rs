//! A round trip to the server on one channel's behalf.

use std::time::{Duration, Instant};

use super::context::Context;
use crate::irc::action::TableId;
use crate::irc::server_info::ServerInfo;
use crate::irc::wire::{Command, raw};

const TOKEN_MARK: &str = "wheelbot";
/// A bouncer sends lines of its own, which the bot cannot count, and holds back those that follow.
const BOUNCER_QUEUE: Duration = Duration::from_secs(6);

/// Invariant: only the latest ping can time out.
#[derive(Debug, Default)]
pub struct Ping {
    /// The id of the latest ping and when it is overdue, until it is answered.
    unanswered: Option<(u64, Instant)>,
}

impl Ping {
    pub const TIMEOUT: Duration = Duration::from_secs(6);

    /// One that is on no channel's behalf.
    pub fn of_link(server: &ServerInfo) -> Command {
        command(&format!("0{TOKEN_MARK}"), server)
    }

    pub fn is_token(token: &str) -> bool {
        token.starts_with(|c: char| c.is_ascii_digit()) && token.contains(TOKEN_MARK)
    }

    /// The channel and the id that an answer's token names.
    pub fn parse_token(token: &str) -> Option<(TableId, u64)> {
        let (table, id) = token.split_once(TOKEN_MARK)?;
        Some((TableId(table.parse().ok()?), id.parse().ok()?))
    }

    pub fn send(&mut self, id: u64, cx: &Context) -> Command {
        let queue = if cx.server().is_bouncer { BOUNCER_QUEUE } else { Duration::ZERO };
        self.unanswered = Some((id, cx.now + Self::TIMEOUT + queue));
        command(&format!("{}{TOKEN_MARK}{id}", cx.table.0), cx.server())
    }

    pub fn answered(&mut self, id: u64) {
        self.unanswered.take_if(|(latest, _)| *latest == id);
    }

    pub fn cancel(&mut self) {
        self.unanswered = None;
    }

    /// Present while a ping is unanswered.
    pub fn deadline(&self) -> Option<Instant> {
        self.unanswered.map(|(_, until)| until)
    }
}

/// A bouncer answers PING itself. It passes on a WHOIS, and since no nick starts with a digit, the
/// server's "no such nick" brings the token back.
fn command(token: &str, server: &ServerInfo) -> Command {
    raw(if server.is_bouncer { "WHOIS" } else { "PING" }, [token])
}
