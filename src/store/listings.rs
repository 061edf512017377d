//! The rows that `wheelbot stats` prints.

use serde_json::Value;
use sqlx::{Column, Executor, FromRow, Row, SqlSafeStr, Statement as _};

use super::db::Db;
use super::error::Result;
use super::players::{search_name, split_kind};
use super::sql::{Params, integer, params};

/// SQLite has no truth values, so these columns are known by name.
const FLAGS: [&str; 2] = ["won", "retired"];

/// What a query gave, under the names that it gave it.
#[derive(Debug)]
pub struct Listing {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Value>>,
}

/// Which games to list. The default is all of them.
#[derive(Clone, Debug, Default)]
pub struct GameFilter {
    pub network: Option<String>,
    pub channel: Option<String>,
    /// As somebody typed it.
    pub player: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, FromRow)]
pub struct AdjustmentRow {
    pub at: String,
    pub player: String,
    pub old_winnings: u64,
    pub old_won: bool,
    pub winnings: u64,
    pub won: bool,
    pub reason: String,
}

impl Db {
    pub(super) async fn list(&mut self, sql: &'static str, params: Params) -> Result<Listing> {
        let statement = self.connection.prepare(sql.into_sql_str()).await?;
        let columns: Vec<_> = statement.columns().iter().map(|it| it.name().to_owned()).collect();
        let mut rows = Vec::new();
        for row in statement.query_with(params?).fetch_all(&mut self.connection).await? {
            let cell = |(at, name): (usize, &String)| match row.try_get::<Option<i64>, _>(at) {
                Ok(number) if FLAGS.contains(&name.as_str()) => Ok(number.map(|it| it != 0).into()),
                Ok(number) => Ok(number.into()),
                Err(_) => row.try_get::<String, _>(at).map(Value::from),
            };
            rows.push(columns.iter().enumerate().map(cell).collect::<Result<_, _>>()?);
        }
        Ok(Listing { columns, rows })
    }

    /// The results of the last `count` seated games, newest first.
    pub async fn results(&mut self, filter: &GameFilter, count: usize) -> Result<Listing> {
        let sql = "SELECT game_id, network, channel, format, finished_at, player, winnings, won
             FROM game_results WHERE game_id IN (
                 SELECT id FROM games
                 WHERE mode = 'seated' AND EXISTS (SELECT 1 FROM results WHERE game_id = games.id)
                   AND (?1 IS NULL OR network = ?1) AND (?2 IS NULL OR channel = ?2 COLLATE NOCASE)
                   AND (?3 IS NULL OR id IN (
                       SELECT game_id FROM players JOIN results ON player_id = players.id
                       WHERE search_name = ?3 AND (?4 IS NULL OR kind = ?4)))
                 ORDER BY finished_at DESC, id DESC LIMIT ?5)
             ORDER BY finished_at DESC, game_id DESC, won DESC, winnings DESC, player";
        let (name, kind) = filter.player.as_deref().map(split_kind).unzip();
        let (name, kind) = (name.map(search_name), kind.flatten());
        self.list(sql, params![filter.network, filter.channel, name, kind, integer(count)]).await
    }

    pub async fn log(&mut self, game: i64) -> Result<Listing> {
        let sql =
            "SELECT step, at, player, action, detail FROM game_log WHERE game_id = ? ORDER BY step";
        self.list(sql, params![game]).await
    }

    pub async fn adjustments(&mut self, game: i64) -> Result<Vec<AdjustmentRow>> {
        let sql = "SELECT * FROM adjustments JOIN player_names USING (player_id)
             WHERE game_id = ? ORDER BY id";
        self.rows(sql, params![game]).await
    }

    /// Hardest first: the least often solved, then those that needed the most letters. Times
    /// that a puzzle was skipped or cut short do not count.
    pub async fn difficulty(
        &mut self,
        network: Option<&str>,
        easiest_first: bool,
        count: usize,
    ) -> Result<Listing> {
        let sql = "SELECT played, solved, hidden_percent, seconds, category, puzzle FROM (
                 SELECT max(category) AS category, puzzle, count(*) AS played,
                        sum(played.outcome = 'solved') AS solved,
                        CAST(round(avg(iif(played.outcome = 'solved', hidden_percent, 0))) AS INTEGER)
                            AS hidden_percent,
                        CAST(round(avg(seconds)) AS INTEGER) AS seconds
                 FROM played_puzzles AS played
                 JOIN game_secrecy USING (game_id) JOIN games ON games.id = game_id
                 WHERE played.outcome != 'dropped' AND NOT is_secret AND (?1 IS NULL OR network = ?1)
                 GROUP BY puzzle)
             ORDER BY ?2 * 1.0 * solved / played, ?2 * hidden_percent, played DESC, puzzle LIMIT ?3";
        let order = if easiest_first { -1 } else { 1 };
        self.list(sql, params![network, order, integer(count)]).await
    }

    /// The formats that have a ranking.
    pub async fn formats(&mut self) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT format FROM game_scores WHERE mode = 'seated' ORDER BY format";
        self.column(sql, params![]).await
    }
}
