//! An admin's changes to records and results.

use super::admin::AdminDb;
use super::db::Db;
use super::error::Result;
use super::players::PlayerId;
use super::sql::{Params, integer, params};
use crate::game::Money;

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

/// How many have ever been made. A running bot watches it, to drop what it shows from memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, sqlx::FromRow)]
pub struct Corrections {
    pub total: i64,
    pub erasures: i64,
}

impl Db {
    pub async fn corrections(&mut self) -> Result<Corrections> {
        let sql = "SELECT coalesce(sum(CAST(value AS INTEGER)), 0) AS total,
                    coalesce(sum(CAST(value AS INTEGER)) FILTER (WHERE name = 'erasures'), 0) AS erasures
             FROM settings WHERE name IN ('erasures', 'other corrections')";
        self.row(sql, params![]).await
    }
}

impl AdminDb {
    /// Counts a correction as one of its kind, and returns whether it changed anything.
    async fn correct(&mut self, kind: &str, sql: &'static str, params: Params) -> Result<bool> {
        let count =
            "INSERT INTO settings VALUES (?, 1) ON CONFLICT DO UPDATE SET value = value + 1";
        self.write(async |db| {
            db.execute(count, params![kind]).await?;
            Ok(db.rows_changed(sql, params).await? > 0)
        })
        .await
    }

    /// Returns whether the game has a result for the player.
    pub async fn adjust(&mut self, change: &Adjustment) -> Result<bool> {
        let sql = "INSERT INTO adjustments (game_id, player_id, old_winnings, old_won, winnings, won, reason)
             SELECT ?1, ?2, winnings, won, coalesce(?3, winnings), coalesce(?4, won), ?5
             FROM results WHERE game_id = ?1 AND player_id = ?2;
             UPDATE results SET winnings = coalesce(?3, winnings), won = coalesce(?4, won)
             WHERE game_id = ?1 AND player_id = ?2;
             UPDATE participants SET winnings = results.winnings, won = results.won FROM results
             WHERE (results.game_id, results.player_id) = (?1, ?2)
               AND (participants.game_id, participants.player_id) = (?1, ?2)";
        let winnings = change.winnings.map(|winnings| integer(winnings.0));
        let params = params![change.game, change.player, winnings, change.won, change.reason];
        self.correct("other corrections", sql, params).await
    }

    /// Moves all that one record has to another. Where both played one game, their winnings add up;
    /// where both tried one daily puzzle, the first try counts.
    pub async fn merge(&mut self, from: PlayerId, into: PlayerId) -> Result<()> {
        if from == into {
            return Ok(());
        }
        let sql = "DELETE FROM results WHERE player_id IN (?1, ?2) AND game_id IN (
                 SELECT max(game_id) FROM results CROSS JOIN games ON games.id = game_id
                 WHERE player_id IN (?1, ?2) AND day IS NOT NULL GROUP BY day, language HAVING count(*) > 1);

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
             UPDATE submissions SET author_id = ?2 WHERE author_id = ?1;
             UPDATE OR IGNORE insiders SET player_id = ?2 WHERE player_id = ?1;
             UPDATE OR IGNORE subscriptions SET player_id = ?2 WHERE player_id = ?1;
             UPDATE daily_tries
             SET (kind, folded_name, name) = (SELECT kind, folded_name, name FROM players WHERE id = ?2)
             WHERE (network, kind, folded_name) = (SELECT network, kind, folded_name FROM players WHERE id = ?1);
             UPDATE links
             SET (kind, folded_name, name) = (SELECT kind, folded_name, name FROM players WHERE id = ?2)
             WHERE (network, kind, folded_name) = (SELECT network, kind, folded_name FROM players WHERE id = ?1);
             UPDATE daily_tries AS later SET is_over = 1, state = NULL, post_to = NULL
             WHERE is_scored AND NOT is_over
               AND (network, kind, folded_name) = (SELECT network, kind, folded_name FROM players WHERE id = ?2)
               AND EXISTS (
                   SELECT 1 FROM daily_tries WHERE is_scored AND (is_over OR id < later.id)
                     AND (network, kind, folded_name, language, day)
                       = (later.network, later.kind, later.folded_name, later.language, later.day));
             DELETE FROM players WHERE id = ?1";
        self.correct("other corrections", sql, params![from, into]).await.map(drop)
    }

    /// Deletes a player, which foreign keys carry to every other row. Then it rewrites the file,
    /// whose unused space would still hold the name.
    pub async fn erase(&mut self, player: PlayerId) -> Result<Erased> {
        let sql = "UPDATE games SET winner_erased = 1
                       WHERE id IN (SELECT game_id FROM participants WHERE player_id = ?1 AND won);
                       UPDATE saved_states
                       SET state = json_remove(state, '$.carryover.last_game', '$.carryover.open_run')
                       WHERE json_valid(state);
                       DELETE FROM daily_tries WHERE (network, kind, folded_name)
                           = (SELECT network, kind, folded_name FROM players WHERE id = ?1);
                       DELETE FROM submissions WHERE author_id = ?1 AND NOT approved;
                       DELETE FROM ignores WHERE (network, name)
                           = (SELECT network, lower(name) FROM players WHERE id = ?1);
                       DELETE FROM links WHERE (network, kind, folded_name)
                           = (SELECT network, kind, folded_name FROM players WHERE id = ?1);
                       DELETE FROM players WHERE id = ?1";
        self.correct("erasures", sql, params![player]).await?;
        let is_rewritten = self.vacuum().await == Ok(true);
        Ok(if is_rewritten { Erased::WithoutTrace } else { Erased::FromTablesOnly })
    }
}
