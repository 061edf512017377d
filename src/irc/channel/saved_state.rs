//! What a channel needs to know after a restart, its stored format, and saving it.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize, de};
use serde_json::{Value, json};
use tracing::warn;

use super::context::Context;
use super::owned_modes::OwnedMode;
use crate::irc::action::Action;
use crate::irc::user_info::UserInfo;
use crate::table::Identity;

const RETRY_INTERVAL: Duration = Duration::from_secs(5);

/// Version 1 lacks `public`. To change the stored shape, raise this and add a snapshot in `src/irc/tests`.
const VERSION: u64 = 2;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedChannelState {
    /// What the bot has set, or is about to.
    pub modes: BTreeSet<OwnedMode>,
    /// How people look now, where that has changed since they got their identity.
    #[serde(rename = "traces")]
    pub users: BTreeMap<Identity, UserInfo>,
    /// Whether watchers could see the channel when the bot was last in it.
    pub public: bool,
}

impl SavedChannelState {
    /// Text without a version is version 1.
    pub fn from_json(text: &str) -> serde_json::Result<Self> {
        let json: Value = serde_json::from_str(text)?;
        if json.get("version").map_or(Ok(1), u64::deserialize)? > VERSION {
            return Err(de::Error::custom("a newer release wrote it"));
        }
        serde_json::from_value(json)
    }

    /// `None` if there is nothing to save.
    fn to_json(&self) -> Option<String> {
        let mut json = json!(self);
        json["version"] = VERSION.into();
        (*self != Self::default()).then(|| json.to_string())
    }
}

/// Invariant: one save is under way at a time, and `on_disk` is what the last one committed.
#[derive(Debug, Default)]
pub struct StateSaver {
    pub on_disk: SavedChannelState,
    saving: Option<SavedChannelState>,
    /// Present after a failure.
    pub retry_at: Option<Instant>,
    is_failing: bool,
}

impl StateSaver {
    pub fn new(on_disk: SavedChannelState) -> Self {
        Self { on_disk, ..Self::default() }
    }

    /// Does nothing while busy, so call it again after [`Self::saved`] and at `retry_at`.
    pub fn save(&mut self, state: SavedChannelState, cx: &mut Context) {
        self.retry_at.take_if(|at| *at <= cx.now);
        if !self.is_saving() && self.retry_at.is_none() && state != self.on_disk {
            cx.actions.push_back(Action::SaveState(cx.table, state.to_json()));
            self.saving = Some(state);
        }
    }

    pub fn saved(&mut self, outcome: Result<(), String>, cx: &Context) {
        // It is tried again and again, so only the first failure is worth a line in the log.
        if let (Err(error), false) = (&outcome, self.is_failing) {
            warn!("{}: cannot keep the channel's state: {error}", cx.name);
        }
        self.is_failing = outcome.is_err();
        match self.saving.take() {
            Some(state) if outcome.is_ok() => self.on_disk = state,
            _ => self.retry_at = Some(cx.now + RETRY_INTERVAL),
        }
    }

    pub fn is_saving(&self) -> bool {
        self.saving.is_some()
    }

    /// Whether a restart would know of these modes, with or without the save that is under way.
    pub fn covers(&self, modes: &[OwnedMode]) -> bool {
        let covers = |state: &SavedChannelState| modes.iter().all(|it| state.modes.contains(it));
        covers(&self.on_disk) && self.saving.as_ref().is_none_or(covers)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One for each version, oldest first. A released snapshot is never edited.
    const SNAPSHOTS: [&str; VERSION as usize] = [
        include_str!("../tests/saved_state_v1.json"),
        include_str!("../tests/saved_state_v2.json"),
    ];

    /// Has every field and variant: a new one does not compile until it is added here.
    fn sample() -> SavedChannelState {
        let ann = UserInfo::new("ann", Some("u@ann.example"), Some("Ann")).identity(0);
        let bob = UserInfo::new("bob", None, None).identity(1);
        let modes = std::iter::successors(Some(OwnedMode::Moderated), |mode| match mode {
            OwnedMode::Moderated => Some(OwnedMode::NickLock('N')),
            OwnedMode::NickLock(_) => Some(OwnedMode::Voice(ann.clone())),
            OwnedMode::Voice(who) => (*who == ann).then(|| OwnedMode::Voice(bob.clone())),
        });
        let users = [
            (ann.clone(), UserInfo::new("away", Some("u@cloak"), Some("Ann"))),
            (bob.clone(), UserInfo::new("robert", None, None)),
        ];
        SavedChannelState { modes: modes.collect(), users: users.into(), public: true }
    }

    #[test]
    fn the_stored_shape_changes_only_with_the_version() {
        let json = |text: &str| serde_json::from_str::<Value>(text).unwrap();
        let mut pinned = json(SNAPSHOTS[VERSION as usize - 1]);
        pinned["version"] = VERSION.into();
        assert_eq!(json(&sample().to_json().unwrap()), pinned, "raise VERSION");
    }

    #[test]
    fn every_version_is_read_whole() {
        let read = SNAPSHOTS.map(|snapshot| SavedChannelState::from_json(snapshot).unwrap());
        assert_eq!(read, [SavedChannelState { public: false, ..sample() }, sample()]);
    }

    #[test]
    fn a_newer_version_is_not_guessed_at() {
        assert!(SavedChannelState::from_json(r#"{"version": 99, "modes": []}"#).is_err());
    }
}
