//! The least that saving a move can cost: one row of the same size, committed on the same disk with
//! the same promise of surviving a power cut.

use std::time::{Duration, Instant};

use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{ConnectOptions, SqliteConnection};
use tokio::runtime::{self, Runtime};

use crate::support::Bot;
use crate::times::Times;

pub struct BareCommit {
    pub commits: Times,
    /// The same call with no writing in it. It is sqlx's trip to its thread, which is not SQLite's.
    pub overheads: Times,
    state: String,
    db: SqliteConnection,
    runtime: Runtime,
}

impl BareCommit {
    /// The bot must have a game running.
    pub fn beside(bot: &Bot) -> Self {
        let (state,): (String,) = bot.database().rows("SELECT state FROM saved_states").remove(0);
        let runtime = runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let options = SqliteConnectOptions::new()
            .filename(bot.path("bare.db"))
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .pragma("fullfsync", "on")
            .pragma("wal_autocheckpoint", "100")
            .disable_statement_logging();
        let mut db = runtime.block_on(options.connect()).unwrap();
        let create = sqlx::query("CREATE TABLE game AS SELECT 0 AS moves, '' AS state");
        runtime.block_on(create.execute(&mut db)).unwrap();
        Self { commits: Times::default(), overheads: Times::default(), state, db, runtime }
    }

    pub fn commit(&mut self) {
        let time = self.time("UPDATE game SET moves = moves + 1, state = ?");
        self.commits.push(time);
    }

    pub fn do_nothing(&mut self) {
        let time = self.time("SELECT ? WHERE false");
        self.overheads.push(time);
    }

    pub fn median(&self) -> f64 {
        self.commits.median() - self.overheads.median()
    }

    fn time(&mut self, sql: &'static str) -> Duration {
        let query = sqlx::query(sql).bind(&self.state);
        let start = Instant::now();
        self.runtime.block_on(query.execute(&mut self.db)).unwrap();
        start.elapsed()
    }
}
