//! SQLite: saved games, results and stats.
//!
//! The bot holds a [`Store`]: one connection that writes and one that reads, so that no question
//! ever stands in the way of a move. An admin's commands use an [`AdminDb`].

mod archive;
mod error;
mod file;
mod names;
mod results;
mod rows;
mod saves;
mod schema;
mod stats;
#[cfg(test)]
mod tests;
mod writer;

use std::path::Path;
use std::sync::Arc;

use sqlx::{Connection, SqliteConnection};
use tokio::sync::{MappedMutexGuard, Mutex, MutexGuard};

pub use archive::{AdminDb, Erased};
pub use error::StoreError;
pub use names::kind_word;
pub use rows::{FinishedGame, GameFilter, Share, Standing, TableKey};
pub use saves::{Commit, Corrupt, Loaded};

use crate::table::{Milestone, Query};
use error::Problem;
use file::DatabaseFile;
use writer::{Change, Writer};

/// The bot's hold on its database.
#[derive(Clone, Debug)]
pub struct Store(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    file: DatabaseFile,
    writer: Writer,
    /// `None` once the store is closed.
    reader: Mutex<Option<SqliteConnection>>,
    /// Questions about stats queue here first, so a game's own reads wait behind one at most.
    questions: Mutex<()>,
}

impl Store {
    /// Locks the file against other bots, and creates it or backs it up and upgrades it.
    pub async fn open(path: &Path) -> Result<Self, StoreError> {
        let opened = async {
            let file = DatabaseFile::find_or_create(path)?;
            let (claim, mut db) = schema::prepare(&file, &schema::MIGRATIONS).await?;
            let set_aside = saves::count_set_aside(&mut db).await?;
            if set_aside > 0 {
                tracing::warn!(set_aside, "games_set_aside holds games that could not be resumed");
            }
            let reader = Mutex::new(Some(file.reader().await?));
            let writer = Writer::start(db, claim);
            Ok(Self(Arc::new(Shared { file, writer, reader, questions: Mutex::new(()) })))
        };
        opened.await.map_err(|problem: Problem| problem.at(path))
    }

    /// Commits what is waiting, and lets go of the file.
    pub async fn close(&self) {
        // The writer goes last, since only it can fold the log into the file.
        if let Some(reader) = self.0.reader.lock().await.take() {
            let _ = reader.close().await;
        }
        self.0.writer.close().await;
    }

    /// Returns once all of it is on the disk. Repeating a commit pays nobody again.
    pub async fn commit(
        &self,
        table: Arc<TableKey>,
        commit: Commit,
    ) -> Result<Vec<Milestone>, StoreError> {
        self.located(self.0.writer.write(table, Change::Commit(commit)).await)
    }

    pub async fn save_channel_state(
        &self,
        table: Arc<TableKey>,
        memo: Option<String>,
    ) -> Result<(), StoreError> {
        self.located(self.0.writer.write(table, Change::Memo(memo)).await).map(drop)
    }

    pub async fn load(&self, table: &TableKey) -> Result<Loaded, StoreError> {
        self.located(saves::load(&mut *self.reader().await?, table).await)
    }

    /// The fingerprint of each puzzle that a table has shown, and a number that is higher the
    /// later it was last shown.
    pub async fn shown(&self, table: &TableKey) -> Result<Vec<(u64, u64)>, StoreError> {
        self.located(saves::shown(&mut *self.reader().await?, table).await)
    }

    /// The players that a query asks for, best first.
    pub async fn look_up(&self, network: &str, query: &Query) -> Result<Vec<Standing>, StoreError> {
        let _turn = self.0.questions.lock().await;
        let db = &mut *self.reader().await?;
        self.located(match query {
            Query::Record(record) => stats::of_record(db, network, record).await,
            Query::Name(name) => stats::named(db, Some(network), name).await,
            &Query::Top { by, period, count } => stats::top(db, network, by, period, count).await,
        })
    }

    /// The last games of these tables and no others, newest first.
    pub async fn recent(
        &self,
        tables: &[TableKey],
        count: usize,
    ) -> Result<Vec<FinishedGame>, StoreError> {
        let _turn = self.0.questions.lock().await;
        self.located(stats::recent(&mut *self.reader().await?, tables, count).await)
    }

    async fn reader(&self) -> Result<MappedMutexGuard<'_, SqliteConnection>, StoreError> {
        let reader = MutexGuard::try_map(self.0.reader.lock().await, Option::as_mut);
        self.located(reader.map_err(|_| Problem::Closed))
    }

    fn located<T>(&self, outcome: Result<T, impl Into<Problem>>) -> Result<T, StoreError> {
        outcome.map_err(|problem| problem.into().at(self.0.file.path()))
    }
}
