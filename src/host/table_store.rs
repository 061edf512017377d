//! Where one table's saves go: to the store, or without one to memory.

use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::game_log;
use crate::puzzles::{Fingerprint, Seen};
use crate::store::{Changes, Corrupt, Loaded, Store, StoreError, TableKey};
use crate::table::{HostInput, Save, SaveAction, SavedGame, Settings, Table, Visibility};

#[derive(Default)]
pub(super) struct TableStore {
    key: Arc<TableKey>,
    store: Option<Store>,
    /// These two stand in for a missing store.
    game: Option<SavedGame>,
    seen: Seen,
    /// Why the stored game is not the one being played. It stays where it is, for a later release
    /// to try, until the next save needs its place.
    set_aside: Option<String>,
    /// The channel has yet to be told of that.
    pub has_notice: bool,
    pub is_failing: bool,
    pub visibility: Visibility,
}

impl TableStore {
    pub fn new(key: Arc<TableKey>, store: Option<Store>) -> Self {
        Self { key, store, ..Self::default() }
    }

    pub async fn load(&self) -> Result<Loaded, StoreError> {
        match &self.store {
            Some(store) => store.reader().await?.load(&self.key).await,
            None => Ok(Loaded { game: self.game.clone().map(Ok), channel_state: None }),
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

    /// Each game records whether its channel was public throughout.
    pub async fn set_visibility(&mut self, visibility: Visibility) {
        self.visibility = visibility;
        if let (Some(store), Some(public)) = (&self.store, visibility.is_public())
            && let Err(error) = store.save_visibility(&self.key, public).await
        {
            tracing::warn!("{}: cannot record whether its games are public: {error}", self.key);
        }
    }

    /// Returns the answer for the table.
    pub async fn save(&mut self, save: Save, settings: &Settings) -> HostInput {
        let Save { action, shown, mut history } = save;
        if !self.is_failing {
            history.iter().for_each(|history| game_log::log(&self.key, history));
        }
        if !settings.stats {
            history.clear();
        }
        let shown = shown.into_iter().map(|puzzle| (Fingerprint::of(&puzzle), puzzle));
        let outcome = match &self.store {
            Some(store) => {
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
            None => {
                self.game = match action {
                    SaveAction::Whole(whole) => Some(whole),
                    SaveAction::State(state) => {
                        self.game.take().map(|game| SavedGame { state, ..game })
                    }
                    SaveAction::Nothing => None,
                };
                let last = self.seen.values().max().copied().unwrap_or(0);
                self.seen.extend(shown.map(|(print, _)| print).zip(last + 1..));
                Ok(Vec::new())
            }
        };
        // The table tries again and again, so only a change is worth a line in the log.
        match (&outcome, mem::replace(&mut self.is_failing, outcome.is_err())) {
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
    pub async fn seen(&self) -> Result<Seen, StoreError> {
        let Some(store) = &self.store else { return Ok(self.seen.clone()) };
        let shown = store.reader().await?.shown(&self.key).await?;
        Ok(shown.into_iter().map(|(print, at)| (Fingerprint(print), at)).collect())
    }
}
