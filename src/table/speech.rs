//! Saying what happened, and following each speech until it has been delivered.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use super::draft::Draft;
use super::sitting::{Session, Sitting};
use super::{Asker, Effect, Output, Receipt, Reply, Scene, Settings, Speech, Table, Visibility};
use crate::game::PromptId;
use crate::text::Line;

/// While speeches are held back, only so many of the latest notes are kept.
const MAX_NOTES: usize = 8;

#[derive(Debug)]
pub(super) struct Outbox {
    /// News from outside a game.
    notes: Vec<Line>,
    undelivered: VecDeque<Flight>,
    last_receipt: Receipt,
    /// What watchers see.
    shown: Arc<Scene>,
}

/// A speech on its way, and what follows from its arrival.
#[derive(Debug)]
struct Flight {
    receipt: Receipt,
    /// How many of the game's unsaid events it tells.
    events: usize,
    scene: Scene,
}

impl Outbox {
    pub fn new(settings: &Settings) -> Self {
        Self {
            notes: Vec::new(),
            undelivered: VecDeque::new(),
            last_receipt: Receipt::default(),
            shown: Arc::new(Scene::empty(settings)),
        }
    }

    /// The game that the speeches on their way told of is gone.
    pub fn forget_events(&mut self) {
        self.undelivered.iter_mut().for_each(|flight| flight.events = 0);
    }

    fn latest_scene(&self) -> &Scene {
        self.undelivered.back().map_or(&self.shown, |flight| &flight.scene)
    }
}

impl Table {
    /// Adds a sentence to the next speech.
    pub(super) fn note(&mut self, sentence: Line) {
        self.outbox.notes.push(sentence);
    }

    pub(super) fn reply(&mut self, to: Asker, involved: bool, mut lines: Vec<Line>) {
        lines.retain(|line| !line.is_empty());
        if !lines.is_empty() {
            let lines = self.settings.look.apply(lines);
            self.effects.push(Effect::Tell(Output::Reply(Reply { to, involved, lines })));
        }
    }

    pub(super) fn speak(&mut self, now: Instant) {
        let notes = &mut self.outbox.notes;
        notes.extend(self.sitting.session_mut().into_iter().flat_map(|s| s.notes.drain(..)));
        notes.drain(..notes.len().saturating_sub(if self.connected { MAX_NOTES } else { 0 }));
        if !self.connected || self.outbox.undelivered.len() >= Speech::MAX_UNDELIVERED {
            return;
        }
        let notes = std::mem::take(&mut self.outbox.notes);
        let unasked = self.sitting.session().and_then(Session::unasked_prompt);
        let draft = match &mut self.sitting {
            Sitting::Game(session) => {
                Draft::of_game(session, notes, &self.settings, self.outbox.latest_scene())
            }
            _ if notes.is_empty() => None,
            sitting => Some(Draft::between_games(sitting, notes, &self.settings)),
        };
        let Some(Draft { lines, events, scene }) = draft else { return };

        // A draft with no lines is delivered with whatever went before it.
        let arrived = lines.is_empty() && self.outbox.undelivered.is_empty();
        self.outbox.last_receipt.0 += u64::from(!lines.is_empty());
        let receipt = self.outbox.last_receipt;
        if let (Some(session), Some(prompt)) = (self.sitting.session_mut(), unasked) {
            session.wind_clock(&prompt, receipt, &self.settings);
        }
        self.outbox.undelivered.push_back(Flight { receipt, events, scene });
        if !lines.is_empty() {
            self.effects.push(Effect::Tell(Output::Say(Speech { receipt, lines })));
        } else if arrived {
            self.note_delivery(receipt, now);
        }
    }

    pub(super) fn note_delivery(&mut self, receipt: Receipt, now: Instant) {
        while let Some(flight) = self.outbox.undelivered.pop_front_if(|f| f.receipt <= receipt) {
            let mut scene = flight.scene;
            if let Some(session) = self.sitting.session_mut() {
                session.state.unsaid.drain(..flight.events);
                session.handed_over -= flight.events;
                session.note_delivery(flight.receipt, now);
                let current = session.game.prompt().map(|prompt| prompt.id);
                scene.countdown = session.countdown().filter(|_| prompt_of(&scene) == current);
            }
            self.show(scene);
        }
        let said = |session: &Session| session.is_over() && session.state.unsaid.is_empty();
        if self.sitting.session().is_some_and(said) {
            self.retire_game(now);
        }
    }

    pub(super) fn forget_speeches(&mut self) {
        self.outbox.undelivered.clear();
        if self.sitting.running().is_some() {
            let prompt = self.settings.theme.paused_unheard();
            let shown = Scene::clone(&self.outbox.shown);
            self.show(Scene { prompt, paused: true, countdown: None, ..shown });
        }
    }

    pub(super) fn show_again(&mut self) {
        self.show(Scene::clone(&self.outbox.shown));
    }

    pub(super) fn is_listed(&self) -> bool {
        self.visibility == Visibility::Public || self.settings.list_if_secret
    }

    fn show(&mut self, scene: Scene) {
        let theme = Arc::clone(&self.settings.theme);
        self.outbox.shown = Arc::new(Scene { theme, listed: self.is_listed(), ..scene });
        self.effects.push(Effect::Show(Arc::clone(&self.outbox.shown)));
    }
}

fn prompt_of(scene: &Scene) -> Option<PromptId> {
    Some(scene.view.as_ref()?.prompt.as_ref()?.id)
}
