//! An admin's changes to records and results.

use sqlx::AssertSqlSafe;

use super::admin::AdminDb;
use super::cleanup::KEYED_TABLES;
use super::error::StoreError;
use super::players::PlayerId;
use super::sql::integer;
use crate::game::Money;

/// Matches the daily tables of player `?1`, whatever their day.
const DAILY_TABLES: &str = "channel LIKE 'daily %' AND (network, substr(channel, 18)) = (
    SELECT network, kind || ' ' || folded_name FROM players WHERE id = ?1)";

/// A correction of one player's result in one game. What is `None` stays as it is.
#[derive(Clone, Debug)]
pub struct Adjustment {
    pub game: i64,
    pub player: PlayerId,
    pub winnings: Option<Money>,
    pub won: Option<bool>,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Erased {
    WithoutTrace,
    /// No query finds the record, but a long read or a full disk kept its bytes in the file.
    FromTablesOnly,
}

impl AdminDb {
    /// Returns whether the game has a result for the player.
    pub async fn adjust(&mut self, change: &Adjustment) -> Result<bool, StoreError> {
        let query = sqlx::query(
            "INSERT INTO adjustments (game_id, player_id, old_winnings, old_won, winnings, won, reason)
             SELECT ?1, ?2, winnings, won, coalesce(?3, winnings), coalesce(?4, won), ?5
             FROM results WHERE game_id = ?1 AND player_id = ?2;
             UPDATE results SET winnings = coalesce(?3, winnings), won = coalesce(?4, won)
             WHERE game_id = ?1 AND player_id = ?2;
             UPDATE participants SET winnings = results.winnings, won = results.won FROM results
             WHERE (results.game_id, results.player_id) = (?1, ?2)
               AND (participants.game_id, participants.player_id) = (?1, ?2)",
        )
        .bind(change.game)
        .bind(change.player)
        .bind(change.winnings.map(|winnings| integer(winnings.0)))
        .bind(change.won)
        .bind(&change.reason);
        self.write(async |db| Ok(query.execute(db).await?.rows_affected() > 0)).await
    }

    /// Moves all that one record has to another. Where both played one game, their winnings add up;
    /// where both tried one daily puzzle, the first try counts.
    pub async fn merge(&mut self, from: PlayerId, into: PlayerId) -> Result<(), StoreError> {
        if from == into {
            return Ok(());
        }
        let sql = format!(
            "DELETE FROM results WHERE player_id IN (?1, ?2) AND game_id IN (
                 SELECT max(game_id) FROM results CROSS JOIN games ON games.id = game_id
                 WHERE player_id IN (?1, ?2) AND day IS NOT NULL GROUP BY day HAVING count(*) > 1);

             INSERT INTO participants
             SELECT game_id, ?2, seat, winnings, won FROM participants WHERE player_id = ?1
             ON CONFLICT DO UPDATE SET
                 winnings = CAST(winnings + excluded.winnings AS INTEGER), won = max(won, excluded.won);
             INSERT INTO results SELECT game_id, ?2, winnings, won FROM results WHERE player_id = ?1
             ON CONFLICT DO UPDATE SET
                 winnings = CAST(winnings + excluded.winnings AS INTEGER), won = max(won, excluded.won);

             UPDATE steps SET player_id = ?2 WHERE player_id = ?1;
             UPDATE played_puzzles SET solver_id = ?2 WHERE solver_id = ?1;
             UPDATE adjustments SET player_id = ?2 WHERE player_id = ?1;
             UPDATE reports SET player_id = ?2 WHERE player_id = ?1;
             UPDATE OR IGNORE subscriptions SET player_id = ?2 WHERE player_id = ?1;
             INSERT OR IGNORE INTO marks
             SELECT network, substr(channel, 1, 17) || (
                        SELECT kind || ' ' || folded_name FROM players WHERE id = ?2), topic, at
             FROM marks WHERE {DAILY_TABLES};
             DELETE FROM players WHERE id = ?1"
        );
        let query = sqlx::query(AssertSqlSafe(sql)).bind(from).bind(into);
        self.write(async |db| query.execute(db).await.map(drop)).await
    }

    /// Deletes a player, which foreign keys carry to every other row. Then it rewrites the file,
    /// whose unused space would still hold the name.
    pub async fn erase(&mut self, player: PlayerId) -> Result<Erased, StoreError> {
        self.write(async |db| {
            for table in KEYED_TABLES {
                let sql = AssertSqlSafe(format!("DELETE FROM {table} WHERE {DAILY_TABLES}"));
                sqlx::query(sql).bind(player).execute(&mut *db).await?;
            }
            let sql = "UPDATE games SET winner_erased = 1
                       WHERE id IN (SELECT game_id FROM participants WHERE player_id = ?1 AND won);
                       DELETE FROM players WHERE id = ?1";
            sqlx::query(sql).bind(player).execute(db).await
        })
        .await?;
        Ok(if self.vacuum().await == Ok(true) {
            Erased::WithoutTrace
        } else {
            Erased::FromTablesOnly
        })
    }
}
