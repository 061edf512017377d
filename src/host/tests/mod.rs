//! Actors with real tables and real SQLite files, on a virtual clock.

mod channel;
mod community;
mod daily;
mod frozen;
mod hosting;
mod panics;
mod players;
mod records;
mod visibility;

use std::path::PathBuf;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Row, SqliteConnection};
use tempfile::TempDir;

use super::{Host, TableKey};
use crate::store::Store;
use channel::Channel;

/// A bot's host, and an admin's connection to its database.
struct Bot {
    _folder: TempDir,
    store: Store,
    host: Host,
    admin: SqliteConnection,
}

impl Bot {
    async fn new() -> Self {
        Self::with_database(b"").await
    }

    async fn with_database(bytes: &[u8]) -> Self {
        let folder = TempDir::new().unwrap();
        let path = Self::path_in(&folder);
        std::fs::write(&path, bytes).unwrap();
        let store = Store::open(&path).await.unwrap();
        let admin = SqliteConnectOptions::new().filename(path).connect().await.unwrap();
        let host = Host { clock: Host::stepped().clock, ..Host::new(Some(store.clone())) };
        Self { _folder: folder, store, host, admin }
    }

    fn path_in(folder: &TempDir) -> PathBuf {
        folder.path().join("wheelbot.db")
    }

    async fn open(&self, name: &str) -> Channel {
        Channel::open(&self.host, name).await
    }

    /// The rows, as `sqlite3` prints them.
    async fn sql(&mut self, sql: &str) -> Vec<String> {
        let rows = sqlx::raw_sql(AssertSqlSafe(sql)).fetch_all(&mut self.admin).await.unwrap();
        let line = |row: &sqlx::sqlite::SqliteRow| {
            let cell = |at| row.try_get_unchecked::<String, _>(at).unwrap();
            (0..row.len()).map(cell).collect::<Vec<_>>().join("|")
        };
        rows.iter().map(line).collect()
    }
}

fn key(channel: &str) -> TableKey {
    TableKey { network: "home".into(), channel: channel.into() }
}
