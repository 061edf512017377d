//! Which of a channel's modes are the bot's own, and which must be set or unset.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::irc::flood::TokenBucket;
use crate::table::Identity;

/// How long a server has to confirm a change.
const CONFIRM_TIMEOUT: Duration = Duration::from_secs(10);
/// After this many tries, the bot stops fighting whatever undoes a change.
const MAX_TRIES: u8 = 3;
/// How long after a netsplit a server may still restore a voice.
const SPLIT_TIMEOUT: Duration = Duration::from_secs(60 * 60);
/// Someone who keeps leaving and rejoining is voiced this many times, and then once in an interval.
const VOICE_BURST: u32 = 3;
const VOICE_INTERVAL: Duration = Duration::from_secs(15);

/// In the order in which they are unset. They are set in the opposite order, so that players
/// have voice whenever the channel is +m.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OwnedMode {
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

/// Invariant: the bot owns a mode only if it found it unset, and unsets only what it owns.
#[derive(Debug, Default)]
pub struct OwnedModes {
    owned: BTreeSet<OwnedMode>,
    /// Owned voices whose holders a netsplit took, and may bring back voiced; with their timeouts.
    split_voices: BTreeMap<OwnedMode, Instant>,
    wanted: BTreeSet<OwnedMode>,
    tries: BTreeMap<OwnedMode, u8>,
    /// Changes that were sent and not yet seen, with their timeouts.
    unconfirmed: BTreeMap<OwnedMode, Instant>,
    /// The server has answered the unconfirmed changes with an error.
    is_refused: bool,
    /// How often the holder of each voice has left with it lately.
    lost_voices: BTreeMap<OwnedMode, TokenBucket>,
    /// Voices that have been lost too often, each with when it may be given again.
    voice_cooldowns: BTreeMap<OwnedMode, Instant>,
    to_unset: Vec<OwnedMode>,
    to_set: Vec<OwnedMode>,
}

impl OwnedModes {
    pub fn restore(owned: BTreeSet<OwnedMode>) -> Self {
        Self { owned, ..Self::default() }
    }

    pub fn modes(&self) -> &BTreeSet<OwnedMode> {
        &self.owned
    }

    /// Those who hold a voice that the bot gave.
    pub fn voices(&self) -> impl Iterator<Item = &Identity> {
        self.owned.iter().filter_map(|mode| match mode {
            OwnedMode::Voice(identity) => Some(identity),
            OwnedMode::Moderated | OwnedMode::NickLock(_) => None,
        })
    }

    pub fn to_set(&self) -> &[OwnedMode] {
        &self.to_set
    }

    pub fn to_unset(&self) -> &[OwnedMode] {
        &self.to_unset
    }

    pub fn wants(&self, mode: &OwnedMode) -> bool {
        self.wanted.contains(mode)
    }

    /// Whether no change is waiting to be sent or confirmed.
    pub fn is_settled(&self) -> bool {
        self.to_unset.is_empty() && self.to_set.is_empty() && self.unconfirmed.is_empty()
    }

    /// Whether any mode is wanted or owned.
    pub fn is_in_use(&self) -> bool {
        !self.wanted.is_empty() || !self.owned.is_empty()
    }

    /// Whether a mode of the bot's is set and no longer wanted.
    pub fn has_leftovers(&self) -> bool {
        self.owned.difference(&self.wanted).any(|mode| !self.split_voices.contains_key(mode))
    }

    pub fn is_trying(&self, mode: &OwnedMode) -> bool {
        self.to_set.contains(mode) || (self.unconfirmed.contains_key(mode) && !self.is_refused)
    }

    /// Compares each mode that is wanted or owned with the channel:
    ///
    /// | Wanted | Owned | Set | Then |
    /// |---|---|---|---|
    /// | yes | either | no | own it, and set it |
    /// | yes | no | yes | leave it: it is somebody else's, and stays after the game |
    /// | no | yes | yes | unset it, and own it until the server confirms |
    /// | no | yes | no | disown it, unless a change is unconfirmed or a netsplit may restore it |
    ///
    /// No change is made without ops, while the last one to that mode is unconfirmed, or after
    /// [`MAX_TRIES`] for the same wanted modes.
    pub fn reconcile(
        &mut self,
        wanted: BTreeSet<OwnedMode>,
        is_set: impl Fn(&OwnedMode) -> bool,
        has_ops: bool,
        now: Instant,
    ) {
        self.unconfirmed.retain(|_, until| now < *until);
        self.split_voices.retain(|_, until| now < *until);
        self.voice_cooldowns.retain(|_, until| now < *until);
        self.lost_voices.retain(|_, losses| !losses.is_full(now));
        if wanted != self.wanted || !has_ops {
            self.tries.clear();
        }
        self.wanted = wanted;
        let may_try = |mode: &&OwnedMode| {
            has_ops
                && !self.unconfirmed.contains_key(mode)
                && self.tries.get(mode).is_none_or(|&tries| tries < MAX_TRIES)
        };
        let unwanted = self.owned.difference(&self.wanted);
        self.to_unset = unwanted.filter(may_try).filter(|mode| is_set(mode)).cloned().collect();
        let missing = self
            .wanted
            .iter()
            .rev()
            .filter(|mode| !is_set(mode) && !self.voice_cooldowns.contains_key(mode));
        self.to_set = missing.filter(may_try).cloned().collect();
        self.owned.retain(|mode| {
            is_set(mode)
                || self.unconfirmed.contains_key(mode)
                || self.split_voices.contains_key(mode)
        });
        self.owned.extend(self.to_set.iter().cloned());
    }

    pub fn sent(&mut self, mode: OwnedMode, now: Instant) {
        *self.tries.entry(mode.clone()).or_default() += 1;
        self.unconfirmed.insert(mode, now + CONFIRM_TIMEOUT);
        self.is_refused = false;
    }

    pub fn has_unconfirmed(&self) -> bool {
        !self.unconfirmed.is_empty()
    }

    /// The server has refused some of the last change. The rest may still be confirmed.
    pub fn refused(&mut self) {
        self.is_refused = true;
        self.tries.extend(self.unconfirmed.keys().map(|mode| (mode.clone(), MAX_TRIES)));
    }

    /// The bot's rank has changed, so what failed before may work now.
    pub fn forget_tries(&mut self) {
        self.tries.clear();
        if std::mem::take(&mut self.is_refused) {
            self.unconfirmed.clear();
        }
    }

    /// A mode that somebody else sets becomes theirs, unless a server is undoing a netsplit.
    pub fn observe(&mut self, mode: &OwnedMode, on: bool, by: Setter) {
        self.unconfirmed.remove(mode);
        let is_restored = self.split_voices.remove(mode).is_some() && by == Setter::Server;
        if on && by != Setter::Bot && !is_restored {
            self.owned.remove(mode);
        }
    }

    /// Someone has left, and any voice with them. If they `may_return` voiced, it stays owned.
    pub fn holder_left(&mut self, holder: Identity, may_return: bool, now: Instant) {
        let voice = OwnedMode::Voice(holder);
        self.unconfirmed.remove(&voice);
        if !self.owned.contains(&voice) {
            return;
        }
        let losses = self.lost_voices.entry(voice.clone()).or_default();
        if !losses.try_spend(VOICE_INTERVAL, VOICE_BURST, now) {
            self.voice_cooldowns.entry(voice.clone()).or_insert(now + VOICE_INTERVAL);
        }
        if may_return {
            self.split_voices.insert(voice, now + SPLIT_TIMEOUT);
        }
    }

    /// The bot is out of the channel. What it owns, it still owns.
    pub fn suspend(&mut self) {
        *self = Self::restore(std::mem::take(&mut self.owned));
    }

    pub fn deadline(&self) -> Option<Instant> {
        [&self.unconfirmed, &self.split_voices, &self.voice_cooldowns]
            .into_iter()
            .flat_map(BTreeMap::values)
            .copied()
            .min()
    }
}
