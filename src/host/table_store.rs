//! Where one table's saves go: to the store, or without one to memory.

use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::game_log;
use crate::puzzles::{Fingerprint, Seen};
use crate::store::{Changes, Corrupt, Loaded, Store, StoreError, TableKey};
use crate::table::{HostInput, Save, SaveAction, SavedGame, Settings, Table, Visibility};

pub(super) struct TableStore {
    key: Arc<TableKey>,
    backend: Backend,
    /// Why the stored game is not the one being played. It stays where it is, for a later release
    /// to try, until the next save needs its place.
    set_aside: Option<String>,
    has_notice: bool,
    failing: bool,
    pub visibility: Visibility,
}

enum Backend {
    Store(Store),
    Memory { game: Option<SavedGame>, seen: Seen },
}

impl TableStore {
    pub fn new(key: Arc<TableKey>, store: Option<Store>) -> Self {
        let backend =
            store.map_or(Backend::Memory { game: None, seen: Seen::new() }, Backend::Store);
        Self {
            key,
            backend,
            set_aside: None,
            has_notice: false,
            failing: false,
            visibility: Visibility::Unknown,
        }
    }

    pub async fn load(&self) -> Result<Loaded, StoreError> {
        match &self.backend {
            Backend::Store(store) => store.reader().await?.load(&self.key).await,
            Backend::Memory { game, .. } => {
                Ok(Loaded { game: game.clone().map(Ok), channel_state: None })
            }
        }
    }

    /// The table as it was saved, or else an empty one.
    pub fn resume(
        &mut self,
        saved: Option<Result<SavedGame, Corrupt>>,
        settings: &Arc<Settings>,
        seed: u64,
    ) -> Table {
        let restore = |saved: Result<SavedGame, Corrupt>| {
            let saved = saved.map_err(|garbled| garbled.to_string())?;
            catch_unwind(AssertUnwindSafe(|| Table::restore(settings.clone(), seed, &saved)))
                .map_err(|_| "reading it caused a panic".to_owned())?
                .map_err(|error| error.to_string())
        };
        match saved.filter(|_| self.set_aside.is_none()).map(restore) {
            Some(Ok(table)) => return table,
            Some(Err(reason)) => self.set_aside(reason),
            None => {}
        }
        Table::new(settings.clone(), seed)
    }

    pub fn set_aside(&mut self, reason: String) {
        if self.set_aside.is_none() {
            tracing::error!(
                "{}: the saved game cannot be resumed ({reason}); it is kept in the database, and \
                 moves to games_set_aside when the channel next plays",
                self.key
            );
            self.set_aside = Some(reason);
            self.has_notice = true;
        }
    }

    pub fn is_failing(&self) -> bool {
        self.failing
    }

    /// True once for each game that was set aside.
    pub fn take_set_aside_notice(&mut self) -> bool {
        mem::take(&mut self.has_notice)
    }

    /// Each game records whether its channel was public throughout.
    pub async fn set_visibility(&mut self, visibility: Visibility) {
        self.visibility = visibility;
        if let (Backend::Store(store), Some(public)) = (&self.backend, visibility.is_public())
            && let Err(error) = store.save_visibility(&self.key, public).await
        {
            tracing::warn!("{}: cannot record whether its games are public: {error}", self.key);
        }
    }

    /// Returns the answer for the table.
    pub async fn save(&mut self, save: Save, settings: &Settings) -> HostInput {
        let Save { action, shown, mut history } = save;
        if !self.failing {
            history.iter().for_each(|history| game_log::log(&self.key, history));
        }
        if !settings.stats {
            history.clear();
        }
        let shown = shown.into_iter().map(|puzzle| (Fingerprint::of(&puzzle), puzzle));
        let outcome = match &mut self.backend {
            Backend::Store(store) => {
                let shown = shown.map(|(Fingerprint(print), puzzle)| (print, puzzle)).collect();
                let changes = Changes {
                    set_aside: self.set_aside.clone(),
                    action,
                    shown,
                    history,
                    public: self.visibility.is_public(),
                };
                store.save(&self.key, changes).await
            }
            Backend::Memory { game, seen } => {
                *game = match action {
                    SaveAction::Whole(whole) => Some(whole),
                    SaveAction::State(state) => game.take().map(|game| SavedGame { state, ..game }),
                    SaveAction::Nothing => None,
                };
                let last = seen.values().max().copied().unwrap_or(0);
                seen.extend(shown.map(|(print, _)| print).zip(last + 1..));
                Ok(Vec::new())
            }
        };
        // The table tries again and again, so only a change is worth a line in the log.
        match (&outcome, mem::replace(&mut self.failing, outcome.is_err())) {
            (Err(error), false) => {
                tracing::error!("{}: paused until it can save: {error}", self.key)
            }
            (Ok(_), true) => tracing::info!("{}: saving works again", self.key),
            _ => {}
        }
        let Ok(milestones) = outcome else { return HostInput::SaveFailed };
        self.set_aside = None;
        HostInput::Saved(milestones)
    }

    /// Read afresh for each deal: an old channel's history is bigger than its game.
    pub async fn seen(&self) -> Seen {
        match &self.backend {
            Backend::Memory { seen, .. } => seen.clone(),
            Backend::Store(store) => {
                match async { store.reader().await?.shown(&self.key).await }.await {
                    Ok(shown) => {
                        shown.into_iter().map(|(print, at)| (Fingerprint(print), at)).collect()
                    }
                    Err(error) => {
                        tracing::warn!("{}: puzzles may repeat: {error}", self.key);
                        Seen::new()
                    }
                }
            }
        }
    }
}
