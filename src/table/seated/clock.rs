//! The clock of one prompt. It starts when the prompt has been delivered, not when it was asked.

use std::time::{Duration, Instant};

use crate::game::{Move, PromptId, Seat};
use crate::table::timer_scale::TimerScale;
use crate::table::{Countdown, CpuMove, Receipt};

#[derive(Debug)]
pub struct PromptClock {
    prompt: PromptId,
    length: Duration,
    /// How many of the game's own timeouts it stands for.
    repeats: u32,
    warning: Warning,
    run: Run,
    shortened: Option<Countdown>,
    computers: Computers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Warning {
    /// So long before the end.
    Ahead(Duration),
    Due,
    None,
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

pub enum Due<'a> {
    Warning,
    Move(Seat, &'a Move),
    /// So many times over.
    Timeout(u32),
}

impl PromptClock {
    pub fn new(
        prompt: PromptId,
        length: Duration,
        repeats: u32,
        warning: Option<Duration>,
        on: Receipt,
    ) -> Self {
        let warning = warning.filter(|warning| !warning.is_zero() && *warning < length);
        Self {
            prompt,
            length: length * repeats,
            repeats,
            warning: warning.map_or(Warning::None, Warning::Ahead),
            run: Run::Awaiting(on),
            shortened: None,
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
            Run::Until(ends) => {
                let full = Countdown { ends, length: self.length };
                Some(self.shortened.filter(|short| short.ends < ends).unwrap_or(full))
            }
        }
    }

    /// Ends the prompt by `timeout` from now at the latest, or with `None` gives its full time back.
    /// Asking again does not move it.
    pub fn shorten(&mut self, timeout: Option<Duration>, now: Instant) {
        let timeout = timeout.filter(|_| matches!(self.run, Run::Until(_)));
        self.shortened = timeout
            .map(|length| self.shortened.unwrap_or(Countdown { ends: now + length, length }));
    }

    /// What comes next, and when.
    pub fn next(&self) -> Option<(Instant, Due<'_>)> {
        let ends = self.countdown()?.ends;
        match (&self.computers, self.warning, self.shortened) {
            (Computers::Thinking { .. }, ..) => None,
            (Computers::Decided { at, seat, play }, ..) if *at <= ends => {
                Some((*at, Due::Move(*seat, play)))
            }
            (Computers::NotAsked | Computers::NoMove, Warning::Ahead(by), None) => {
                Some((ends - by, Due::Warning))
            }
            _ => Some((ends, Due::Timeout(self.repeats))),
        }
    }

    pub fn warn(&mut self) {
        self.warning = Warning::Due;
    }

    /// The time left, once, if a warning is due and there is any.
    pub fn take_warning(&mut self, now: Instant) -> Option<Duration> {
        let ends = self.countdown().filter(|_| self.warning == Warning::Due)?.ends;
        self.warning = Warning::None;
        ends.checked_duration_since(now).filter(|left| !left.is_zero())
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
    pub fn cpu_moved(&mut self, moved: CpuMove, scale: TimerScale, speed: f64) {
        if let Computers::Thinking { step, since } = self.computers
            && step == moved.step
        {
            self.computers =
                moved.decision.map_or(Computers::NoMove, |(seat, decision)| Computers::Decided {
                    at: since + scale.real(decision.after.div_f64(speed)),
                    seat,
                    play: decision.play,
                });
        }
    }
}
