//! [`Store`]: the running bot's connections to its database.

use std::path::Path;
use std::sync::{Arc, PoisonError, Weak};
use std::time::Duration;

use jiff::tz::TimeZone;
use sqlx::Connection;
use tokio::sync::{MappedMutexGuard, Mutex, MutexGuard};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::calendar::Now;
use super::connection::WriteConnection;
use super::db::Db;
use super::error::{Cause, Result, StoreError};
use super::file::DatabaseFile;
use super::links::Codes;
use super::sql::Params;
use super::writer::Writer;
use super::{saves, schema};
use crate::table::records::Day;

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

/// Others wait for the reader until this is dropped.
pub type ReaderGuard<'a> = MappedMutexGuard<'a, Db>;

#[derive(Debug)]
struct Shared {
    file: DatabaseFile,
    writer: Writer,
    writer_died: CancellationToken,
    /// Both are `None` once the store is closed.
    reader: Mutex<Option<Db>>,
    stats: Mutex<Option<Db>>,
    state: std::sync::Mutex<State>,
}

#[derive(Debug)]
struct State {
    timezone: TimeZone,
    codes: Codes,
    /// Dropping it stops the task.
    cleanup: JoinSet<()>,
    /// Why the last write failed, if it did.
    save_error: Option<Cause>,
    #[cfg(test)]
    time: Option<jiff::Timestamp>,
}

impl Store {
    /// Locks the file against other bots, and creates it or backs it up and upgrades it. Until it
    /// is configured, the store is in UTC and deletes nothing.
    pub async fn open(path: &Path) -> Result<Self> {
        let opened = async {
            let file = DatabaseFile::find_or_create(path)?;
            let (lock, mut db) = schema::prepare(&file, &schema::MIGRATIONS).await?;
            saves::warn_of_set_aside(&mut db).await?;
            let writer = Writer::new(WriteConnection::new(file.clone(), db, lock).await?);
            let reader = |connection| Mutex::new(Some(Db::new(connection)));
            let state = State {
                timezone: TimeZone::UTC,
                codes: Codes::default(),
                cleanup: JoinSet::new(),
                save_error: None,
                #[cfg(test)]
                time: None,
            };
            Ok(Self(Arc::new(Shared {
                reader: reader(file.reader().await?),
                stats: reader(file.reader().await?),
                file,
                writer,
                writer_died: CancellationToken::new(),
                state: state.into(),
            })))
        };
        opened.await.map_err(|cause: Cause| cause.at(path))
    }

    /// Sets the time zone, and deletes what has expired, now and then every hour.
    pub async fn configure(&self, StoreConfig { timezone, history_days }: StoreConfig) {
        self.state().timezone = timezone;
        // Failing here is harmless: the task does the same, and logs it.
        let _ = self.write(Db::expire).await;
        let mut task = JoinSet::new();
        task.spawn(clean_up_hourly(Arc::downgrade(&self.0), history_days));
        self.state().cleanup = task;
    }

    /// Commits what is waiting, and unlocks the file.
    pub async fn close(&self) {
        self.state().cleanup.abort_all();
        for reader in [&self.0.reader, &self.0.stats] {
            if let Some(reader) = reader.lock().await.take() {
                let _ = reader.connection.close().await;
            }
        }
        // It closes last, since only it can checkpoint the WAL.
        self.0.writer.close().await;
    }

    /// For what a game is waiting for, which must be quick to read.
    pub async fn reader(&self) -> Result<ReaderGuard<'_>> {
        self.take_turn(&self.0.reader).await
    }

    /// For rankings and history, which may take a while and so have a connection of their own.
    pub async fn stats(&self) -> Result<ReaderGuard<'_>> {
        self.take_turn(&self.0.stats).await
    }

    /// Makes all of the change or none, and returns once it is on the disk. Changes take turns.
    pub(super) async fn write<T>(
        &self,
        change: impl AsyncFnOnce(&mut Db) -> Result<T>,
    ) -> Result<T> {
        // Boxed, or every idle table's task would have room for it.
        let outcome = Box::pin(self.0.writer.write(self.now(), change)).await;
        if matches!(outcome, Err(Cause::WorkerCrashed)) {
            self.0.writer_died.cancel();
        }
        self.state().save_error = outcome.as_ref().err().cloned();
        outcome.map_err(|cause| cause.at(self.0.file.path()))
    }

    pub(super) async fn execute(&self, sql: &'static str, params: Params) -> Result<()> {
        self.rows_changed(sql, params).await.map(drop)
    }

    pub(super) async fn rows_changed(&self, sql: &'static str, params: Params) -> Result<u64> {
        self.write(async |db| db.rows_changed(sql, params).await).await
    }

    /// Resolves only if nothing can be saved again until the process is restarted.
    pub async fn writer_died(&self) {
        self.0.writer_died.cancelled().await;
    }

    /// Why the last write failed, until one succeeds.
    pub fn save_error(&self) -> Option<StoreError> {
        self.state().save_error.clone().map(|cause| cause.at(self.0.file.path()))
    }

    pub fn time_since(&self, time: jiff::Timestamp) -> Duration {
        self.now().0.timestamp().duration_since(time).unsigned_abs()
    }

    pub fn today(&self) -> Day {
        self.now().today()
    }

    pub(super) fn now(&self) -> Now {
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

    pub(super) fn codes<T>(&self, change: impl FnOnce(&mut Codes) -> T) -> T {
        change(&mut self.state().codes)
    }

    async fn take_turn<'a>(&self, reader: &'a Mutex<Option<Db>>) -> Result<ReaderGuard<'a>> {
        let reader = MutexGuard::try_map(reader.lock().await, Option::as_mut);
        let mut reader = reader.map_err(|_| Cause::Closed.at(self.0.file.path()))?;
        reader.now = self.now();
        Ok(reader)
    }

    fn state(&self) -> std::sync::MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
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
