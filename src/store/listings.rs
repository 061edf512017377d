//! The rows that `wheelbot stats` prints.

use sqlx::FromRow;

use super::error::StoreError;
use super::players::{search_name, split_kind};
use super::reader::Reader;
use super::sql::integer;

/// Which games to list. The default is all of them.
#[derive(Clone, Debug, Default)]
pub struct GameFilter {
    pub network: Option<String>,
    pub channel: Option<String>,
    /// As somebody typed it.
    pub player: Option<String>,
}

/// A row of the view `game_results`.
#[derive(Clone, Debug, PartialEq, Eq, FromRow)]
pub struct ResultRow {
    pub game_id: u64,
    pub network: String,
    pub channel: String,
    pub format: String,
    pub finished_at: String,
    pub player: String,
    pub winnings: u64,
    pub won: bool,
}

/// A row of the view `game_log`.
#[derive(Clone, Debug, PartialEq, Eq, FromRow)]
pub struct LogRow {
    pub step: u64,
    pub at: String,
    pub player: Option<String>,
    pub action: String,
    pub detail: Option<String>,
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

/// How one puzzle has fared, not counting the times that it was skipped or cut short.
#[derive(Clone, Debug, PartialEq, Eq, FromRow)]
pub struct PuzzleDifficulty {
    pub category: String,
    pub puzzle: String,
    pub played: u64,
    pub solved: u64,
    /// The mean share that was hidden at a solve. A play without one counts as 0.
    pub hidden_percent: u64,
    pub seconds: Option<u64>,
}

impl Reader {
    /// The results of the last `count` seated games, newest first.
    pub async fn results(
        &mut self,
        filter: &GameFilter,
        count: usize,
    ) -> Result<Vec<ResultRow>, StoreError> {
        let player = filter.player.as_deref().map(split_kind);
        sqlx::query_as(
            "SELECT * FROM game_results WHERE game_id IN (
                 SELECT id FROM games
                 WHERE mode = 'seated' AND EXISTS (SELECT 1 FROM results WHERE game_id = games.id)
                   AND (?1 IS NULL OR network = ?1) AND (?2 IS NULL OR channel = ?2 COLLATE NOCASE)
                   AND (?3 IS NULL OR id IN (
                       SELECT game_id FROM players JOIN results ON player_id = players.id
                       WHERE search_name = ?3 AND (?4 IS NULL OR kind = ?4)))
                 ORDER BY finished_at DESC, id DESC LIMIT ?5)
             ORDER BY finished_at DESC, game_id DESC, won DESC, winnings DESC, player",
        )
        .bind(&filter.network)
        .bind(&filter.channel)
        .bind(player.map(|(name, _)| search_name(name)))
        .bind(player.and_then(|(_, kind)| kind))
        .bind(integer(count))
        .fetch_all(&mut self.db)
        .await
        .map_err(StoreError::from)
    }

    pub async fn log(&mut self, game: i64) -> Result<Vec<LogRow>, StoreError> {
        let query = sqlx::query_as("SELECT * FROM game_log WHERE game_id = ? ORDER BY step");
        query.bind(game).fetch_all(&mut self.db).await.map_err(StoreError::from)
    }

    pub async fn adjustments(&mut self, game: i64) -> Result<Vec<AdjustmentRow>, StoreError> {
        sqlx::query_as(
            "SELECT * FROM adjustments JOIN player_names USING (player_id)
             WHERE game_id = ? ORDER BY id",
        )
        .bind(game)
        .fetch_all(&mut self.db)
        .await
        .map_err(StoreError::from)
    }

    /// Hardest first: the least often solved, then those that needed the most letters.
    pub async fn difficulty(
        &mut self,
        network: Option<&str>,
        easiest_first: bool,
        count: usize,
    ) -> Result<Vec<PuzzleDifficulty>, StoreError> {
        sqlx::query_as(
            "SELECT * FROM (
                 SELECT max(category) AS category, puzzle, count(*) AS played,
                        sum(played.outcome = 'solved') AS solved,
                        CAST(round(avg(iif(played.outcome = 'solved', hidden_percent, 0))) AS INTEGER)
                            AS hidden_percent,
                        CAST(round(avg(seconds)) AS INTEGER) AS seconds
                 FROM played_puzzles AS played
                 JOIN game_secrecy USING (game_id) JOIN games ON games.id = game_id
                 WHERE played.outcome != 'dropped' AND NOT is_secret AND (?1 IS NULL OR network = ?1)
                 GROUP BY puzzle)
             ORDER BY ?2 * 1.0 * solved / played, ?2 * hidden_percent, played DESC, puzzle LIMIT ?3",
        )
        .bind(network)
        .bind(if easiest_first { -1 } else { 1 })
        .bind(integer(count))
        .fetch_all(&mut self.db)
        .await
        .map_err(StoreError::from)
    }

    /// The formats that have a ranking.
    pub async fn formats(&mut self) -> Result<Vec<String>, StoreError> {
        let sql = "SELECT DISTINCT format FROM game_scores WHERE mode = 'seated' ORDER BY format";
        sqlx::query_scalar(sql).fetch_all(&mut self.db).await.map_err(StoreError::from)
    }
}
