//! Times when the bot is in a channel but its lines do not arrive, and when to try again.

use std::time::{Duration, Instant};

use smart_default::SmartDefault;

use crate::irc::backoff::Backoff;

/// Long enough for the refusals of lines already sent to come in.
const COLOUR_WAIT: Duration = Duration::from_secs(2);
const REFUSED_WAIT: Duration = Duration::from_secs(60);
/// Solanum counts ten lines against a channel, and forgives one a second.
const THROTTLED_WAIT: Duration = Duration::from_secs(12);
/// Before the first ping, when lines keep going missing without a word.
const LOSS_WAIT: Backoff = Backoff::new(Duration::from_secs(1), Duration::from_secs(60));
const PING_INTERVAL: Backoff = Backoff::new(Duration::from_secs(4), Duration::from_secs(15));
/// A loss this long after the last outage began is a new matter, and is retried at once.
const LOSS_MEMORY: Duration = Duration::from_secs(90);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The server answered a line with an error.
    Refused,
    /// The server said that it dropped a line, because the channel is too busy.
    Throttled,
    /// A later line arrived, and an earlier one did not.
    Lost,
    /// Neither an echo nor the answer to a ping came in time.
    Silent,
}

/// Invariant: an outage ends only with the answer to a ping that was sent during it. By then every
/// earlier echo and refusal has been read, and cannot be taken for a new one.
#[derive(Debug, SmartDefault)]
pub struct Outages {
    current: Option<Outage>,
    /// Servers do not say in any common way that colour is why they refuse a line. So the first
    /// refusal turns it off, and a second turns it on again and waits for longer.
    no_colour: bool,
    #[default(LOSS_WAIT)]
    losses: Backoff,
    last_began: Option<Instant>,
}

#[derive(Debug)]
struct Outage {
    cause: Cause,
    explanation: String,
    /// When to ping next; `None` once that is due.
    ping_at: Option<Instant>,
    first_ping: Option<u64>,
    pings: Backoff,
}

impl Outages {
    pub fn cause(&self) -> Option<Cause> {
        self.current.as_ref().map(|outage| outage.cause)
    }

    pub fn explanation(&self) -> Option<&str> {
        self.current.as_ref().map(|outage| outage.explanation.as_str())
    }

    pub fn no_colour(&self) -> bool {
        self.no_colour
    }

    pub fn begin(&mut self, cause: Cause, explanation: String, now: Instant) {
        if self.last_began.replace(now).is_some_and(|at| at + LOSS_MEMORY <= now) {
            self.losses.reset();
        }
        self.no_colour ^= cause == Cause::Refused;
        let wait = match cause {
            Cause::Refused if self.no_colour => COLOUR_WAIT,
            Cause::Refused => REFUSED_WAIT,
            Cause::Throttled => THROTTLED_WAIT,
            Cause::Lost | Cause::Silent => self.losses.next_wait(),
        };
        let ping_at = Some(now + wait);
        self.current =
            Some(Outage { cause, explanation, ping_at, first_ping: None, pings: PING_INTERVAL });
    }

    /// Whatever made the server refuse lines may have changed.
    pub fn retry(&mut self) {
        self.no_colour = false;
        if let Some(outage) = self.current.as_mut().filter(|it| it.cause == Cause::Refused) {
            outage.ping_at = None;
        }
    }

    pub fn needs_ping(&self) -> bool {
        self.current.as_ref().is_some_and(|outage| outage.ping_at.is_none())
    }

    pub fn pinged(&mut self, id: u64, now: Instant) {
        if let Some(outage) = &mut self.current {
            outage.first_ping.get_or_insert(id);
            outage.ping_at = Some(now + outage.pings.next_wait());
        }
    }

    /// Returns whether this answer ends an outage.
    pub fn answered(&mut self, id: u64) -> bool {
        self.current.take_if(|outage| outage.first_ping.is_some_and(|first| first <= id)).is_some()
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.current.as_ref()?.ping_at
    }

    pub fn tick(&mut self, now: Instant) {
        if let Some(outage) = &mut self.current {
            outage.ping_at.take_if(|at| *at <= now);
        }
    }
}
