//! The bot's database as an admin sees it, from another process.

use std::collections::BTreeMap;
use std::path::Path;

use sqlx::sqlite::{SqliteConnectOptions, SqliteRow};
use sqlx::{Connection, FromRow, SqliteConnection};
use tokio::runtime::{self, Runtime};

use super::Ending;
use super::wait::TIMEOUT;

pub struct Database {
    connection: SqliteConnection,
    runtime: Runtime,
}

impl Database {
    pub fn open(file: &Path) -> Self {
        let runtime = runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let options = SqliteConnectOptions::new().filename(file).busy_timeout(TIMEOUT);
        Self {
            connection: runtime.block_on(SqliteConnection::connect_with(&options)).unwrap(),
            runtime,
        }
    }

    pub fn execute(&mut self, sql: &'static str) {
        self.runtime.block_on(sqlx::query(sql).execute(&mut self.connection)).unwrap();
    }

    pub fn rows<T>(&mut self, sql: &'static str) -> Vec<T>
    where
        T: for<'row> FromRow<'row, SqliteRow> + Send + Unpin,
    {
        self.runtime.block_on(sqlx::query_as(sql).fetch_all(&mut self.connection)).unwrap()
    }

    /// Both views hold these games of single players, each once, and nothing else.
    #[track_caller]
    pub fn assert_holds(&mut self, endings: &[Ending]) {
        let mut results = Vec::new();
        let mut stats = BTreeMap::<String, [i64; 4]>::new();
        for ending in endings {
            assert!(!ending.totals.is_empty(), "no totals were announced: {ending:?}");
            for (player, &amount) in &ending.totals {
                results.push((player.clone(), amount, ending.won(player)));
                let [played, won, total, best] = stats.entry(player.clone()).or_default();
                *played += 1;
                *won += i64::from(ending.won(player));
                *total += amount;
                *best = amount.max(*best);
            }
        }
        results.sort();
        let stored: Vec<(String, i64, bool)> =
            self.rows("SELECT player, winnings, won FROM game_results ORDER BY 1, 2, 3");
        assert_eq!(stored, results);

        let stored = self
            .rows("SELECT player, games_played, games_won, total_winnings, best_game FROM player_stats")
            .into_iter()
            .map(|(player, played, won, total, best)| (player, [played, won, total, best]));
        assert_eq!(stored.collect::<BTreeMap<_, _>>(), stats);
    }
}
