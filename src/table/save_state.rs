//! What the store lacks of a table, and when to try a failed save again.

use std::time::{Duration, Instant};

use super::records::{Entry, History, Mode};
use super::{GameId, Save, SaveAction};
use crate::game::Puzzle;

/// About storage, not play, so `timer_scale` leaves it alone.
const RETRY_DELAY: Duration = Duration::from_secs(1);

/// What is added here is in every save from then on, until one of them succeeds.
#[derive(Debug, Default)]
pub(super) struct SaveState {
    status: Status,
    /// Whether the stored setup is the present activity's.
    pub has_setup: bool,
    shown: Vec<Puzzle>,
    history: Vec<History>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Status {
    #[default]
    Saved,
    Changed,
    Failing {
        retry: Instant,
    },
}

impl SaveState {
    pub fn changed(&mut self) {
        if self.status == Status::Saved {
            self.status = Status::Changed;
        }
    }

    pub fn add_shown(&mut self, puzzle: Puzzle) {
        self.shown.push(puzzle);
        self.changed();
    }

    pub fn add_history(&mut self, game: GameId, mode: Mode, entry: Entry) {
        match self.history.last_mut().filter(|history| history.game == game) {
            Some(history) if history.entries.last() == Some(&entry) => {}
            Some(history) => history.entries.push(entry),
            None => self.history.push(History { game, mode, entries: vec![entry] }),
        }
        self.changed();
    }

    pub fn is_saved(&self) -> bool {
        self.status == Status::Saved
    }

    /// Present while saving fails.
    pub fn retry_at(&self) -> Option<Instant> {
        match self.status {
            Status::Failing { retry } => Some(retry),
            Status::Saved | Status::Changed => None,
        }
    }

    pub fn is_due(&self, now: Instant) -> bool {
        self.status == Status::Changed || self.retry_at().is_some_and(|retry| retry <= now)
    }

    pub fn save(&self, action: SaveAction) -> Save {
        Save { action, shown: self.shown.clone(), history: self.history.clone() }
    }

    pub fn succeeded(&mut self) {
        *self = Self { has_setup: true, ..Self::default() };
    }

    pub fn failed(&mut self, now: Instant) {
        self.status = Status::Failing { retry: now + RETRY_DELAY };
    }
}
