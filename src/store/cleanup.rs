//! Deleting what has expired. Results, and the puzzles that were played, never do.

use super::db::Db;
use super::error::Result;
use super::handle::Store;
use super::sql::params;

/// Steps are deleted this many at a time, so that no move waits long.
const MAX_STEPS_AT_ONCE: u32 = 2000;
const SECONDS_IN_A_DAY: i64 = 24 * 60 * 60;

const DAYS_TRIES_ARE_KEPT: i64 = 7;

impl Store {
    pub(super) async fn clean_up(&self, history_days: u32) -> Result<()> {
        self.write(Db::expire).await?;
        while self.write(async |db| db.prune_log(history_days).await).await? {}
        Ok(())
    }
}

impl Db {
    /// Follows the time zone, deletes the addresses that are no longer needed, with old daily tries,
    /// and ends the games that can never go on.
    pub(super) async fn expire(&mut self) -> Result<()> {
        self.save_zone().await?;
        self.follow_zone().await?;
        self.expire_links().await?;
        let oldest_try = self.now.unix() - DAYS_TRIES_ARE_KEPT * SECONDS_IN_A_DAY;
        let sql = "DELETE FROM daily_tries WHERE touched_at / 1000000 < ?1;
                   DELETE FROM ignores WHERE until <= ?2;
                   DELETE FROM insiders WHERE submission_id IN (
                       SELECT id FROM submissions
                       JOIN shown_puzzles USING (network, channel, fingerprint))";
        self.execute(sql, params![oldest_try, self.now.unix()]).await?;
        let sql = "UPDATE games AS game SET outcome = 'abandoned', finished_at = coalesce(
             (SELECT datetime(max(at), 'unixepoch') FROM steps WHERE game_id = game.id),
             started_at, ?1)
         WHERE outcome IS NULL AND CASE WHEN day IS NOT NULL THEN day < ?2 ELSE
             NOT EXISTS (SELECT 1 FROM saved_states
                         WHERE network = game.network AND channel = game.channel)
             OR EXISTS (SELECT 1 FROM games
                        WHERE network = game.network AND channel = game.channel AND id > game.id)
         END";
        self.execute(sql, params![self.now.datetime(), self.now.today().plus(-1)]).await
    }

    /// Deletes some steps of the games that ended over `days` ago, and says whether more may be left.
    async fn prune_log(&mut self, days: u32) -> Result<bool> {
        let sql = "DELETE FROM steps WHERE (game_id, step) IN (
             SELECT game_id, step FROM games CROSS JOIN steps ON game_id = games.id
             WHERE games.id >= (SELECT min(game_id) FROM steps)
               AND finished_at <= datetime(?, 'unixepoch')
             LIMIT ?)";
        let oldest = self.now.unix() - i64::from(days) * SECONDS_IN_A_DAY;
        let deleted = self.rows_changed(sql, params![oldest, MAX_STEPS_AT_ONCE]).await?;
        Ok(deleted == u64::from(MAX_STEPS_AT_ONCE))
    }
}
