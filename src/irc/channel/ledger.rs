//! Which of a channel's modes are the bot's own, and what must change to give the floor.
//!
//! The bot owns a mode only if it found it unset, and undoes only what it owns.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::table::Identity;

/// How long a server has to confirm a change.
const PATIENCE: Duration = Duration::from_secs(10);
/// After this many tries, whoever keeps undoing a change has their way.
const MOST_TRIES: u8 = 3;
/// How long a split server may yet bring back a voice.
const SPLIT_MEMORY: Duration = Duration::from_secs(60 * 60);

/// In the order in which they are undone. They are set in the opposite order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Moderated,
    NickLock(char),
    Voice(Identity),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setter {
    Bot,
    Server,
    Person,
}

#[derive(Debug, Default)]
pub struct Ledger {
    owned: BTreeSet<Mode>,
    /// Owned voices whose holders are out of sight, and may come back with them.
    astray: BTreeMap<Mode, Instant>,
    wanted: BTreeSet<Mode>,
    tries: BTreeMap<Mode, u8>,
    unconfirmed: BTreeMap<Mode, Instant>,
    pub to_unset: Vec<Mode>,
    pub to_set: Vec<Mode>,
}

impl Ledger {
    pub fn owning(owned: BTreeSet<Mode>) -> Self {
        Self { owned, ..Self::default() }
    }

    pub fn owned(&self) -> &BTreeSet<Mode> {
        &self.owned
    }

    /// Whether no change is waiting to be sent or confirmed.
    pub fn is_settled(&self) -> bool {
        self.to_unset.is_empty() && self.to_set.is_empty() && self.unconfirmed.is_empty()
    }

    /// Whether any mode is wanted or owned.
    pub fn is_in_use(&self) -> bool {
        !self.wanted.is_empty() || !self.owned.is_empty()
    }

    /// Whether a mode of the bot's is in sight and no longer wanted.
    pub fn has_leftovers(&self) -> bool {
        self.owned.difference(&self.wanted).any(|mode| !self.astray.contains_key(mode))
    }

    pub fn is_trying(&self, mode: &Mode) -> bool {
        self.to_set.contains(mode) || self.unconfirmed.contains_key(mode)
    }

    /// Works out what to set and unset, and owns what is to be set.
    pub fn reconcile(
        &mut self,
        wanted: BTreeSet<Mode>,
        is_set: impl Fn(&Mode) -> bool,
        has_ops: bool,
        now: Instant,
    ) {
        self.expire(now);
        if wanted != self.wanted || !has_ops {
            self.tries.clear();
        }
        self.wanted = wanted;
        let may_try = |mode: &&Mode| {
            has_ops
                && !self.unconfirmed.contains_key(mode)
                && self.tries.get(mode).is_none_or(|&tries| tries < MOST_TRIES)
        };
        let unwanted = self.owned.difference(&self.wanted);
        self.to_unset = unwanted.filter(may_try).filter(|mode| is_set(mode)).cloned().collect();
        self.to_set = self
            .wanted
            .iter()
            .rev()
            .filter(may_try)
            .filter(|mode| !is_set(mode))
            .cloned()
            .collect();
        self.owned.retain(|mode| {
            is_set(mode) || self.unconfirmed.contains_key(mode) || self.astray.contains_key(mode)
        });
        self.owned.extend(self.to_set.iter().cloned());
    }

    pub fn sent(&mut self, mode: Mode, now: Instant) {
        *self.tries.entry(mode.clone()).or_default() += 1;
        self.unconfirmed.insert(mode, now + PATIENCE);
    }

    pub fn observe(&mut self, mode: &Mode, on: bool, by: Setter) {
        self.unconfirmed.remove(mode);
        let given_back = self.astray.remove(mode).is_some() && by == Setter::Server;
        if on && by != Setter::Bot && !given_back {
            self.owned.remove(mode);
        }
    }

    /// The holder of a voice has left, and the voice with them.
    pub fn lose(&mut self, voice: &Mode) {
        self.unconfirmed.remove(voice);
    }

    /// The holder of a voice is out of sight, perhaps behind a netsplit.
    pub fn mislay(&mut self, voice: Mode, now: Instant) {
        if self.owned.contains(&voice) {
            self.astray.insert(voice, now + SPLIT_MEMORY);
        }
    }

    /// The bot is out of the channel. What it owns, it still owns.
    pub fn suspend(&mut self) {
        *self = Self::owning(std::mem::take(&mut self.owned));
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.unconfirmed.values().chain(self.astray.values()).copied().min()
    }

    fn expire(&mut self, now: Instant) {
        self.unconfirmed.retain(|_, until| now < *until);
        self.astray.retain(|_, until| now < *until);
    }
}
