//! Puzzles that players have flagged or admins have retired.

use sqlx::{FromRow, SqliteConnection};

use super::admin::AdminDb;
use super::calendar::Now;
use super::error::StoreError;
use super::key::TableKey;
use super::players::{self, PlayerId};
use super::reader::Reader;
use super::sql::{for_table, json_list};
use crate::table::Record;

const MAX_REASON_CHARS: usize = 200;

/// A flag on a puzzle, or its retirement.
#[derive(Clone, Debug, PartialEq, Eq, FromRow)]
pub struct PuzzleReport {
    pub id: u64,
    pub at: String,
    pub network: String,
    /// `None` for a daily puzzle.
    pub channel: Option<String>,
    pub category: String,
    /// `None` while it is still being played where it was reported.
    pub puzzle: Option<String>,
    pub player: Option<String>,
    pub reason: String,
    /// Whether this is the row that keeps the puzzle out of play.
    pub retires: bool,
}

/// Flags the table's last puzzle, if it has shown one.
pub(super) async fn flag(
    db: &mut SqliteConnection,
    table: &TableKey,
    by: Option<&Record>,
    reason: &str,
    now: &Now,
) -> sqlx::Result<bool> {
    let player = match by {
        Some(record) => Some(players::save(db, &table.network, record.into()).await?),
        None => None,
    };
    let reason: String = reason.chars().take(MAX_REASON_CHARS).collect();
    add(db, table, Addition { player, reason, retires: false }, now).await
}

/// Retires the table's last puzzle, if it has shown one, and takes it off the coming days.
pub(super) async fn retire(
    db: &mut SqliteConnection,
    table: &TableKey,
    now: &Now,
) -> sqlx::Result<bool> {
    let retirement = Addition { player: None, reason: String::new(), retires: true };
    let added = add(db, table, retirement, now).await?;
    sqlx::query(
        "DELETE FROM daily_puzzles
         WHERE day > ? AND fingerprint IN (SELECT fingerprint FROM reports WHERE retires = 1)",
    )
    .bind(now.today().to_string())
    .execute(db)
    .await?;
    Ok(added)
}

struct Addition {
    player: Option<PlayerId>,
    reason: String,
    retires: bool,
}

/// Replaces the same player's earlier report of the puzzle, so that nobody can fill the table.
async fn add(
    db: &mut SqliteConnection,
    table: &TableKey,
    Addition { player, reason, retires }: Addition,
    now: &Now,
) -> sqlx::Result<bool> {
    let sql = "DELETE FROM reports WHERE retires = ?3 AND player_id IS ?4 AND fingerprint = (
                   SELECT fingerprint FROM last_shown WHERE network = ?1 AND channel = ?2);
               INSERT INTO reports
               SELECT NULL, network, ?5, ?6, fingerprint, category, puzzle, ?4, ?7, ?3
               FROM last_shown WHERE network = ?1 AND channel = ?2";
    let query = for_table(table, sql).bind(retires).bind(player).bind(table.public_channel());
    Ok(query.bind(now.datetime()).bind(reason).execute(db).await?.rows_affected() > 0)
}

/// Undoes the network's latest retirement, if it has one.
pub(super) async fn unretire(db: &mut SqliteConnection, network: &str) -> sqlx::Result<bool> {
    let sql = "DELETE FROM reports
               WHERE id = (SELECT max(id) FROM reports WHERE retires = 1 AND network = ?)";
    Ok(sqlx::query(sql).bind(network).execute(db).await?.rows_affected() > 0)
}

pub(super) async fn retired(db: &mut SqliteConnection) -> sqlx::Result<Vec<u64>> {
    let sql = "SELECT json_group_array(fingerprint) FROM reports WHERE retires = 1";
    let json: String = sqlx::query_scalar(sql).fetch_one(db).await?;
    Ok(json_list(&json)?.into_iter().map(i64::cast_unsigned).collect())
}

impl Reader {
    /// Newest first.
    pub async fn reports(&mut self) -> Result<Vec<PuzzleReport>, StoreError> {
        // A channel's puzzle is taken to be in play if it is the last one shown, the channel has a
        // saved game, and its latest game has no result for the puzzle.
        sqlx::query_as(
            "SELECT id, at, network, nullif(channel, '') AS channel, category, reason, retires,
                (SELECT player FROM player_names WHERE player_id = report.player_id) AS player,
                CASE WHEN channel = '' AND EXISTS (
                         SELECT 1 FROM daily_puzzles
                         WHERE (network, fingerprint) = (report.network, report.fingerprint)
                           AND day <= ? AND ends_at > ?)
                     THEN NULL
                     WHEN EXISTS (
                         SELECT 1 FROM last_shown JOIN saved_states USING (network, channel)
                         WHERE (network, channel, fingerprint)
                             = (report.network, report.channel, report.fingerprint))
                      AND NOT EXISTS (
                         SELECT 1 FROM played_puzzles WHERE puzzle = report.puzzle AND game_id = (
                             SELECT max(id) FROM games
                             WHERE network = report.network AND channel = report.channel))
                     THEN NULL
                     ELSE puzzle END AS puzzle
         FROM reports AS report ORDER BY id DESC",
        )
        .bind(self.now.today().to_string())
        .bind(self.now.datetime())
        .fetch_all(&mut self.db)
        .await
        .map_err(StoreError::from)
    }
}

impl AdminDb {
    /// Deletes a flag or a retirement, and returns whether there was one.
    pub async fn dismiss(&mut self, report: i64) -> Result<bool, StoreError> {
        let delete = sqlx::query("DELETE FROM reports WHERE id = ?").bind(report);
        self.write(async |db| Ok(delete.execute(db).await?.rows_affected() > 0)).await
    }
}
