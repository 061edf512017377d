//! The store against real SQLite files.

mod manual;
mod opening;
mod records;
mod saving;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, Row, SqliteConnection};
use tempfile::TempDir;

use super::{Commit, Store, TableKey};
use crate::game::Money;
use crate::table::{GameId, GameResult, Milestone, PlayerResult, Record, RecordKind, SaveAction};

/// A running bot's database, and an admin's connection to it.
struct Site {
    folder: TempDir,
    path: PathBuf,
    store: Store,
    admin: SqliteConnection,
}

impl Site {
    async fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("wheelbot.db");
        let store = Store::open(&path).await.unwrap();
        Self { admin: connect(&path).await, folder, path, store }
    }

    /// Stops the bot, and leaves its file.
    async fn stop(self) -> (TempDir, PathBuf) {
        self.admin.close().await.unwrap();
        self.store.close().await;
        (self.folder, self.path)
    }

    async fn sql(&mut self, sql: &str) -> Vec<String> {
        rows(&mut self.admin, sql).await
    }

    async fn pay(&self, channel: &str, players: &[(Record, u64)]) -> Vec<Milestone> {
        self.store.commit(key(channel), finished(rand::random(), players)).await.unwrap()
    }
}

async fn connect(path: &Path) -> SqliteConnection {
    SqliteConnectOptions::new().filename(path).create_if_missing(true).connect().await.unwrap()
}

/// As `sqlite3` prints them.
async fn rows(db: &mut SqliteConnection, sql: &str) -> Vec<String> {
    let rows = sqlx::raw_sql(AssertSqlSafe(sql)).fetch_all(db).await.unwrap();
    let line = |row: &sqlx::sqlite::SqliteRow| {
        let cell = |at| row.try_get_unchecked::<Option<String>, _>(at).unwrap().unwrap_or_default();
        (0..row.len()).map(cell).collect::<Vec<_>>().join("|")
    };
    rows.iter().map(line).collect()
}

fn key(channel: &str) -> Arc<TableKey> {
    Arc::new(TableKey { network: "home".into(), channel: channel.into() })
}

fn nick(name: &str) -> Record {
    Record { kind: RecordKind::Claimed, key: name.to_lowercase(), name: name.into() }
}

fn account(name: &str) -> Record {
    Record { kind: RecordKind::Verified, ..nick(name) }
}

fn keeping(action: SaveAction) -> Commit {
    Commit { set_aside: None, action, shown: Vec::new(), result: None }
}

/// The first player wins.
fn finished(id: u64, players: &[(Record, u64)]) -> Commit {
    let players = players.iter().enumerate().map(|(nth, (record, winnings))| PlayerResult {
        record: record.clone(),
        winnings: Money(*winnings),
        won: nth == 0,
    });
    let result = GameResult { id: GameId(id), format: "quick".into(), players: players.collect() };
    Commit { result: Some(result), ..keeping(SaveAction::Nothing) }
}
