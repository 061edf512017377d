//! What a channel needs to know after a restart, and how much of it is safely on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::ledger::Mode;
use crate::irc::trace::Trace;
use crate::table::Identity;

const RETRY: Duration = Duration::from_secs(5);

/// Later releases read this, so fields may be added but not changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memo {
    /// What the bot has set, or is about to.
    pub modes: BTreeSet<Mode>,
    /// How people look now, where that has changed since they got their identity.
    pub traces: BTreeMap<Identity, Trace>,
}

impl Memo {
    pub fn text(&self) -> Option<String> {
        serde_json::to_string(self).ok().filter(|_| *self != Self::default())
    }
}

#[derive(Debug)]
pub struct MemoKeeper {
    kept: Memo,
    state: State,
}

#[derive(Debug)]
enum State {
    Idle,
    Writing(Memo),
    Failed { retry: Instant },
}

impl MemoKeeper {
    pub fn new(kept: Memo) -> Self {
        Self { kept, state: State::Idle }
    }

    /// The memo to write now, if any. One is written at a time.
    pub fn update(&mut self, memo: Memo, now: Instant) -> Option<&Memo> {
        self.tick(now);
        if !matches!(self.state, State::Idle) || memo == self.kept {
            return None;
        }
        self.state = State::Writing(memo);
        self.writing()
    }

    pub fn written(&mut self, committed: bool, now: Instant) {
        match std::mem::replace(&mut self.state, State::Idle) {
            State::Writing(memo) if committed => self.kept = memo,
            _ => self.state = State::Failed { retry: now + RETRY },
        }
    }

    pub fn writing(&self) -> Option<&Memo> {
        match &self.state {
            State::Writing(memo) => Some(memo),
            State::Idle | State::Failed { .. } => None,
        }
    }

    /// Whether a restart would know of these modes, whenever it came.
    pub fn covers(&self, modes: &[Mode]) -> bool {
        let covers = |memo: &Memo| modes.iter().all(|mode| memo.modes.contains(mode));
        covers(&self.kept) && self.writing().is_none_or(covers)
    }

    pub fn deadline(&self) -> Option<Instant> {
        match self.state {
            State::Failed { retry } => Some(retry),
            State::Idle | State::Writing(_) => None,
        }
    }

    fn tick(&mut self, now: Instant) {
        if self.deadline().is_some_and(|retry| retry <= now) {
            self.state = State::Idle;
        }
    }
}
