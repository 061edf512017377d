//! The clock of one prompt. It starts when the prompt has been delivered, not when it was asked.

use std::time::{Duration, Instant};

use crate::game::{Move, PromptId, Seat};
use crate::table::timer_scale::TimerScale;
use crate::table::{Countdown, CpuMove, Receipt};

#[derive(Debug)]
pub struct PromptClock {
    prompt: PromptId,
    length: Duration,
    /// How long before the end to warn, until that is done.
    warning: Option<Duration>,
    run: Run,
    computers: Computers,
}

#[derive(Clone, Copy, Debug)]
enum Run {
    Awaiting(Receipt),
    Until(Instant),
}

/// Where the computer players stand on this prompt.
#[derive(Debug, PartialEq)]
enum Computers {
    NotAsked,
    /// The clock does not run out meanwhile, so a slow machine costs a computer nothing.
    Thinking {
        step: u64,
        since: Instant,
    },
    Decided {
        at: Instant,
        seat: Seat,
        play: Move,
    },
    NoMove,
}

pub enum Due {
    Warning(Duration),
    Move(Seat, Move),
    Timeout,
}

impl PromptClock {
    pub fn new(prompt: PromptId, length: Duration, warning: Option<Duration>, on: Receipt) -> Self {
        Self {
            prompt,
            length,
            warning: warning.filter(|warning| !warning.is_zero() && *warning < length),
            run: Run::Awaiting(on),
            computers: Computers::NotAsked,
        }
    }

    pub fn prompt(&self) -> PromptId {
        self.prompt
    }

    pub fn delivered(&mut self, speech: Receipt, now: Instant) {
        if matches!(self.run, Run::Awaiting(receipt) if receipt <= speech) {
            self.run = Run::Until(now + self.length);
        }
    }

    /// Present once the prompt has been delivered.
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
            Computers::NotAsked | Computers::NoMove => {
                Some(ends - self.warning.unwrap_or_default())
            }
        }
    }

    pub fn take_due(&mut self, now: Instant) -> Option<Due> {
        self.deadline().filter(|&deadline| deadline <= now)?;
        let ends = self.countdown()?.ends;
        Some(match std::mem::replace(&mut self.computers, Computers::NoMove) {
            Computers::Decided { at, seat, play } if at <= ends => Due::Move(seat, play),
            _ => self.warning.take().filter(|_| now < ends).map_or(Due::Timeout, Due::Warning),
        })
    }

    /// Like people, computers wait to be shown the prompt.
    pub fn should_ask_computers(&self) -> bool {
        self.computers == Computers::NotAsked && self.countdown().is_some()
    }

    /// Notes the step that the computers were asked about, or that none of them can move.
    pub fn asked_computers(&mut self, step: Option<u64>, now: Instant) {
        self.computers =
            step.map_or(Computers::NoMove, |step| Computers::Thinking { step, since: now });
    }

    /// The game has changed, though its prompt has not.
    pub fn ask_computers_again(&mut self) {
        self.computers = Computers::NotAsked;
    }

    /// An answer about an earlier step is ignored.
    pub fn cpu_moved(&mut self, moved: CpuMove, scale: TimerScale) {
        if let Computers::Thinking { step, since } = self.computers
            && step == moved.step
        {
            self.computers =
                moved.decision.map_or(Computers::NoMove, |(seat, decision)| Computers::Decided {
                    at: since + scale.real(decision.after),
                    seat,
                    play: decision.play,
                });
        }
    }
}
