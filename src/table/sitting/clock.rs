//! The clock of one prompt. It starts when the prompt has been delivered, not when it was asked.

use std::time::{Duration, Instant};

use crate::game::{Move, PromptId, Seat};
use crate::table::{Countdown, Receipt};

#[derive(Debug)]
pub(super) struct Clock {
    pub prompt: PromptId,
    length: Duration,
    /// How long before the end to warn, until that is done.
    warning: Option<Duration>,
    run: Run,
    pub computers: Computers,
}

#[derive(Clone, Copy, Debug)]
enum Run {
    Awaiting(Receipt),
    Until(Instant),
}

/// Where the computer players stand on this prompt.
#[derive(Debug, PartialEq)]
pub(super) enum Computers {
    NotAsked,
    /// The clock does not run out meanwhile, so a slow machine costs a computer nothing.
    Thinking {
        serial: u64,
        since: Instant,
    },
    Decided {
        at: Instant,
        seat: Seat,
        play: Move,
    },
    Quiet,
}

pub(super) enum Due {
    Warning(Duration),
    Move(Seat, Move),
    Expiry,
}

impl Clock {
    pub fn new(prompt: PromptId, length: Duration, warning: Option<Duration>, on: Receipt) -> Self {
        Self {
            prompt,
            length,
            warning: warning.filter(|warning| !warning.is_zero() && *warning < length),
            run: Run::Awaiting(on),
            computers: Computers::NotAsked,
        }
    }

    pub fn note_delivery(&mut self, delivered: Receipt, now: Instant) {
        if matches!(self.run, Run::Awaiting(receipt) if receipt <= delivered) {
            self.run = Run::Until(now + self.length);
        }
    }

    pub fn countdown(&self) -> Option<Countdown> {
        match self.run {
            Run::Awaiting(_) => None,
            Run::Until(ends) => Some(Countdown { ends, length: self.length }),
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        let ends = self.countdown()?.ends;
        match self.computers {
            Computers::Thinking { .. } => None,
            Computers::Decided { at, .. } => Some(at.min(ends)),
            Computers::NotAsked | Computers::Quiet => Some(ends - self.warning.unwrap_or_default()),
        }
    }

    pub fn take_due(&mut self, now: Instant) -> Option<Due> {
        self.deadline().filter(|&deadline| deadline <= now)?;
        let ends = self.countdown()?.ends;
        Some(match std::mem::replace(&mut self.computers, Computers::Quiet) {
            Computers::Decided { at, seat, play } if at <= ends => Due::Move(seat, play),
            _ => self.warning.take().filter(|_| now < ends).map_or(Due::Expiry, Due::Warning),
        })
    }
}
