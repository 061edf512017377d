//! What a channel needs to know after a restart, its stored format, and saving it.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize, de};
use serde_json::Value;
use tracing::error;

use super::context::Context;
use super::owned_modes::OwnedMode;
use crate::irc::action::Action;
use crate::irc::user_info::UserInfo;
use crate::table::Identity;

const RETRY_INTERVAL: Duration = Duration::from_secs(5);

/// Each turns one version's JSON into the next one's, starting from version 1. To change the
/// stored shape, add a step here and a snapshot in `src/irc/tests`.
const UPGRADES: &[fn(&mut Value)] = &[add_public];
const VERSION: usize = UPGRADES.len() + 1;

fn add_public(state: &mut Value) {
    if let Some(fields) = state.as_object_mut() {
        fields.insert("public".into(), false.into());
    }
}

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

#[derive(Serialize)]
struct Versioned<'a> {
    version: usize,
    #[serde(flatten)]
    state: &'a SavedChannelState,
}

impl SavedChannelState {
    /// Text without a version is version 1.
    pub fn from_json(text: &str) -> serde_json::Result<Self> {
        let mut json: Value = serde_json::from_str(text)?;
        let version = json.get("version").map_or(Ok(1), usize::deserialize)?;
        let upgrades = UPGRADES.get(version.saturating_sub(1)..);
        for upgrade in upgrades.ok_or_else(|| de::Error::custom("a newer release wrote it"))? {
            upgrade(&mut json);
        }
        serde_json::from_value(json)
    }

    /// `None` if there is nothing to save.
    fn to_json(&self) -> serde_json::Result<Option<String>> {
        let versioned = Versioned { version: VERSION, state: self };
        (*self != Self::default()).then(|| serde_json::to_string(&versioned)).transpose()
    }
}

/// Invariant: one save is under way at a time, and `on_disk` is what the last one committed.
#[derive(Debug)]
pub struct StateSaver {
    on_disk: SavedChannelState,
    progress: Progress,
}

#[derive(Debug)]
enum Progress {
    Idle,
    Saving(SavedChannelState),
    Failed { retry: Instant },
}

impl StateSaver {
    pub fn new(on_disk: SavedChannelState) -> Self {
        Self { on_disk, progress: Progress::Idle }
    }

    /// Does nothing while busy, so call it again after [`Self::saved`] and at the deadline.
    pub fn save(&mut self, state: SavedChannelState, cx: &mut Context) {
        if self.deadline().is_some_and(|retry| retry <= cx.now) {
            self.progress = Progress::Idle;
        }
        if !matches!(self.progress, Progress::Idle) || state == self.on_disk {
            return;
        }
        match state.to_json() {
            Ok(json) => {
                cx.actions.push_back(Action::SaveState(cx.table, json));
                self.progress = Progress::Saving(state);
            }
            Err(error) => {
                error!("{}: cannot encode the channel's state: {error}", cx.name);
                self.saved(false, cx.now);
            }
        }
    }

    pub fn saved(&mut self, committed: bool, now: Instant) {
        match std::mem::replace(&mut self.progress, Progress::Idle) {
            Progress::Saving(state) if committed => self.on_disk = state,
            _ => self.progress = Progress::Failed { retry: now + RETRY_INTERVAL },
        }
    }

    pub fn on_disk(&self) -> &SavedChannelState {
        &self.on_disk
    }

    pub fn is_saving(&self) -> bool {
        matches!(self.progress, Progress::Saving(_))
    }

    /// Whether a restart would know of these modes, with or without the save that is under way.
    pub fn covers(&self, modes: &[OwnedMode]) -> bool {
        let covers = |state: &SavedChannelState| modes.iter().all(|it| state.modes.contains(it));
        covers(&self.on_disk) && !matches!(&self.progress, Progress::Saving(next) if !covers(next))
    }

    pub fn deadline(&self) -> Option<Instant> {
        match self.progress {
            Progress::Failed { retry } => Some(retry),
            Progress::Idle | Progress::Saving(_) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One for each version, oldest first. A released snapshot is never edited.
    const SNAPSHOTS: [&str; VERSION] = [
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
        let mut pinned = json(SNAPSHOTS[VERSION - 1]);
        pinned["version"] = VERSION.into();
        assert_eq!(json(&sample().to_json().unwrap().unwrap()), pinned, "add a step to UPGRADES");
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
