//! What an activity or a command can reach while one input is handled.

use std::time::{Duration, Instant};

use super::evidence::Evidence;
use super::outbox::Outbox;
use super::save_state::SaveState;
use super::screen::Screen;
use super::timer_scale::TimerScale;
use super::{Asker, Effect, Lines, Load, Output, Priority, Reply, Scene, Settings};
use crate::text::{Line, Theme};

/// The parts of a table that serve every activity.
#[derive(Debug)]
pub(super) struct Services {
    pub saves: SaveState,
    pub outbox: Outbox,
    pub evidence: Evidence,
    pub screen: Screen,
}

pub(super) struct Context<'a> {
    pub settings: &'a Settings,
    pub theme: &'a Theme,
    pub now: Instant,
    pub saves: &'a mut SaveState,
    pub outbox: &'a mut Outbox,
    pub evidence: &'a mut Evidence,
    pub screen: &'a mut Screen,
    pub effects: Vec<Effect>,
}

/// Why nothing can be played at a table just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(super) enum Outage {
    #[strum(to_string = "the bot cannot be heard")]
    Disconnected,
    #[strum(to_string = "it cannot be saved")]
    Storage,
}

impl Outage {
    pub fn notice(self, theme: &Theme) -> Line {
        match self {
            Self::Disconnected => theme.paused_unheard(),
            Self::Storage => theme.paused_for_storage(),
        }
    }
}

impl<'a> Context<'a> {
    pub fn new(settings: &'a Settings, services: &'a mut Services, now: Instant) -> Self {
        let (Services { saves, outbox, evidence, screen }, theme) = (services, &settings.theme);
        Self { settings, theme, now, saves, outbox, evidence, screen, effects: Vec::new() }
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

    pub fn reply(&mut self, to: Asker, priority: Priority, lines: Vec<Line>) {
        self.send_reply(Reply::new(to, priority, lines));
    }

    pub fn send_reply(&mut self, mut reply: Reply) {
        reply.lines.retain(|line| !line.is_empty());
        if !reply.lines.is_empty() {
            let lines = self.settings.look.apply(reply.lines);
            self.tell(Output::Reply(Reply { lines, ..reply }));
        }
    }

    pub fn ask_for_monthly_news(&mut self) {
        self.emit(Effect::Playing { is_listed: self.screen.is_listed(self.settings) });
    }

    /// Whether a timeout may take effect: all that was typed before its deadline has been read.
    /// If that is not known yet, it asks, and the activity is ticked again on the answer.
    pub fn confirm_timeout(&mut self, deadline: Instant) -> bool {
        let is_known = self.evidence.covers(deadline);
        if !is_known && let Some(probe) = self.evidence.ask(deadline, self.now) {
            self.tell(Output::Confirm(probe));
        }
        is_known
    }

    /// What watchers will see once every speech is delivered.
    pub fn latest_scene(&self) -> &Scene {
        self.outbox.last_scene().unwrap_or(self.screen.scene())
    }

    /// What watchers last saw, paused. The activity's own scene may hold a move that is not saved.
    pub fn paused_scene(&self, outage: Outage) -> Scene {
        let (pause, prompt) = (Some(outage.notice(self.theme)), Line::default());
        Scene { pause, prompt, countdown: None, ..self.latest_scene().clone() }
    }

    pub fn is_saving_failing(&self) -> bool {
        self.saves.retry_at().is_some()
    }

    pub fn outage(&self) -> Option<Outage> {
        let disconnected = (!self.outbox.is_connected()).then_some(Outage::Disconnected);
        disconnected.or(self.is_saving_failing().then_some(Outage::Storage))
    }

    pub fn are_lines_scarce(&self) -> bool {
        self.settings.lines == Lines::Few || self.outbox.load >= Load::Heavy
    }

    /// How long a wait of the config really is. A game uses the scale that it began with.
    pub fn real(&self, nominal: Duration) -> Duration {
        TimerScale(self.settings.timer_scale).real(nominal)
    }
}
