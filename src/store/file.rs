//! The database as a file: finding it, locking it, connecting to it and copying it.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{ConnectOptions, SqliteConnection};

use super::error::Cause;

/// The system caches the file too, so a connection's own cache need only hold a large commit.
const CACHE_KIB: i32 = 1024;
/// The write-ahead log is checkpointed at this length. Moves wait meanwhile, so it is kept short.
const CHECKPOINT_PAGES: u32 = 100;
/// What the log shrinks back to after a long read has made it grow.
const MAX_IDLE_WAL_BYTES: u32 = 8 << 20;
const MIN_PAGE_BYTES: u64 = 512;
/// The database holds answers. SQLite gives its `-wal` and `-shm` files the same mode.
const OWNER_ALONE: u32 = 0o600;

/// An existing file, by its canonical path.
#[derive(Clone, Debug)]
pub(super) struct DatabaseFile(PathBuf);

/// Stops another bot from opening the database, until it is dropped or the process ends.
#[derive(Debug)]
pub(super) struct InstanceLock {
    _locked: File,
}

impl DatabaseFile {
    pub fn find(path: &Path) -> Result<Self, Cause> {
        if !path.try_exists()? {
            return Err(Cause::Missing);
        }
        let found = fs::metadata(path)?;
        // SQLite would take some very short files for empty ones, and overwrite them.
        if !found.is_file() || (1..MIN_PAGE_BYTES).contains(&found.len()) {
            return Err(Cause::Foreign);
        }
        Ok(Self(path.canonicalize()?))
    }

    /// Must come before any connection: closing a file drops the locks that SQLite has on it.
    pub fn find_or_create(path: &Path) -> Result<Self, Cause> {
        // SQLite would quietly open a file that it cannot write, and fail at the first move.
        if path.is_file() || !path.try_exists()? {
            for_owner_alone().create(true).open(path)?;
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
    pub fn lock(&self) -> Result<InstanceLock, Cause> {
        let file = for_owner_alone().create(true).open(self.beside(".lock"))?;
        match file.try_lock() {
            Ok(()) => Ok(InstanceLock { _locked: file }),
            Err(TryLockError::WouldBlock) => Err(Cause::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    /// A connection that changes no byte of the file and leaves nothing beside it. A writable one
    /// would checkpoint an existing WAL as it closed; a read-only one would leave a new WAL behind.
    pub async fn reader(&self) -> Result<SqliteConnection, Cause> {
        Ok(self.options().read_only(self.beside("-wal").exists()).connect().await?)
    }

    /// A connection whose commits survive a power cut.
    pub async fn writer(&self, busy_timeout: Duration) -> Result<SqliteConnection, Cause> {
        let options = self
            .options()
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .pragma("fullfsync", "on")
            .pragma("wal_autocheckpoint", CHECKPOINT_PAGES.to_string())
            .pragma("journal_size_limit", MAX_IDLE_WAL_BYTES.to_string())
            .busy_timeout(busy_timeout);
        Ok(options.connect().await?)
    }

    /// Its own name plus `suffix`, plus a number if that is taken.
    pub fn unused_name(&self, suffix: &str) -> PathBuf {
        let (mut name, mut nth) = (self.beside(suffix), 1_u32);
        while name.symlink_metadata().is_ok() {
            nth += 1;
            name = self.beside(&format!("{suffix}{nth}"));
        }
        name
    }

    /// Deletes what an interrupted upgrade left of its backup, and closes to other users the files
    /// that earlier releases left open to all. Only the holder of the lock may do it.
    pub fn tidy(&self, _: &InstanceLock) -> io::Result<()> {
        let (Some(folder), Some(name)) = (self.0.parent(), self.0.file_name()) else {
            return Ok(());
        };
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let sibling = entry.file_name().to_string_lossy().into_owned();
            let Some(suffix) = sibling.strip_prefix(&*name.to_string_lossy()) else { continue };
            let is_backup = suffix.starts_with(".v") && suffix.contains(".backup");
            if is_backup && suffix.contains(".part") {
                fs::remove_file(entry.path())?;
            } else if (is_backup || ["", "-wal", "-shm", ".lock"].contains(&suffix))
                && entry.metadata()?.permissions().mode() & 0o007 != 0
            {
                fs::set_permissions(entry.path(), PermissionsExt::from_mode(OWNER_ALONE))?;
            }
        }
        Ok(())
    }

    fn options(&self) -> SqliteConnectOptions {
        SqliteConnectOptions::new()
            .filename(&self.0)
            .pragma("cache_size", (-CACHE_KIB).to_string())
            .disable_statement_logging()
    }
}

/// Writes a consistent copy, which takes the place of `target` only once it is synced.
pub(super) async fn copy(db: &mut SqliteConnection, target: &Path) -> Result<(), Cause> {
    // SQLite would read a relative name that starts with `file:` as a URI.
    let partial = suffixed(&path::absolute(target)?, &format!(".{}.part", std::process::id()));
    let file = for_owner_alone().create_new(true).open(&partial)?;
    let outcome = async {
        let name = partial.to_str().ok_or(Cause::Other("the name is not UTF-8".into()))?;
        sqlx::query("VACUUM INTO ?").bind(name).execute(db).await?;
        file.sync_all()?;
        Ok(fs::rename(&partial, target)?)
    }
    .await;
    if outcome.is_err() {
        let _ = fs::remove_file(&partial);
    } else if let Some(folder) = partial.parent() {
        // Not every system can open a folder, or needs to.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
    outcome
}

fn for_owner_alone() -> OpenOptions {
    let mut options = File::options();
    options.append(true).mode(OWNER_ALONE);
    options
}

fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
