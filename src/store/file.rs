//! The database as a file: finding it, claiming it, connecting to it and copying it.

use std::fs::{self, File, TryLockError};
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{ConnectOptions, SqliteConnection};

use super::error::Problem;

/// The system caches the file too, so a connection's own cache can be small.
const CACHE_KIB: i32 = 256;
/// The write-ahead log is folded into the file at this length. Every move waits meanwhile, so it is
/// done little and often.
const LOG_PAGES: u32 = 100;
/// What the log shrinks back to after a long read has made it grow.
const LOG_BYTES: u32 = 8 << 20;
const SMALLEST_PAGE_BYTES: u64 = 512;

/// An existing file, by its one true path.
#[derive(Clone, Debug)]
pub(super) struct DatabaseFile(PathBuf);

/// Keeps other bots away until it is dropped or the process ends.
#[derive(Debug)]
pub(super) struct Claim {
    _locked: File,
}

impl DatabaseFile {
    pub fn find(path: &Path) -> Result<Self, Problem> {
        if !path.try_exists()? {
            return Err(Problem::Missing);
        }
        let found = fs::metadata(path)?;
        // SQLite would take some very short files for empty ones, and overwrite them.
        if !found.is_file() || (1..SMALLEST_PAGE_BYTES).contains(&found.len()) {
            return Err(Problem::Foreign);
        }
        Ok(Self(path.canonicalize()?))
    }

    /// Must come before any connection: closing a file drops the locks that SQLite has on it.
    pub fn find_or_create(path: &Path) -> Result<Self, Problem> {
        // SQLite would quietly open a file that it cannot write, and fail at the first move.
        if path.is_file() || !path.try_exists()? {
            File::options().append(true).create(true).open(path)?;
        }
        Self::find(path)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn beside(&self, suffix: &str) -> PathBuf {
        suffixed(&self.0, suffix)
    }

    /// The lock is on a file of its own, because on some systems it would clash with SQLite's.
    pub fn claim(&self) -> Result<Claim, Problem> {
        let file = File::options().append(true).create(true).open(self.beside(".lock"))?;
        match file.try_lock() {
            Ok(()) => Ok(Claim { _locked: file }),
            Err(TryLockError::WouldBlock) => Err(Problem::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    /// A connection that changes no byte of the file and leaves nothing beside it. A writable one
    /// would fold an existing log into the file as it closed; a read-only one would leave a new log.
    pub async fn reader(&self) -> Result<SqliteConnection, Problem> {
        Ok(self.options().read_only(self.beside("-wal").exists()).connect().await?)
    }

    /// A connection whose commits survive a power cut. It waits so long for another writer.
    pub async fn writer(&self, patience: Duration) -> Result<SqliteConnection, Problem> {
        let options = self
            .options()
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .pragma("fullfsync", "on")
            .pragma("wal_autocheckpoint", LOG_PAGES.to_string())
            .pragma("journal_size_limit", LOG_BYTES.to_string())
            .busy_timeout(patience);
        Ok(options.connect().await?)
    }

    /// Writes a consistent copy, which has its name only once it is whole and on the disk.
    pub async fn copy(&self, db: &mut SqliteConnection, target: &Path) -> Result<(), Problem> {
        if target.symlink_metadata().is_ok() {
            return Err(Problem::Exists);
        }
        // SQLite would read a relative name that starts with `file:` as a URI.
        let draft = suffixed(&path::absolute(target)?, &format!(".{}.part", std::process::id()));
        let file = File::create_new(&draft)?;
        let outcome = async {
            // Some file systems have no permissions to set.
            let _ = file.set_permissions(fs::metadata(&self.0)?.permissions());
            let name = draft.to_str().ok_or(Problem::Other("the name is not UTF-8".into()))?;
            sqlx::query("VACUUM INTO ?").bind(name).execute(db).await?;
            file.sync_all()?;
            Ok(fs::rename(&draft, target)?)
        }
        .await;
        if outcome.is_err() {
            let _ = fs::remove_file(&draft);
        } else if let Some(folder) = draft.parent() {
            // Not every system can open a folder, or needs to.
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
        }
        outcome
    }

    fn options(&self) -> SqliteConnectOptions {
        SqliteConnectOptions::new()
            .filename(&self.0)
            .pragma("cache_size", (-CACHE_KIB).to_string())
            .disable_statement_logging()
    }
}

fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
