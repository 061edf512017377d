//! Telling whose a database is and how old, and bringing it up to date.

use std::cmp::Ordering;
use std::time::Duration;

use sqlx::migrate::Migrator;
use sqlx::{Connection, SqliteConnection};

use super::error::Problem;
use super::file::{Claim, DatabaseFile};

pub(super) static MIGRATIONS: Migrator = sqlx::migrate!();

/// How long a game waits for somebody else's write before it pauses.
const PATIENCE: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Age {
    Blank,
    Older { version: i64 },
    Current,
}

/// Refuses a database that is not ours, or is from a later release.
pub(super) async fn age(db: &mut SqliteConnection, known: &Migrator) -> Result<Age, Problem> {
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
        return if blank { Ok(Age::Blank) } else { Err(Problem::Foreign) };
    };
    if applied.iter().zip(known.iter()).any(|((_, checksum), ours)| *checksum != *ours.checksum) {
        return Err(Problem::Foreign);
    }
    let latest = known.iter().last().map_or(0, |migration| migration.version);
    match version.cmp(&latest) {
        Ordering::Less => Ok(Age::Older { version }),
        Ordering::Equal => Ok(Age::Current),
        Ordering::Greater => Err(Problem::Newer { found: version, known: latest }),
    }
}

/// Reads every page.
pub(super) async fn check_sound(db: &mut SqliteConnection) -> Result<(), Problem> {
    let verdict: String = sqlx::query_scalar("PRAGMA quick_check(1)").fetch_one(db).await?;
    match verdict.lines().last() {
        Some("ok") => Ok(()),
        fault => Err(Problem::Damaged(fault.unwrap_or_default().to_owned())),
    }
}

/// Claims the file for this bot and connects to it, up to date. Nothing is written before it has
/// passed every check and, if it is to be upgraded, has been copied.
pub(super) async fn prepare(
    file: &DatabaseFile,
    known: &Migrator,
) -> Result<(Claim, SqliteConnection), Problem> {
    let mut reader = file.reader().await?;
    let vetted = vet(file, &mut reader, known).await;
    reader.close().await?;
    let (claim, age) = vetted?;
    let mut writer = file.writer(PATIENCE).await?;
    if age != Age::Current {
        known.run_direct(None, &mut writer, false).await?;
    }
    Ok((claim, writer))
}

async fn vet(
    file: &DatabaseFile,
    db: &mut SqliteConnection,
    known: &Migrator,
) -> Result<(Claim, Age), Problem> {
    let age = age(db, known).await?;
    let claim = file.claim()?;
    check_sound(db).await?;
    if let Age::Older { version } = age {
        let mut backup = file.beside(&format!(".v{version}.backup"));
        for nth in 2.. {
            match file.copy(db, &backup).await {
                Err(Problem::Exists) => backup = file.beside(&format!(".v{version}.backup{nth}")),
                outcome => {
                    outcome?;
                    break;
                }
            }
        }
        tracing::info!("upgrading the database; the old one is kept as {}", backup.display());
    }
    Ok((claim, age))
}
