//! [`Store`]: the running bot's connections to its database.

mod queries;

use std::path::Path;
use std::sync::{Arc, PoisonError, Weak};
use std::time::Duration;

use jiff::tz::TimeZone;
use sqlx::{Connection, SqliteConnection};
use tokio::sync::{MappedMutexGuard, Mutex, MutexGuard};
use tokio::task::JoinSet;

use super::calendar::{self, Now};
use super::connection::WriteConnection;
use super::error::{Cause, StoreError};
use super::file::DatabaseFile;
use super::key::TableKey;
use super::saves::{self, Changes, Loaded};
use super::writer::{Write, Writer};
use super::{cleanup, schema};
use crate::table::records::{Day, Milestone};

const CLEANUP_INTERVAL: Duration = Duration::from_secs(60 * 60);

#[derive(Clone, Debug)]
pub struct StoreConfig {
    /// Where days, weeks and months turn.
    pub timezone: TimeZone,
    /// How long a game's log is kept after it ends.
    pub history_days: u32,
}

/// Clones share the connections.
#[derive(Clone, Debug)]
pub struct Store(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    file: DatabaseFile,
    writer: Writer,
    /// `None` once the store is closed.
    reader: Mutex<Option<SqliteConnection>>,
    /// Stats queries and requests queue here first, so that a game's own reads and saves wait
    /// behind one of them at most.
    queries: Mutex<()>,
    state: std::sync::Mutex<State>,
}

#[derive(Debug)]
struct State {
    timezone: TimeZone,
    /// Dropping it stops the task.
    cleanup: JoinSet<()>,
    /// Why the last save failed, if it did.
    save_error: Option<Cause>,
    #[cfg(test)]
    time: Option<jiff::Timestamp>,
}

impl Store {
    /// Locks the file against other bots, and creates it or backs it up and upgrades it. Until it
    /// is configured, the store is in UTC and deletes nothing.
    pub async fn open(path: &Path) -> Result<Self, StoreError> {
        let opened = async {
            let file = DatabaseFile::find_or_create(path)?;
            let (lock, mut db) = schema::prepare(&file, &schema::MIGRATIONS).await?;
            let set_aside = saves::count_set_aside(&mut db).await?;
            if set_aside > 0 {
                tracing::warn!(set_aside, "games_set_aside holds games that could not be resumed");
            }
            let connection = WriteConnection::new(file.clone(), db, lock).await?;
            let state = State {
                timezone: TimeZone::UTC,
                cleanup: JoinSet::new(),
                save_error: None,
                #[cfg(test)]
                time: None,
            };
            Ok(Self(Arc::new(Shared {
                reader: Mutex::new(Some(file.reader().await?)),
                file,
                writer: Writer::start(connection),
                queries: Mutex::new(()),
                state: state.into(),
            })))
        };
        opened.await.map_err(|cause: Cause| cause.at(path))
    }

    /// Sets the time zone, and deletes what has expired, now and then every hour.
    pub async fn configure(&self, StoreConfig { timezone, history_days }: StoreConfig) {
        self.state().timezone = timezone;
        // Failing here is harmless: the task does the same, and logs it.
        let _ = self.expire().await;
        let mut task = JoinSet::new();
        task.spawn(clean_up_hourly(Arc::downgrade(&self.0), history_days));
        self.state().cleanup = task;
    }

    /// Commits what is waiting, and unlocks the file.
    pub async fn close(&self) {
        self.state().cleanup.abort_all();
        // The writer closes last, since only it can checkpoint the WAL.
        if let Some(reader) = self.0.reader.lock().await.take() {
            let _ = reader.close().await;
        }
        self.0.writer.close().await;
    }

    /// Resolves only if nothing can be saved again until the process is restarted.
    pub async fn writer_died(&self) {
        self.0.writer.died().await;
    }

    /// Returns once all of it is on the disk. Repeating a save changes nothing.
    pub async fn save(
        &self,
        table: Arc<TableKey>,
        changes: Changes,
    ) -> Result<Vec<Milestone>, StoreError> {
        self.write(table, Write::Save(changes)).await
    }

    pub async fn save_channel_state(
        &self,
        table: Arc<TableKey>,
        state: Option<String>,
    ) -> Result<(), StoreError> {
        self.write(table, Write::ChannelState(state)).await.map(drop)
    }

    /// Why the last save failed, until one succeeds.
    pub fn save_error(&self) -> Option<StoreError> {
        self.state().save_error.clone().map(|cause| cause.at(self.0.file.path()))
    }

    pub async fn load(&self, table: &TableKey) -> Result<Loaded, StoreError> {
        self.with_path(saves::load(&mut *self.reader().await?, table).await)
    }

    /// The fingerprint of each puzzle that a table has shown, and a number that is higher the
    /// later it was last shown.
    pub async fn shown(&self, table: &TableKey) -> Result<Vec<(u64, u64)>, StoreError> {
        self.with_path(saves::shown(&mut *self.reader().await?, table).await)
    }

    pub fn today(&self) -> Day {
        self.now().today()
    }

    pub(super) async fn clean_up(&self, history_days: u32) -> Result<(), StoreError> {
        self.expire().await?;
        let now = self.now();
        while self.transaction(async |db| cleanup::prune_log(db, history_days, &now).await).await? {
        }
        Ok(())
    }

    async fn expire(&self) -> Result<(), StoreError> {
        let now = self.now();
        self.transaction(async |db| {
            calendar::save_zone(db, &now).await?;
            cleanup::expire(db, &now).await
        })
        .await
    }

    async fn write(
        &self,
        table: Arc<TableKey>,
        write: Write,
    ) -> Result<Vec<Milestone>, StoreError> {
        let outcome = self.0.writer.write(table, write, self.now()).await;
        self.state().save_error = outcome.as_ref().err().cloned();
        self.with_path(outcome)
    }

    /// For a change that is not a table's save.
    async fn transaction<T>(
        &self,
        work: impl AsyncFnOnce(&mut SqliteConnection) -> sqlx::Result<T>,
    ) -> Result<T, StoreError> {
        let _turn = self.0.queries.lock().await;
        let committed = async {
            let mut connection = self.0.writer.connection().await?;
            let mut transaction = connection.checked().await?.begin_with("BEGIN IMMEDIATE").await?;
            let value = work(&mut transaction).await?;
            transaction.commit().await?;
            Ok::<_, Cause>(value)
        };
        self.with_path(committed.await)
    }

    async fn reader(&self) -> Result<MappedMutexGuard<'_, SqliteConnection>, StoreError> {
        let reader = MutexGuard::try_map(self.0.reader.lock().await, Option::as_mut);
        self.with_path(reader.map_err(|_| Cause::Closed))
    }

    fn now(&self) -> Now {
        let state = self.state();
        #[cfg(test)]
        if let Some(time) = state.time {
            return Now(time.to_zoned(state.timezone.clone()));
        }
        Now::in_zone(state.timezone.clone())
    }

    /// Stops the store's clock at this time.
    #[cfg(test)]
    pub fn set_time(&self, time: jiff::Timestamp) {
        self.state().time = Some(time);
    }

    fn state(&self) -> std::sync::MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with_path<T>(&self, outcome: Result<T, impl Into<Cause>>) -> Result<T, StoreError> {
        outcome.map_err(|cause| cause.into().at(self.0.file.path()))
    }
}

async fn clean_up_hourly(store: Weak<Shared>, history_days: u32) {
    while let Some(store) = store.upgrade().map(Store) {
        if let Err(error) = store.clean_up(history_days).await {
            tracing::warn!("old history could not be deleted: {error}");
        }
        drop(store);
        tokio::time::sleep(CLEANUP_INTERVAL).await;
    }
}
