//! Time in a game: the prompt's clock, the bell, and the computers' turns.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Session;
use super::clock::{Clock, Computers, Due};
use crate::game::{Limit, MoveKind, Prompt, SeededRng};
use crate::table::{Countdown, Receipt, Settings, Thought, Verdict};

/// Rounding must not leave the bell a nanosecond short of due when its deadline comes.
const BELL_MARGIN: Duration = Duration::from_millis(1);

impl Session {
    /// Counts the time since the last input as played.
    pub fn count_time(&mut self, now: Instant) {
        let Some(counted) = self.counted.as_mut() else { return };
        let played = now.saturating_duration_since(std::mem::replace(counted, now));
        let events = self.game.elapse(self.state.pace.by_the_rules(played));
        if !events.is_empty() {
            self.record(events);
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        let bell = self.counted.zip(self.game.until_bell());
        let bell = bell.map(|(counted, left)| counted + self.state.pace.real(left) + BELL_MARGIN);
        let clock = self.clock.as_ref().and_then(Clock::deadline);
        [bell, clock, self.hold.deadline()].into_iter().flatten().min()
    }

    pub fn tick(&mut self, settings: &Settings, now: Instant) {
        self.tick_hold(now);
        match self.clock.as_mut().and_then(|clock| clock.take_due(now)) {
            Some(Due::Warning(left)) => {
                let seat = self.game.prompt().and_then(|prompt| prompt.seat).unwrap_or_default();
                self.notes.push(settings.theme.warning(self.narrator(settings).name(seat), left));
            }
            // A computer whose move is refused runs out of time, as a person would.
            Some(Due::Move(seat, play)) => _ = self.play(seat, play),
            Some(Due::Expiry) => self.expire(),
            None => {}
        }
    }

    fn expire(&mut self) {
        let events = self.game.expire();
        self.record(events);
    }

    /// Passes over a spin or an intermission that is set to take no time.
    pub fn skip_instant_waits(&mut self, settings: &Settings) {
        let is_instant = |prompt: Prompt| match prompt.limit {
            Limit::Spin => settings.spin_time.is_zero(),
            Limit::Short(time) | Limit::Strike(time) => time.is_zero(),
        };
        while self.pause().is_none() && self.game.prompt().is_some_and(is_instant) {
            self.expire();
        }
    }

    /// How long a prompt really waits.
    pub fn length(&self, limit: Limit, settings: &Settings) -> Duration {
        self.state.pace.real(match limit {
            Limit::Strike(time) if self.state.ballots.no_timer.carried => {
                time.max(self.game.setup().format.timers.relaxed.duration())
            }
            Limit::Strike(time) | Limit::Short(time) => time,
            Limit::Spin => {
                let variation = settings.spin_variation.min(settings.spin_time);
                let thousandths = SeededRng::new(self.state.whim).below(2001) as u32;
                (settings.spin_time - variation).saturating_add(variation / 1000 * thousandths)
            }
        })
    }

    /// The prompt, if it has yet to be put.
    pub fn unasked_prompt(&self) -> Option<Prompt> {
        self.game.prompt().filter(|_| self.clock.is_none() && self.pause().is_none())
    }

    /// Notes that a prompt was put in the speech with this receipt.
    pub fn wind_clock(&mut self, prompt: &Prompt, receipt: Receipt, settings: &Settings) {
        let warning = self.state.pace.real(self.game.setup().format.timers.warning.duration());
        let warning = matches!(prompt.limit, Limit::Strike(_)).then_some(warning);
        let length = self.length(prompt.limit, settings);
        self.clock = Some(Clock::new(prompt.id, length, warning, receipt));
    }

    pub fn note_delivery(&mut self, receipt: Receipt, now: Instant) {
        if let Some(clock) = &mut self.clock {
            clock.note_delivery(receipt, now);
        }
    }

    /// Present once the prompt has been delivered.
    pub fn countdown(&self) -> Option<Countdown> {
        self.clock.as_ref()?.countdown()
    }

    /// What the computers should think about. Like people, they wait to be shown the prompt.
    pub fn next_thought(&mut self, now: Instant) -> Option<Thought> {
        let clock = self.clock.as_mut().filter(|clock| clock.computers == Computers::NotAsked)?;
        clock.countdown()?;
        let may_move = |seat| {
            let mut kinds = MoveKind::ALL.into_iter().filter(|&k| k != MoveKind::AnswerBeforeCall);
            kinds.any(|kind| self.game.allows(seat, kind).is_ok())
        };
        let computers = self.state.roster.computer_seats();
        let thinkers: Vec<_> = computers.filter(|&(seat, _)| may_move(seat)).collect();
        if thinkers.is_empty() {
            clock.computers = Computers::Quiet;
            return None;
        }
        let serial = self.state.whim;
        clock.computers = Computers::Thinking { serial, since: now };
        Some(Thought {
            serial,
            view: Arc::clone(self.view()),
            thinkers,
            rng: SeededRng::new(serial),
        })
    }

    pub fn take_verdict(&mut self, verdict: Verdict) {
        if let Some(clock) = &mut self.clock
            && let Computers::Thinking { serial, since } = clock.computers
            && serial == verdict.serial
        {
            clock.computers = verdict.decision.map_or(Computers::Quiet, |(seat, decision)| {
                let at = since + self.state.pace.real(decision.after);
                Computers::Decided { at, seat, play: decision.play }
            });
        }
    }
}
