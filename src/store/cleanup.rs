//! Deleting what has expired. Results, and the puzzles that were played, never do.

use sqlx::SqliteConnection;

use super::calendar::{self, Now};
use super::daily::schedule;
use super::error::StoreError;
use super::handle::Store;
use super::links;

/// Steps are deleted this many at a time, so that no move waits long.
const MAX_STEPS_AT_ONCE: u32 = 2000;
const SECONDS_IN_A_DAY: i64 = 24 * 60 * 60;

const DAYS_TRIES_ARE_KEPT: i64 = 7;

impl Store {
    pub(super) async fn clean_up(&self, history_days: u32) -> Result<(), StoreError> {
        self.expire().await?;
        let now = self.now();
        while self.write(async |db| prune_log(db, history_days, &now).await).await? {}
        Ok(())
    }

    pub(super) async fn expire(&self) -> Result<(), StoreError> {
        let now = self.now();
        self.write(async |db| {
            calendar::save_zone(db, &now).await?;
            schedule::follow_zone(db, &now).await?;
            links::expire(db, &now).await?;
            expire(db, &now).await
        })
        .await
    }
}

/// Deletes the addresses that are no longer needed, with old daily tries, and ends the games that can never go on.
async fn expire(db: &mut SqliteConnection, now: &Now) -> sqlx::Result<()> {
    let delete = sqlx::query("DELETE FROM daily_tries WHERE touched_at / 1000000 < ?");
    delete.bind(now.unix() - DAYS_TRIES_ARE_KEPT * SECONDS_IN_A_DAY).execute(&mut *db).await?;
    sqlx::query("DELETE FROM ignores WHERE until <= ?").bind(now.unix()).execute(&mut *db).await?;
    let dealt = "DELETE FROM insiders WHERE submission_id IN (
                     SELECT id FROM submissions JOIN shown_puzzles USING (network, channel, fingerprint))";
    sqlx::query(dealt).execute(&mut *db).await?;
    sqlx::query(
        "UPDATE games AS game SET outcome = 'abandoned', finished_at = coalesce(
             (SELECT datetime(max(at), 'unixepoch') FROM steps WHERE game_id = game.id),
             started_at, ?1)
         WHERE outcome IS NULL AND CASE WHEN day IS NOT NULL THEN day < ?2 ELSE
             NOT EXISTS (SELECT 1 FROM saved_states
                         WHERE network = game.network AND channel = game.channel)
             OR EXISTS (SELECT 1 FROM games
                        WHERE network = game.network AND channel = game.channel AND id > game.id)
         END",
    )
    .bind(now.datetime())
    .bind(now.today().plus(-1))
    .execute(db)
    .await
    .map(drop)
}

/// Deletes some steps of the games that ended over `days` ago, and says whether more may be left.
async fn prune_log(db: &mut SqliteConnection, days: u32, now: &Now) -> sqlx::Result<bool> {
    let done = sqlx::query(
        "DELETE FROM steps WHERE (game_id, step) IN (
             SELECT game_id, step FROM games CROSS JOIN steps ON game_id = games.id
             WHERE games.id >= (SELECT min(game_id) FROM steps)
               AND finished_at <= datetime(?, 'unixepoch')
             LIMIT ?)",
    )
    .bind(now.unix() - i64::from(days) * SECONDS_IN_A_DAY)
    .bind(MAX_STEPS_AT_ONCE)
    .execute(db)
    .await?;
    Ok(done.rows_affected() == u64::from(MAX_STEPS_AT_ONCE))
}
