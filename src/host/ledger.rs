//! Where one table's saves go: to the store, or without one to memory.

use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use crate::puzzles::{Fingerprint, Seen};
use crate::store::{Commit, Corrupt, Loaded, Store, StoreError, TableKey};
use crate::table::{Input, Save, SaveAction, SavedGame, Settings, Table};

pub(super) struct Ledger {
    key: Arc<TableKey>,
    shelf: Shelf,
    /// Why the stored game is not the one being played. It stays where it is, for a later release
    /// to try, until the next save needs its place.
    set_aside: Option<String>,
    loss_is_news: bool,
    failing: bool,
}

enum Shelf {
    Store(Store),
    Memory { game: Option<SavedGame>, seen: Seen },
}

impl Ledger {
    pub fn new(key: Arc<TableKey>, store: Option<Store>) -> Self {
        let shelf = store.map_or(Shelf::Memory { game: None, seen: Seen::new() }, Shelf::Store);
        Self { key, shelf, set_aside: None, loss_is_news: false, failing: false }
    }

    pub async fn load(&self) -> Result<Loaded, StoreError> {
        match &self.shelf {
            Shelf::Store(store) => store.load(&self.key).await,
            Shelf::Memory { game, .. } => Ok(Loaded { game: game.clone().map(Ok), memo: None }),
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
            self.loss_is_news = true;
        }
    }

    /// True once for each game that was set aside.
    pub fn take_news_of_loss(&mut self) -> bool {
        mem::take(&mut self.loss_is_news)
    }

    /// Gives the table's answer.
    pub async fn save(&mut self, Save { action, shown, result }: Save) -> Input {
        let shown = shown.iter().map(|(_, puzzle)| Fingerprint::of(puzzle));
        let outcome = match &mut self.shelf {
            Shelf::Store(store) => {
                let shown = shown.map(|Fingerprint(print)| print).collect();
                let commit = Commit { set_aside: self.set_aside.clone(), action, shown, result };
                store.commit(self.key.clone(), commit).await
            }
            Shelf::Memory { game, seen } => {
                *game = match action {
                    SaveAction::Whole(whole) => Some(whole),
                    SaveAction::State(state) => game.take().map(|game| SavedGame { state, ..game }),
                    SaveAction::Nothing => None,
                };
                let last = seen.values().max().copied().unwrap_or(0);
                seen.extend(shown.zip(last + 1..));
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
        let Ok(milestones) = outcome else { return Input::SaveFailed };
        self.set_aside = None;
        Input::Saved(milestones)
    }

    /// Read afresh for each deal: an old channel's history is bigger than its game.
    pub async fn seen(&self) -> Seen {
        match &self.shelf {
            Shelf::Memory { seen, .. } => seen.clone(),
            Shelf::Store(store) => match store.shown(&self.key).await {
                Ok(shown) => {
                    shown.into_iter().map(|(print, at)| (Fingerprint(print), at)).collect()
                }
                Err(error) => {
                    tracing::warn!("{}: puzzles may repeat: {error}", self.key);
                    Seen::new()
                }
            },
        }
    }
}
