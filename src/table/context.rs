//! What an activity or a command can reach while one input is handled.

use std::time::{Duration, Instant};

use super::outbox::Outbox;
use super::save_state::SaveState;
use super::timer_scale::TimerScale;
use super::{Asker, Effect, Output, Priority, Reply, Scene, Settings};
use crate::text::{Line, Theme};

pub(super) struct Context<'a> {
    pub settings: &'a Settings,
    pub theme: &'a Theme,
    pub now: Instant,
    pub outbox: &'a mut Outbox,
    pub saves: &'a mut SaveState,
    effects: Vec<Effect>,
}

/// Why nothing can be played at a table just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outage {
    Disconnected,
    Storage,
}

impl<'a> Context<'a> {
    pub fn new(
        settings: &'a Settings,
        now: Instant,
        outbox: &'a mut Outbox,
        saves: &'a mut SaveState,
    ) -> Self {
        Self { settings, theme: &settings.theme, now, outbox, saves, effects: Vec::new() }
    }

    pub fn into_effects(self) -> Vec<Effect> {
        self.effects
    }

    pub fn emit(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn tell(&mut self, output: Output) {
        self.emit(Effect::Tell(output));
    }

    /// Adds a sentence to the next speech.
    pub fn note(&mut self, sentence: Line) {
        self.outbox.note(sentence);
    }

    pub fn reply(&mut self, to: Asker, priority: Priority, mut lines: Vec<Line>) {
        lines.retain(|line| !line.is_empty());
        if !lines.is_empty() {
            let lines = self.settings.look.apply(lines);
            self.tell(Output::Reply(Reply { to, priority, lines }));
        }
    }

    pub fn show(&mut self, scene: Scene) {
        let scene = self.outbox.show(scene, self.settings);
        self.emit(Effect::Show(scene));
    }

    pub fn is_saving_failing(&self) -> bool {
        self.saves.retry_at().is_some()
    }

    pub fn outage(&self) -> Option<Outage> {
        let disconnected = (!self.outbox.is_connected()).then_some(Outage::Disconnected);
        disconnected.or(self.is_saving_failing().then_some(Outage::Storage))
    }

    /// How long a wait of the config really is. A game uses the scale that it began with.
    pub fn real(&self, nominal: Duration) -> Duration {
        TimerScale(self.settings.timer_scale).real(nominal)
    }
}
