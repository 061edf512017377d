//! The state machine that joins a channel, learns who is there, and rejoins after a kick.

use std::time::{Duration, Instant};

use tracing::{info, warn};

use super::context::Context;
use super::requests::{Request, Requests};
use crate::irc::backoff::Backoff;
use crate::irc::wire::{Response, Verb, strip_formatting};

const REJOIN: Backoff = Backoff::new(Duration::from_secs(2), Duration::from_secs(5 * 60));
/// How long a server has to answer a JOIN, or a question about the channel.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);
/// The same for a question, when no saved player depends on the answer and a late one will do.
const IDLE_ANSWER_TIMEOUT: Duration = Duration::from_secs(3);
/// After a stay this long, the wait before rejoining starts again from its shortest.
const STABLE_STAY: Duration = Duration::from_secs(60);
/// History comes soon after a join. Later, an old time means that a clock has been put back.
const REPLAY_WINDOW: Duration = Duration::from_secs(60);

/// Invariant: while the bot is outside, a JOIN is queued, a retry is set, or it is disconnected.
#[derive(Debug)]
pub struct Join {
    state: State,
    /// The server's time at the bot's join.
    joined_at: Option<String>,
    rejoin: Backoff,
}

#[derive(Debug)]
enum State {
    Outside {
        retry: Option<Instant>,
    },
    /// Joined, and waiting for the channel's modes and then for its members' accounts.
    Syncing {
        until: Option<Instant>,
        asked_who: bool,
        /// The server has said that history follows, and will not mark it.
        replaying: bool,
    },
    Synced {
        since: Instant,
    },
}

impl Join {
    pub fn new() -> Self {
        Self { state: State::Outside { retry: None }, joined_at: None, rejoin: REJOIN }
    }

    pub fn is_joined(&self) -> bool {
        !matches!(self.state, State::Outside { .. })
    }

    pub fn is_syncing(&self) -> bool {
        matches!(self.state, State::Syncing { .. })
    }

    pub fn is_synced(&self) -> bool {
        matches!(self.state, State::Synced { .. })
    }

    /// Asks to join now, if the bot is outside.
    pub fn request(&mut self, requests: &mut Requests, cx: &Context) {
        if !self.is_joined() {
            self.state = State::Outside { retry: None };
            if cx.connection.is_ready() {
                requests.push(Request::Join);
            }
        }
    }

    /// Starts the timeout for the answer. `is_idle`: no saved player or mode depends on it.
    pub fn sent(&mut self, request: &Request, is_idle: bool, now: Instant) {
        match &mut self.state {
            State::Outside { retry } if *request == Request::Join => {
                *retry = Some(now + ANSWER_TIMEOUT);
            }
            State::Syncing { until, asked_who, .. } => {
                *until = Some(now + if is_idle { IDLE_ANSWER_TIMEOUT } else { ANSWER_TIMEOUT });
                *asked_who |= *request == Request::WhoChannel;
            }
            _ => {}
        }
    }

    pub fn refused(&mut self, numeric: Verb, reason: &str, requests: &mut Requests, cx: &Context) {
        let (remedy, chanserv) = match numeric {
            Verb::Reply(Response::ERR_BADCHANNELKEY) => ("set the channel's key in `keys`", None),
            Verb::Reply(Response::ERR_BANNEDFROMCHAN) => ("lift the ban", Some("UNBAN")),
            Verb::Reply(Response::ERR_INVITEONLYCHAN | Response::ERR_CHANNELISFULL) => {
                ("invite the bot", Some("INVITE"))
            }
            _ => ("check `channels`, and whether the bot must be logged in", None),
        };
        let (wait, reason) = (self.retry_later(cx.now), strip_formatting(reason));
        warn!("{}: cannot join ({reason}); {remedy}. Trying again in {wait:?}", cx.name);
        if let Some(verb) = chanserv {
            requests.ask_chanserv(verb, cx);
        }
    }

    pub fn joined(&mut self, server_time: Option<&str>, requests: &mut Requests) {
        self.joined_at = server_time.map(str::to_owned);
        self.state = State::Syncing { until: None, asked_who: false, replaying: false };
        requests.push(Request::Modes);
    }

    pub fn synced(&mut self, cx: &Context) {
        info!("joined {}", cx.name);
        self.state = State::Synced { since: cx.now };
    }

    /// The bot was kicked, or made to part.
    pub fn removed(&mut self, reason: &str, cx: &Context) {
        if matches!(self.state, State::Synced { since } if since + STABLE_STAY <= cx.now) {
            self.rejoin.reset();
        }
        let (wait, reason) = (self.retry_later(cx.now), strip_formatting(reason));
        warn!("{}: the bot was removed ({reason}); rejoining in {wait:?}", cx.name);
    }

    pub fn history_announced(&mut self) {
        if let State::Syncing { replaying, .. } = &mut self.state {
            *replaying = true;
        }
    }

    /// Whether a message with this `time` tag was said before the bot joined.
    pub fn is_history(&self, time: Option<&str>, now: Instant) -> bool {
        match self.state {
            State::Syncing { replaying: true, .. } => true,
            State::Synced { since } if since + REPLAY_WINDOW <= now => false,
            // Times in the server's one format sort as text.
            _ => time.is_some() && time < self.joined_at.as_deref(),
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        match self.state {
            State::Outside { retry: at } | State::Syncing { until: at, .. } => at,
            State::Synced { .. } => None,
        }
    }

    /// Returns true if the sync has timed out, and must finish with what is known.
    pub fn tick(&mut self, requests: &mut Requests, cx: &Context) -> bool {
        if self.deadline().is_none_or(|at| cx.now < at) {
            return false;
        }
        match self.state {
            State::Syncing { asked_who: false, .. } => requests.push(Request::WhoChannel),
            _ => self.request(requests, cx),
        }
        self.is_syncing()
    }

    fn retry_later(&mut self, now: Instant) -> Duration {
        let wait = self.rejoin.next_wait();
        self.state = State::Outside { retry: Some(now + wait) };
        wait
    }
}
