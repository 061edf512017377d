//! What a channel needs to know after a restart, and how much of it is safely on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::ledger::Mode;
use crate::irc::trace::Trace;
use crate::table::Identity;

const RETRY: Duration = Duration::from_secs(5);

/// Each turns one version's JSON into the next one's, starting from version 1. To change the
/// stored shape, add a step here and a snapshot in `src/irc/tests`.
const UPGRADES: &[fn(&mut Value)] = &[];
const VERSION: usize = UPGRADES.len() + 1;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memo {
    /// What the bot has set, or is about to.
    pub modes: BTreeSet<Mode>,
    /// How people look now, where that has changed since they got their identity.
    pub traces: BTreeMap<Identity, Trace>,
}

#[derive(Serialize)]
struct Versioned<'a> {
    version: usize,
    #[serde(flatten)]
    state: &'a Memo,
}

impl Memo {
    /// Text without a version is version 1. A newer version is read as far as it can be, since
    /// the alternative is to leave its modes set.
    pub fn from_json(text: &str) -> serde_json::Result<Self> {
        let mut json: Value = serde_json::from_str(text)?;
        let version = json.get("version").map_or(Ok(1), usize::deserialize)?;
        UPGRADES.iter().skip(version.saturating_sub(1)).for_each(|upgrade| upgrade(&mut json));
        serde_json::from_value(json)
    }

    /// `None` if there is nothing to save.
    pub fn to_json(&self) -> serde_json::Result<Option<String>> {
        let versioned = Versioned { version: VERSION, state: self };
        (*self != Self::default()).then(|| serde_json::to_string(&versioned)).transpose()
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

#[cfg(test)]
mod tests {
    use super::*;

    /// One for each version, oldest first. A released snapshot is never edited.
    const SNAPSHOTS: [&str; VERSION] = [include_str!("../tests/saved_state_v1.json")];

    /// Has every field and variant: a new one does not compile until it is added here.
    fn sample() -> Memo {
        let ann = Trace::new("ann", Some("u@ann.example"), Some("Ann")).identity(0);
        let bob = Trace::new("bob", None, None).identity(1);
        let modes = std::iter::successors(Some(Mode::Moderated), |mode| match mode {
            Mode::Moderated => Some(Mode::NickLock('N')),
            Mode::NickLock(_) => Some(Mode::Voice(ann.clone())),
            Mode::Voice(who) => (*who == ann).then(|| Mode::Voice(bob.clone())),
        });
        let traces = [
            (ann.clone(), Trace::new("away", Some("u@cloak"), Some("Ann"))),
            (bob.clone(), Trace::new("robert", None, None)),
        ];
        Memo { modes: modes.collect(), traces: traces.into() }
    }

    #[test]
    fn the_stored_shape_changes_only_with_the_version() {
        let json = |text: &str| serde_json::from_str::<Value>(text).unwrap();
        let mut pinned = json(SNAPSHOTS[VERSION - 1]);
        pinned["version"] = VERSION.into();
        assert_eq!(json(&sample().to_json().unwrap().unwrap()), pinned, "add a step to UPGRADES");
    }

    #[test]
    fn every_version_is_read_whole() {
        for snapshot in SNAPSHOTS {
            assert_eq!(Memo::from_json(snapshot).unwrap(), sample());
        }
    }

    #[test]
    fn a_newer_versions_modes_are_still_undone() {
        let newer = Memo::from_json(r#"{"version": 99, "modes": ["moderated"], "more": 1}"#);
        assert_eq!(newer.unwrap().modes, [Mode::Moderated].into());
    }
}
