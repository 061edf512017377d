//! Checking a database's schema, and migrating it.

use std::cmp::Ordering;
use std::time::Duration;

use sqlx::migrate::Migrator;
use sqlx::{Connection, SqliteConnection};

use super::error::Cause;
use super::file::{self, DatabaseFile, InstanceLock};

pub(super) static MIGRATIONS: Migrator = sqlx::migrate!();

/// How long a save waits for another program's write before its game pauses.
const BUSY_TIMEOUT: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Age {
    Blank,
    Older { version: i64 },
    Current,
}

/// Refuses a database that is not ours, or is from a later release.
pub(super) async fn age(db: &mut SqliteConnection, known: &Migrator) -> Result<Age, Cause> {
    let tables: Vec<String> = sqlx::query_scalar("SELECT DISTINCT tbl_name FROM sqlite_master")
        .fetch_all(&mut *db)
        .await?;
    let mut applied: Vec<(i64, Vec<u8>)> = Vec::new();
    if tables.iter().any(|table| *table == known.table_name) {
        applied = sqlx::query_as("SELECT version, checksum FROM _sqlx_migrations ORDER BY version")
            .fetch_all(db)
            .await?;
    }
    let Some(&(version, _)) = applied.last() else {
        // A crash during the very first start can leave the list of migrations and nothing else.
        let blank = tables.iter().all(|table| *table == known.table_name);
        return if blank { Ok(Age::Blank) } else { Err(Cause::Foreign) };
    };
    if applied.iter().zip(known.iter()).any(|((_, checksum), ours)| *checksum != *ours.checksum) {
        return Err(Cause::Foreign);
    }
    let latest = known.iter().last().map_or(0, |migration| migration.version);
    match version.cmp(&latest) {
        Ordering::Less => Ok(Age::Older { version }),
        Ordering::Equal => Ok(Age::Current),
        Ordering::Greater => Err(Cause::Newer { found: version, known: latest }),
    }
}

/// Reads every page.
pub(super) async fn check_integrity(db: &mut SqliteConnection) -> Result<(), Cause> {
    let verdict: String = sqlx::query_scalar("PRAGMA quick_check(1)").fetch_one(db).await?;
    match verdict.lines().last() {
        Some("ok") => Ok(()),
        fault => Err(Cause::Damaged(fault.unwrap_or_default().to_owned())),
    }
}

/// Locks the file against other bots, migrates it, and gives a connection that writes. Nothing is
/// written before the file has passed every check and, if it is to be migrated, has been copied.
pub(super) async fn prepare(
    file: &DatabaseFile,
    known: &Migrator,
) -> Result<(InstanceLock, SqliteConnection), Cause> {
    let mut reader = file.reader().await?;
    let checked = check_and_back_up(file, &mut reader, known).await;
    reader.close().await?;
    let (lock, age) = checked?;
    if age != Age::Current {
        // A connection of its own, whose memory is freed afterwards.
        let mut migrating = file.writer(BUSY_TIMEOUT).await?;
        let migrated = migrate(&mut migrating, known).await;
        migrating.close().await?;
        migrated?;
    }
    Ok((lock, file.writer(BUSY_TIMEOUT).await?))
}

async fn check_and_back_up(
    file: &DatabaseFile,
    db: &mut SqliteConnection,
    known: &Migrator,
) -> Result<(InstanceLock, Age), Cause> {
    let age = age(db, known).await?;
    let lock = file.lock()?;
    check_integrity(db).await?;
    if age != Age::Current
        && let Err(error) = file.tidy(&lock)
    {
        tracing::warn!("{}", Cause::from(error).at(file.path()));
    }
    if let Age::Older { version } = age {
        // It replaces the backup of any earlier attempt.
        let backup = file.beside(&format!(".v{version}.backup"));
        file::copy(db, &backup).await?;
        tracing::info!("upgrading the database; the old one is kept as {}", backup.display());
    }
    Ok((lock, age))
}

/// Takes every step or none. Foreign keys are off on this connection, so that recreating a table
/// deletes no row that refers to it; they are checked at the end instead.
async fn migrate(db: &mut SqliteConnection, known: &Migrator) -> Result<(), Cause> {
    sqlx::query("PRAGMA foreign_keys = OFF").execute(&mut *db).await?;
    let mut transaction = db.begin_with("BEGIN IMMEDIATE").await?;
    // An edit by hand may have left some already.
    let before = orphaned_rows(&mut transaction).await?;
    known.run_direct(None, &mut *transaction, false).await?;
    if orphaned_rows(&mut transaction).await? > before {
        return Err(Cause::Other("the upgrade would lose data, and was undone; report it".into()));
    }
    Ok(transaction.commit().await?)
}

async fn orphaned_rows(db: &mut SqliteConnection) -> sqlx::Result<u64> {
    sqlx::query_scalar("SELECT count(*) FROM pragma_foreign_key_check").fetch_one(db).await
}
