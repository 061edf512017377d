//! Follows each speech until it has been delivered.

use std::collections::VecDeque;
use std::time::Duration;

use super::{Lines, Load, Receipt, Scene, Settings, Speech};
use crate::text::{Line, Text};

/// While speeches are held back, only so many of the latest notes are kept.
const MAX_NOTES: usize = 8;

/// A speech before it is sent, and what watchers will see once it is delivered.
pub(super) struct Draft {
    pub text: Text,
    pub scene: Scene,
    /// These two are as for a [`Speech`].
    pub expires: Option<Duration>,
    pub needs_evidence: bool,
}

impl Draft {
    /// The scene is given the text's news, if there is any.
    pub fn new(text: Text, mut scene: Scene) -> Self {
        if !text.news.is_empty() {
            scene.news.clone_from(&text.news);
        }
        Self { text, scene, expires: None, needs_evidence: false }
    }
}

/// Nothing is queued while disconnected, and speeches are delivered in order.
#[derive(Debug, Default)]
pub(super) struct Outbox {
    is_connected: bool,
    pub load: Load,
    /// Sentences for the next speech. Unlike events, they are not saved.
    notes: Vec<Line>,
    pending: VecDeque<PendingSpeech>,
    last_receipt: Receipt,
}

#[derive(Debug)]
struct PendingSpeech {
    receipt: Receipt,
    /// A speech with no lines is never sent. It is delivered with whatever went before it.
    is_silent: bool,
    scene: Scene,
}

impl Outbox {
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
    pub fn push(&mut self, draft: Draft, settings: &Settings) -> Option<Speech> {
        let Draft { text, scene, expires, needs_evidence } = draft;
        let Text { lines, brief, .. } =
            if settings.lines == Lines::Few { text.in_one_line() } else { text };
        self.last_receipt.0 += 1;
        let (receipt, is_silent) = (self.last_receipt, lines.is_empty());
        self.pending.push_back(PendingSpeech { receipt, is_silent, scene });
        (!is_silent).then_some(Speech { receipt, lines, brief, expires, needs_evidence })
    }

    /// The next speech that is delivered, given that all up to `receipt` are.
    pub fn pop_delivered(&mut self, receipt: Receipt) -> Option<(Receipt, Scene)> {
        let speech = self.pending.pop_front_if(|next| next.is_silent || next.receipt <= receipt)?;
        Some((speech.receipt, speech.scene))
    }

    /// That of the last speech on its way.
    pub fn last_scene(&self) -> Option<&Scene> {
        self.pending.back().map(|speech| &speech.scene)
    }
}
