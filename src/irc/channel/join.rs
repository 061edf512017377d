//! The state machine that joins a channel, learns who is there, and rejoins after a kick.

use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};
use smart_default::SmartDefault;
use tracing::{info, warn};

use super::context::Context;
use super::requests::{Request, Requests};
use crate::irc::backoff::Backoff;

const REJOIN: Backoff = Backoff::new(Duration::from_secs(2), Duration::from_secs(5 * 60));
/// How long a server has to answer a JOIN, or a question about the channel.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);
/// The same for a question, when no saved player depends on the answer and a late one will do.
const IDLE_ANSWER_TIMEOUT: Duration = Duration::from_secs(3);
/// After a stay this long, the wait before rejoining starts again from its shortest.
const STABLE_STAY: Duration = Duration::from_secs(60);
/// History comes soon after a join. Later, an old time means that a clock has been put back.
const REPLAY_WINDOW: Duration = Duration::from_secs(60);
/// The clocks of a network's servers may differ, but not by this much.
const MAX_CLOCK_SKEW: SignedDuration = SignedDuration::from_hours(24);

const ERR_LINKCHANNEL: u16 = 470;
const ERR_CHANNELISFULL: u16 = 471;
const ERR_INVITEONLYCHAN: u16 = 473;
const ERR_BANNEDFROMCHAN: u16 = 474;
pub const ERR_BADCHANNELKEY: u16 = 475;

/// Invariant: while the bot is outside, a JOIN is queued, a retry is set, or it is disconnected.
#[derive(Debug, SmartDefault)]
pub struct Join {
    #[default(State::Outside { retry: None })]
    state: State,
    /// The server's time at the bot's join.
    joined_at: Option<Timestamp>,
    /// Why the bot is outside, if it was refused or removed.
    problem: Option<String>,
    #[default(REJOIN)]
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
        asked_names: bool,
        asked_who: bool,
        /// The server has said that history follows, and will not mark it.
        replaying: bool,
    },
    Synced {
        since: Instant,
    },
}

impl Join {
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
            State::Syncing { until, asked_names, asked_who, .. } => {
                // A late list of names would be of no use.
                let is_idle = is_idle && *request != Request::Names;
                *until = Some(now + if is_idle { IDLE_ANSWER_TIMEOUT } else { ANSWER_TIMEOUT });
                *asked_names |= *request == Request::Names;
                *asked_who |= *request == Request::WhoChannel;
            }
            _ => {}
        }
    }

    pub fn refused(&mut self, numeric: u16, reason: &str, requests: &mut Requests, cx: &Context) {
        let (remedy, chanserv) = match numeric {
            ERR_LINKCHANNEL => {
                ("list that channel in `channels`, or lift what forwards the bot", None)
            }
            ERR_BADCHANNELKEY => ("set the channel's key in `keys`", None),
            ERR_BANNEDFROMCHAN => ("lift the ban", Some("UNBAN")),
            ERR_INVITEONLYCHAN | ERR_CHANNELISFULL => ("invite the bot", Some("INVITE")),
            _ => ("check `channels`, and whether the bot must be logged in", None),
        };
        self.retry_later(format!("cannot join ({reason}); {remedy}"), cx);
        if let Some(verb) = chanserv {
            requests.ask_chanserv(verb, cx);
        }
    }

    pub fn joined(&mut self, server_time: Option<&str>) {
        self.joined_at = server_time.and_then(|time| time.parse().ok());
        self.problem = None;
        self.state =
            State::Syncing { until: None, asked_names: false, asked_who: false, replaying: false };
    }

    /// A bouncer answers MODE from memory, so that is asked only once NAMES is in.
    pub fn names_ended(&self, requests: &mut Requests) {
        if matches!(self.state, State::Syncing { asked_names: true, .. }) {
            requests.push(Request::Modes);
        }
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
        self.retry_later(format!("the bot was removed ({reason})"), cx);
    }

    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    pub fn history_announced(&mut self) {
        if let State::Syncing { replaying, .. } = &mut self.state {
            *replaying = true;
        }
    }

    /// Whether a message with this `time` tag was said before the bot joined. A replay comes before
    /// the sync ends, so after it a time that is only a little early is another server's clock.
    pub fn is_history(&self, time: Option<&str>, now: Instant) -> bool {
        let margin = match self.state {
            State::Syncing { replaying: true, .. } => return true,
            State::Synced { since } if since + REPLAY_WINDOW <= now => return false,
            State::Synced { .. } => MAX_CLOCK_SKEW,
            State::Syncing { .. } | State::Outside { .. } => SignedDuration::ZERO,
        };
        let times = self.joined_at.zip(time.and_then(|time| time.parse().ok()));
        times.is_some_and(|(joined, said)| joined.duration_since(said) > margin)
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

    fn retry_later(&mut self, problem: String, cx: &Context) {
        let wait = self.rejoin.next_wait();
        warn!("{}: {problem}. Trying again in {wait:?}", cx.name);
        self.problem = Some(problem);
        self.state = State::Outside { retry: Some(cx.now + wait) };
    }
}
