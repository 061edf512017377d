//! An admin's connection to the database, whether or not the bot is running.

use std::path::Path;
use std::time::Duration;

use derive_more::{Deref, DerefMut};
use sqlx::{Connection, SqliteConnection};

use super::calendar::Now;
use super::db::Db;
use super::error::{Cause, Result};
use super::file::DatabaseFile;
use super::schema::{self, Age, MIGRATIONS};
use super::sql::params;

/// How long an admin's change waits for other connections.
const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

/// A [`Db`] that can also make corrections. It never creates or upgrades a database.
#[derive(Debug, Deref, DerefMut)]
pub struct AdminDb {
    file: DatabaseFile,
    #[deref]
    #[deref_mut]
    db: Db,
}

impl AdminDb {
    pub async fn open(path: &Path) -> Result<Self> {
        let opened = async {
            let (file, connection, age) = connect(path).await?;
            if age != Age::Current {
                connection.close().await?;
                return Err(Cause::Older);
            }
            let mut db = Db::new(connection);
            db.now = Now::in_zone(db.load_zone().await?);
            Ok(Self { file, db })
        };
        opened.await.map_err(|cause: Cause| cause.at(path))
    }

    /// Copies a database of this release or an earlier one to a new file.
    pub async fn back_up(path: &Path, target: &Path) -> Result<()> {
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
        let _ = self.db.connection.close().await;
    }

    /// Makes all of the change or none, on a connection of its own.
    pub(super) async fn write<T>(
        &mut self,
        change: impl AsyncFnOnce(&mut Db) -> Result<T>,
    ) -> Result<T> {
        let changed = async {
            schema::check_integrity(&mut self.db.connection).await?;
            let mut db = Db::new(self.file.writer(BUSY_TIMEOUT).await?);
            let outcome = async {
                db.execute("BEGIN IMMEDIATE", params![]).await?;
                let value = change(&mut db).await?;
                db.execute("COMMIT", params![]).await.map(|()| value)
            }
            .await;
            // Closing undoes what was not committed.
            db.connection.close().await?;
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
