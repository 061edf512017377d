//! What is saved beside a table's activity, because it outlasts one.

use serde::{Deserialize, Serialize};

use super::announcement::Announcement;
use super::lobby::LastGame;
use super::night::Night;
use super::open::Run;
use super::unsaid::Unsaid;
use super::{Identity, Person};

/// Enough to fill the largest lobby.
const MAX_WAITING: usize = 12;
/// While a channel cannot be reached, later news from other tables is dropped.
const MAX_ANNOUNCEMENTS: usize = 32;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Carryover {
    pub announcements: Unsaid<Announcement>,
    /// Those who hold a seat in the next lobby, in order. Nobody is listed twice.
    waiting: Vec<Person>,
    pub last_game: Option<LastGame>,
    /// From one series of open puzzles, for the next.
    pub open_run: Option<Run>,
    /// What the next lobby is for, if one had to make way.
    pub put_off: Option<LastGame>,
    pub night: Option<Night>,
}

impl Carryover {
    pub fn is_empty(&self) -> bool {
        self.announcements.is_empty()
            && self.waiting.is_empty()
            && self.last_game.is_none()
            && self.open_run.is_none()
            && self.night.is_none()
    }

    pub fn has_room_for_news(&self) -> bool {
        self.announcements.len() < MAX_ANNOUNCEMENTS
    }

    pub fn waiting(&self) -> &[Person] {
        &self.waiting
    }

    /// Returns false if the list is full, or has them already.
    pub fn hold_seat(&mut self, person: &Person) -> bool {
        let is_new =
            self.waiting.len() < MAX_WAITING && !self.waiting.iter().any(|it| it.is(person));
        self.waiting.extend(is_new.then(|| person.clone()));
        is_new
    }

    /// Returns whether anybody lost their place.
    pub fn keep_waiting(&mut self, keep: impl Fn(&Identity) -> bool) -> bool {
        let before = self.waiting.len();
        self.waiting.retain(|person| keep(&person.identity));
        self.waiting.len() != before
    }

    /// Returns whether their name or record is news.
    pub fn see(&mut self, person: &Person) -> bool {
        let known = self.waiting.iter_mut().find(|it| it.identity == person.identity);
        known.filter(|known| **known != *person).map(|known| known.clone_from(person)).is_some()
    }

    pub fn take_waiting(&mut self, count: usize) -> Vec<Person> {
        self.waiting.drain(..count.min(self.waiting.len())).collect()
    }
}
