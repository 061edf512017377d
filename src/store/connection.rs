//! The connection that writes, and the check with each write that its files are still in place.
//!
//! SQLite goes on writing to a file that was deleted or moved, and what it writes is then lost. It
//! would also apply its write-ahead log to any other database that is put in the file's place.

use std::fs::{self, File, Metadata};
use std::io;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::PathBuf;

use sqlx::{AssertSqlSafe, Connection, SqliteConnection};

use super::db::Db;
use super::error::Cause;
use super::file::{self, DatabaseFile, InstanceLock};

#[derive(Debug)]
pub(super) struct WriteConnection {
    pub db: Db,
    file: DatabaseFile,
    /// Dropped after `db`, because closing it drops the locks that SQLite has on the file.
    watch: Watch,
    /// As the last check found it.
    state: FileState,
    _lock: InstanceLock,
}

impl WriteConnection {
    pub async fn new(
        file: DatabaseFile,
        mut db: SqliteConnection,
        lock: InstanceLock,
    ) -> Result<Self, Cause> {
        // The read creates the WAL, even if the write then fails on a locked or full database.
        sqlx::query("SELECT count(*) FROM sqlite_master").execute(&mut db).await?;
        let watch = Watch::start(&file)?;
        let stamp = format!("PRAGMA application_id = '{}'; PRAGMA wal_checkpoint", watch.stamp);
        if let Err(error) = sqlx::raw_sql(AssertSqlSafe(stamp)).execute(&mut db).await {
            tracing::warn!("{}", Cause::from(error).at(file.path()));
        }
        Ok(Self { db: Db::new(db), file, watch, state: FileState::InPlace, _lock: lock })
    }

    /// Fails while the database or its WAL is not the file that was opened.
    pub async fn check(&mut self) -> Result<(), Cause> {
        let state = self.watch.check();
        if state.is_replaced() && !self.state.is_replaced() {
            self.limit_damage(state).await;
        }
        self.state = state;
        match state {
            FileState::InPlace => Ok(()),
            FileState::WalGone => Err(Cause::WalReplaced),
            FileState::Gone | FileState::Overwritten => Err(Cause::Replaced),
        }
    }

    /// Leaves no WAL that could corrupt a replacement, and rescues what can still be read.
    async fn limit_damage(&mut self, state: FileState) {
        tracing::error!("{}", Cause::Replaced.at(self.file.path()));
        if state == FileState::Gone {
            let copy = self.file.unused_name(".rescued");
            match file::copy(&mut self.db.connection, &copy).await {
                Ok(()) => tracing::error!("all that it held is now in {}", copy.display()),
                Err(cause) => tracing::error!("it could not be rescued: {cause}"),
            }
            let empty = sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)");
            let was_blocked: sqlx::Result<bool> = empty.fetch_one(&mut self.db.connection).await;
            if matches!(was_blocked, Ok(false)) {
                return;
            }
        }
        if self.watch.has_wal() {
            let moved = fs::rename(&self.watch.wal, self.file.beside(".orphaned-wal"));
            if let Err(error) = moved.and_then(|()| fs::remove_file(self.file.beside("-shm"))) {
                tracing::error!("delete its -wal and -shm files before the next start: {error}");
            }
        }
    }

    pub async fn close(mut self) {
        let _ = self.check().await;
        if self.state == FileState::Overwritten {
            // Closing would checkpoint the old WAL into the new contents.
            std::mem::forget(self.db);
        } else if let Err(error) = self.db.connection.close().await {
            tracing::warn!("the database did not close cleanly: {error}");
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FileState {
    InPlace,
    WalGone,
    /// Its path names another file, or none. The open file is intact.
    Gone,
    /// Something was copied over it.
    Overwritten,
}

impl FileState {
    fn is_replaced(self) -> bool {
        matches!(self, Self::Gone | Self::Overwritten)
    }
}

#[derive(Debug)]
struct Watch {
    path: PathBuf,
    wal: PathBuf,
    open: File,
    id: FileId,
    wal_id: FileId,
    /// Random for each start. The header has it from the first checkpoint on.
    stamp: i32,
    /// The header's schema version and application id, as they were last seen.
    header: [i32; 2],
}

impl Watch {
    fn start(file: &DatabaseFile) -> io::Result<Self> {
        let (path, wal) = (file.path().to_owned(), file.beside("-wal"));
        let open = File::open(&path)?;
        let (id, wal_id) = (file_id(&open.metadata()?), file_id(&fs::metadata(&wal)?));
        let header = header(&open).unwrap_or_default();
        Ok(Self { path, wal, open, id, wal_id, stamp: rand::random(), header })
    }

    fn check(&mut self) -> FileState {
        let [version, stamp] = self.header;
        match header(&self.open) {
            Some(now) if now[0] >= version && [stamp, self.stamp].contains(&now[1]) => {
                self.header = now
            }
            _ => return FileState::Overwritten,
        }
        if !fs::metadata(&self.path).is_ok_and(|found| file_id(&found) == self.id) {
            FileState::Gone
        } else if self.has_wal() {
            FileState::InPlace
        } else {
            FileState::WalGone
        }
    }

    fn has_wal(&self) -> bool {
        fs::metadata(&self.wal).is_ok_and(|found| file_id(&found) == self.wal_id)
    }
}

/// A device and an inode.
type FileId = (u64, u64);

fn file_id(metadata: &Metadata) -> FileId {
    (metadata.dev(), metadata.ino())
}

/// The fields by which a copy differs from the live file. `None` unless the file is in WAL mode.
fn header(file: &File) -> Option<[i32; 2]> {
    let mut bytes = [0; 72];
    file.read_exact_at(&mut bytes, 0).ok()?;
    let field = |at: usize| i32::from_be_bytes([0, 1, 2, 3].map(|nth| bytes[at + nth]));
    (bytes[18] == 2).then(|| [field(40), field(68)])
}
