//! Follows each speech until it has been delivered, and keeps watchers in step with the channel.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Receipt, Scene, Settings, Speech, Visibility};
use crate::text::{Line, Text};

/// While speeches are held back, only so many of the latest notes are kept.
const MAX_NOTES: usize = 8;

/// A speech before it is sent, and what watchers will see once it is delivered.
pub(super) struct Draft {
    pub text: Text,
    pub scene: Scene,
}

/// Nothing is queued while disconnected, and speeches are delivered in order.
#[derive(Debug)]
pub(super) struct Outbox {
    is_connected: bool,
    visibility: Visibility,
    /// Sentences for the next speech. Unlike events, they are not saved.
    notes: Vec<Line>,
    pending: VecDeque<PendingSpeech>,
    last_receipt: Receipt,
    shown: Arc<Scene>,
}

#[derive(Debug)]
struct PendingSpeech {
    receipt: Receipt,
    /// A speech with no lines is never sent. It is delivered with whatever went before it.
    is_silent: bool,
    scene: Scene,
}

impl Outbox {
    pub fn new(settings: &Settings) -> Self {
        Self {
            is_connected: false,
            visibility: Visibility::default(),
            notes: Vec::new(),
            pending: VecDeque::new(),
            last_receipt: Receipt::default(),
            shown: Arc::new(Scene::empty(settings)),
        }
    }

    pub fn is_connected(&self) -> bool {
        self.is_connected
    }

    pub fn connect(&mut self) {
        self.is_connected = true;
    }

    pub fn disconnect(&mut self) {
        self.is_connected = false;
        self.pending.clear();
        self.notes.clear();
    }

    pub fn note(&mut self, sentence: Line) {
        if self.is_connected {
            self.notes.push(sentence);
            self.notes.drain(..self.notes.len().saturating_sub(MAX_NOTES));
        }
    }

    pub fn take_notes(&mut self) -> Vec<Line> {
        std::mem::take(&mut self.notes)
    }

    /// The receipt that the next speech will have, if there is room for one.
    pub fn next_receipt(&self) -> Option<Receipt> {
        let has_room = self.is_connected && self.pending.len() < Speech::MAX_UNDELIVERED;
        has_room.then_some(Receipt(self.last_receipt.0 + 1))
    }

    /// Returns what the front end must say, if anything.
    pub fn push(&mut self, Draft { text, scene }: Draft) -> Option<Speech> {
        self.last_receipt.0 += 1;
        let (receipt, is_silent) = (self.last_receipt, text.lines.is_empty());
        self.pending.push_back(PendingSpeech { receipt, is_silent, scene });
        (!is_silent).then_some(Speech {
            receipt,
            lines: text.lines,
            brief: text.brief,
            expires: None,
        })
    }

    /// The next speech that is delivered, given that all up to `receipt` are.
    pub fn pop_delivered(&mut self, receipt: Receipt) -> Option<(Receipt, Scene)> {
        let speech = self.pending.pop_front_if(|next| next.is_silent || next.receipt <= receipt)?;
        Some((speech.receipt, speech.scene))
    }

    pub fn shown(&self) -> &Scene {
        &self.shown
    }

    /// What watchers will see once every speech is delivered.
    pub fn latest_scene(&self) -> &Scene {
        self.pending.back().map_or(&self.shown, |speech| &speech.scene)
    }

    pub fn set_visibility(&mut self, visibility: Visibility) {
        self.visibility = visibility;
    }

    pub fn is_listed(&self, settings: &Settings) -> bool {
        self.visibility == Visibility::Public || settings.list_if_secret
    }

    pub fn show(&mut self, scene: Scene, settings: &Settings) -> Arc<Scene> {
        let theme = Arc::clone(&settings.theme);
        self.shown = Arc::new(Scene { theme, listed: self.is_listed(settings), ..scene });
        Arc::clone(&self.shown)
    }
}
