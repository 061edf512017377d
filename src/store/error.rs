//! What can be wrong with a database, and what to do about it.

use std::io;
use std::path::Path;

use sqlx::migrate::MigrateError;

pub type Result<T, E = StoreError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct StoreError {
    /// The file, where it is known.
    place: String,
    pub(super) cause: Cause,
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        Self { place: "reading the database".to_owned(), cause: error.into() }
    }
}

impl StoreError {
    /// Whether a restart would only repeat it.
    pub fn needs_operator(&self) -> bool {
        matches!(
            self.cause,
            Cause::NoFolder | Cause::Foreign | Cause::Damaged(_) | Cause::Newer { .. }
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("there is no database here yet; `wheelbot run` creates it, or name another file")]
    Missing,
    #[error("its folder does not exist; create the folder, or name another file")]
    NoFolder,
    #[error("another wheelbot is using this database; stop it, or give this one its own file")]
    InUse,
    #[error(
        "this is not a wheelbot database, and was left untouched; name another file, or restore a \
         backup"
    )]
    Foreign,
    #[error("the database is damaged ({0}), and was left untouched; restore a backup")]
    Damaged(String),
    #[error(
        "the database is from a newer wheelbot (schema {found}; this one knows {known}), and was \
         left untouched; upgrade wheelbot, or restore the backup made before the upgrade"
    )]
    Newer { found: i64, known: i64 },
    #[error("the database is from an older wheelbot; `wheelbot run` backs it up and upgrades it")]
    Older,
    #[error("another program holds the write lock; end its transaction")]
    Locked,
    #[error("the disk is full; free some space")]
    Full,
    #[error("a write failed; check the disk, its quota and any limit on the size of a file")]
    WriteFailed,
    #[error(
        "the database was deleted, moved or replaced while the bot was using it; stop the bot, put \
         the database that you want at this path, and start the bot again"
    )]
    Replaced,
    #[error(
        "its -wal file was deleted or replaced while the bot was using it; restart the bot, which \
         loses nothing if it is stopped cleanly"
    )]
    WalReplaced,
    #[error("{0}; check that this user may read and write the file and its folder")]
    Inaccessible(String),
    #[error("this file already exists, and a backup never overwrites; choose a new name")]
    Exists,
    #[error("the database has been closed")]
    Closed,
    #[error("the thread that runs SQLite has crashed; restart the bot")]
    WorkerCrashed,
    #[error("{0}")]
    Other(String),
}

impl Cause {
    pub(super) fn at(self, path: &Path) -> StoreError {
        StoreError { place: path.display().to_string(), cause: self }
    }
}

/// SQLite's result codes. The low byte of an extended code is its primary code.
mod code {
    pub const BUSY: u32 = 5;
    pub const READ_ONLY: u32 = 8;
    pub const CORRUPT: u32 = 11;
    pub const FULL: u32 = 13;
    pub const CANNOT_OPEN: u32 = 14;
    pub const NOT_A_DATABASE: u32 = 26;
    /// The extended code for any failed write other than on a full disk.
    pub const IO_WRITE: u32 = 778;
}

impl From<sqlx::Error> for Cause {
    fn from(error: sqlx::Error) -> Self {
        let error = match error {
            sqlx::Error::Database(error) => error,
            sqlx::Error::WorkerCrashed => return Self::WorkerCrashed,
            error => return Self::Other(error.to_string()),
        };
        let message = error.message().to_owned();
        let extended = error.code().and_then(|code| code.parse::<u32>().ok());
        match extended.map(|code| code & 0xff) {
            Some(code::BUSY) => Self::Locked,
            Some(code::READ_ONLY | code::CANNOT_OPEN) => Self::Inaccessible(message),
            Some(code::CORRUPT) => Self::Damaged(message),
            Some(code::FULL) => Self::Full,
            Some(code::NOT_A_DATABASE) => Self::Foreign,
            _ if extended == Some(code::IO_WRITE) => Self::WriteFailed,
            _ => Self::Other(message),
        }
    }
}

impl From<StoreError> for Cause {
    fn from(error: StoreError) -> Self {
        error.cause
    }
}

impl From<MigrateError> for Cause {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => error.into(),
            error => Self::Other(error.to_string()),
        }
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::NoFolder,
            io::ErrorKind::AlreadyExists => Self::Exists,
            io::ErrorKind::StorageFull | io::ErrorKind::FileTooLarge => Self::Full,
            _ => Self::Inaccessible(error.to_string()),
        }
    }
}
