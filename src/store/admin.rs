//! An admin's connection to the database, whether or not the bot is running.

use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::time::Duration;

use sqlx::{Connection, SqliteConnection};

use super::calendar::{self, Now};
use super::error::{Cause, StoreError};
use super::file::DatabaseFile;
use super::reader::Reader;
use super::schema::{self, Age, MIGRATIONS};

/// How long an admin's change waits for other connections.
const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

/// A [`Reader`] that can also make corrections. It never creates or upgrades a database.
#[derive(Debug)]
pub struct AdminDb {
    file: DatabaseFile,
    reader: Reader,
}

impl AdminDb {
    pub async fn open(path: &Path) -> Result<Self, StoreError> {
        let opened = async {
            let (file, mut db, age) = connect(path).await?;
            if age != Age::Current {
                db.close().await?;
                return Err(Cause::Older);
            }
            let now = Now::in_zone(calendar::load_zone(&mut db).await?);
            Ok(Self { file, reader: Reader { db, now } })
        };
        opened.await.map_err(|cause: Cause| cause.at(path))
    }

    /// Copies a database of this release or an earlier one to a new file.
    pub async fn back_up(path: &Path, target: &Path) -> Result<(), StoreError> {
        if target.symlink_metadata().is_ok() {
            return Err(Cause::Exists.at(target));
        }
        let (_, mut db, _) = connect(path).await.map_err(|cause| cause.at(path))?;
        let copied = async {
            schema::check_integrity(&mut db).await.map_err(|cause| cause.at(path))?;
            super::file::copy(&mut db, target).await.map_err(|cause| cause.at(target))
        }
        .await;
        let _ = db.close().await;
        copied
    }

    pub async fn close(self) {
        // Everything is committed by now, so a failure to close loses nothing.
        let _ = self.reader.db.close().await;
    }

    /// Makes all of the change or none, on a connection of its own.
    pub(super) async fn write<T>(
        &mut self,
        change: impl AsyncFnOnce(&mut SqliteConnection) -> sqlx::Result<T>,
    ) -> Result<T, StoreError> {
        let changed = async {
            schema::check_integrity(&mut self.reader.db).await?;
            let mut db = self.file.writer(BUSY_TIMEOUT).await?;
            let outcome = async {
                let mut transaction = db.begin_with("BEGIN IMMEDIATE").await?;
                let value = change(&mut transaction).await?;
                transaction.commit().await.map(|()| value)
            }
            .await;
            db.close().await?;
            Ok(outcome?)
        };
        changed.await.map_err(|cause: Cause| cause.at(self.file.path()))
    }

    /// Rewrites the file without its unused space. Returns false if a long read prevented it.
    pub(super) async fn vacuum(&self) -> Result<bool, Cause> {
        let mut db = self.file.writer(BUSY_TIMEOUT).await?;
        let rewrite = sqlx::query_scalar("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
        let was_blocked: sqlx::Result<bool> = rewrite.fetch_one(&mut db).await;
        db.close().await?;
        Ok(!was_blocked?)
    }
}

impl Deref for AdminDb {
    type Target = Reader;

    fn deref(&self) -> &Reader {
        &self.reader
    }
}

impl DerefMut for AdminDb {
    fn deref_mut(&mut self) -> &mut Reader {
        &mut self.reader
    }
}

/// Connects to a database of this release or an earlier one.
async fn connect(path: &Path) -> Result<(DatabaseFile, SqliteConnection, Age), Cause> {
    let file = DatabaseFile::find(path)?;
    let mut db = file.reader().await?;
    let cause = match schema::age(&mut db, &MIGRATIONS).await {
        Ok(Age::Blank) => Cause::Missing,
        Ok(age) => return Ok((file, db, age)),
        Err(cause) => cause,
    };
    db.close().await?;
    Err(cause)
}
