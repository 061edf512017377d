//! The bot's nick: a fallback while its own is taken, and regaining its own.

use std::time::{Duration, Instant};

use smart_default::SmartDefault;
use tracing::{info, warn};

use super::UrgentQueue;
use crate::irc::backoff::Backoff;
use crate::irc::error::ConnectError;
use crate::irc::wire::{CaseMapping, Command, strip_formatting};

const MAX_FALLBACKS: u32 = 6;
/// The holder's QUIT is seen only if they share a channel with the bot, so the bot also polls.
const RETRY: Backoff = Backoff::new(Duration::from_secs(5), Duration::from_secs(60));
/// Long enough for services to remove whoever has the nick.
const GHOST_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Debug, SmartDefault)]
pub struct Nick {
    wanted: String,
    current: String,
    /// The last nick that the bot asked to register with.
    asked: String,
    /// The server chose the nick itself, so the bot asks for its own only once more.
    is_imposed: bool,
    fallbacks: u32,
    #[default(Regain::Needless)]
    regain: Regain,
    #[default(RETRY)]
    retry: Backoff,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Regain {
    Needless,
    At(Instant),
    Due,
}

impl Nick {
    pub fn new(nick: &str) -> Self {
        Self { wanted: nick.into(), current: nick.into(), asked: nick.into(), ..Self::default() }
    }

    pub fn current(&self) -> &str {
        &self.current
    }

    pub fn is_due(&self) -> bool {
        self.regain == Regain::Due
    }

    /// Asks for the wanted nick again.
    pub fn claim(&mut self, now: Instant) -> Command {
        self.regain = match self.is_imposed {
            true => Regain::Needless,
            false => Regain::At(now + self.retry.next_wait()),
        };
        Command::NICK(self.wanted.clone())
    }

    /// The next nick to register with. After the first, they fit the shortest limit, 9.
    pub(super) fn fall_back(&mut self, reason: &str) -> Result<Command, ConnectError> {
        let reason = strip_formatting(reason);
        self.fallbacks += 1;
        let nick = match self.fallbacks {
            1 => {
                warn!(
                    "the nick {} was refused ({reason}); using another until it is free",
                    self.wanted
                );
                format!("{}_", self.wanted)
            }
            ..=MAX_FALLBACKS => format!("{:.7}_{}", self.wanted, self.fallbacks),
            _ => {
                return Err(ConnectError::Transient(format!(
                    "the server refused every nick ({reason}); set another `nick`"
                )));
            }
        };
        self.asked.clone_from(&nick);
        Ok(Command::NICK(nick))
    }

    /// A server may cut a nick short or force the account's name, and a bouncer keeps its own.
    pub(super) fn welcomed(&mut self, nick: &str, case: CaseMapping, now: Instant) {
        self.set(nick, case, now);
        if !case.same(nick, &self.asked) && !case.same(nick, &self.wanted) {
            warn!(
                "the server gave the bot the nick {nick}, not {}; set `nick` to one that it allows",
                self.wanted
            );
            self.is_imposed = true;
        }
    }

    /// The server will never allow the wanted nick.
    pub(super) fn give_up(&mut self) {
        self.regain = Regain::Needless;
    }

    pub(super) fn set(&mut self, nick: &str, case: CaseMapping, now: Instant) {
        let is_wanted = case.same(nick, &self.wanted);
        if is_wanted && self.regain != Regain::Needless {
            info!("regained the nick {nick}");
        }
        nick.clone_into(&mut self.current);
        self.regain =
            if is_wanted { Regain::Needless } else { Regain::At(now + self.retry.next_wait()) };
    }

    /// Somebody else has stopped using `nick`.
    pub(super) fn released(&mut self, nick: &str, case: CaseMapping, now: Instant) {
        if self.regain != Regain::Needless && case.same(nick, &self.wanted) {
            self.regain = Regain::At(now);
        }
    }

    pub(super) fn ghost(&mut self, nickserv: String, urgent: &mut UrgentQueue, now: Instant) {
        if self.regain != Regain::Needless && !self.is_imposed {
            urgent.push(Command::PRIVMSG(nickserv, format!("GHOST {}", self.wanted)));
            self.regain = Regain::At(now + GHOST_TIMEOUT);
        }
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        match self.regain {
            Regain::At(at) => Some(at),
            Regain::Needless | Regain::Due => None,
        }
    }

    pub(super) fn tick(&mut self, now: Instant) {
        if self.deadline().is_some_and(|at| at <= now) {
            self.regain = Regain::Due;
        }
    }
}
