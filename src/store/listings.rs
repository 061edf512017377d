//! The rows that `wheelbot stats` prints.

use sqlx::{FromRow, SqliteConnection};

use super::players::{search_name, split_kind};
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

/// The results of the last `count` seated games, newest first.
pub(super) async fn results(
    db: &mut SqliteConnection,
    filter: &GameFilter,
    count: usize,
) -> sqlx::Result<Vec<ResultRow>> {
    let player = filter.player.as_deref().map(split_kind);
    sqlx::query_as(
        "SELECT * FROM game_results WHERE game_id IN (
             SELECT id FROM games NOT INDEXED
             WHERE mode = 'seated' AND top_winnings IS NOT NULL
               AND (?1 IS NULL OR network = ?1) AND (?2 IS NULL OR channel = ?2 COLLATE NOCASE)
               AND (?3 IS NULL OR id IN (
                   SELECT game_id FROM players JOIN results ON player_id = players.id
                   WHERE search_name = ?3 AND (?4 IS NULL OR kind = ?4)))
             ORDER BY id DESC LIMIT ?5)
         ORDER BY game_id DESC, won DESC, winnings DESC, player",
    )
    .bind(&filter.network)
    .bind(&filter.channel)
    .bind(player.map(|(name, _)| search_name(name)))
    .bind(player.and_then(|(_, kind)| kind))
    .bind(integer(count))
    .fetch_all(db)
    .await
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

pub(super) async fn log(db: &mut SqliteConnection, game: i64) -> sqlx::Result<Vec<LogRow>> {
    let query = sqlx::query_as("SELECT * FROM game_log WHERE game_id = ? ORDER BY step");
    query.bind(game).fetch_all(db).await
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

pub(super) async fn adjustments(
    db: &mut SqliteConnection,
    game: i64,
) -> sqlx::Result<Vec<AdjustmentRow>> {
    sqlx::query_as(
        "SELECT * FROM adjustments JOIN player_names USING (player_id)
         WHERE game_id = ? ORDER BY id",
    )
    .bind(game)
    .fetch_all(db)
    .await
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

/// Hardest first: the least often solved, then those that needed the most letters.
pub(super) async fn difficulty(
    db: &mut SqliteConnection,
    network: Option<&str>,
    easiest_first: bool,
    count: usize,
) -> sqlx::Result<Vec<PuzzleDifficulty>> {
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
    .fetch_all(db)
    .await
}

/// The formats that have a ranking.
pub(super) async fn formats(db: &mut SqliteConnection) -> sqlx::Result<Vec<String>> {
    let sql = "SELECT DISTINCT format FROM boards WHERE format != '' ORDER BY format";
    sqlx::query_scalar(sql).fetch_all(db).await
}
