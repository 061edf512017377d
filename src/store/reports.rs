//! Puzzles that players have flagged or admins have retired.

use sqlx::FromRow;

use super::admin::AdminDb;
use super::db::Db;
use super::error::Result;
use super::handle::Store;
use super::key::TableKey;
use super::listings::Listing;
use super::sql::params;
use crate::game::Puzzle;
use crate::table::Record;

const MAX_REASON_CHARS: usize = 200;

/// A puzzle, and where it was shown. The channel of a daily puzzle is empty.
#[derive(FromRow)]
struct Shown {
    network: String,
    channel: String,
    fingerprint: i64,
    category: String,
    puzzle: String,
}

impl Db {
    async fn last_shown(&mut self, table: &TableKey) -> Result<Option<Shown>> {
        let sql = "SELECT * FROM last_shown WHERE network = ? AND channel = ?";
        Ok(self.rows(sql, params![table.network, table.channel]).await?.pop())
    }

    /// Without a reason it is a retirement. It replaces the same player's earlier report of the
    /// puzzle, so that nobody can fill the table.
    async fn report(&mut self, it: Shown, by: Option<&Record>, reason: Option<&str>) -> Result<()> {
        let Shown { network, channel, fingerprint, category, puzzle } = it;
        let player = match by {
            Some(record) => Some(self.save_player(&network, record.into()).await?),
            None => None,
        };
        let reason = reason.map(|reason| String::from_iter(reason.chars().take(MAX_REASON_CHARS)));
        let sql = "DELETE FROM reports WHERE retires = (?8 IS NULL) AND fingerprint = ?4 AND player_id IS ?7;
             INSERT INTO reports VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, coalesce(?8, ''), ?8 IS NULL)";
        let at = self.now.datetime();
        let params = params![network, channel, at, fingerprint, category, puzzle, player, reason];
        self.execute(sql, params).await
    }

    /// Flags and retirements, newest first. A puzzle that is still being played shows as `in_play`.
    pub async fn reports(&mut self, in_play: Option<&str>) -> Result<Listing> {
        // A channel's puzzle is taken to be in play if it is the last one shown, the channel has a
        // saved game, and its latest game has no result for the puzzle.
        let sql = "SELECT id, at, network, nullif(channel, '') AS channel,
                (SELECT player FROM player_names WHERE player_id = report.player_id) AS player,
                    retires AS retired, category,
                CASE WHEN channel = '' AND EXISTS (
                         SELECT 1 FROM daily_puzzles
                         WHERE (network, fingerprint) = (report.network, report.fingerprint)
                           AND day <= ?1 AND named_at > ?2) THEN ?3
                     WHEN EXISTS (
                         SELECT 1 FROM last_shown JOIN saved_states USING (network, channel)
                         WHERE (network, channel, fingerprint)
                             = (report.network, report.channel, report.fingerprint))
                      AND NOT EXISTS (
                         SELECT 1 FROM played_puzzles WHERE puzzle = report.puzzle AND game_id = (
                             SELECT max(id) FROM games
                             WHERE network = report.network AND channel = report.channel))
                     THEN ?3
                     ELSE puzzle END AS puzzle, reason
         FROM reports AS report ORDER BY id DESC";
        self.list(sql, params![self.now.today(), self.now.datetime(), in_play]).await
    }
}

impl Store {
    /// Flags the puzzle that the table showed last, and returns whether there is one.
    pub async fn flag(&self, table: &TableKey, by: Option<&Record>, reason: &str) -> Result<bool> {
        self.write(async |db| {
            let Some(shown) = db.last_shown(table).await? else { return Ok(false) };
            db.report(shown, by, Some(reason)).await.map(|()| true)
        })
        .await
    }

    /// Takes that puzzle out of play everywhere, and off the coming days.
    pub async fn retire(&self, table: &TableKey) -> Result<bool> {
        self.write(async |db| {
            let Some(shown) = db.last_shown(table).await? else { return Ok(false) };
            let params = params![db.daily_day().await?, shown.fingerprint];
            db.execute("DELETE FROM daily_puzzles WHERE day > ? AND fingerprint = ?", params)
                .await?;
            db.report(shown, None, None).await.map(|()| true)
        })
        .await
    }

    /// Undoes the network's latest retirement, if it has one.
    pub async fn unretire(&self, network: &str) -> Result<bool> {
        let sql = "DELETE FROM reports
                   WHERE id = (SELECT max(id) FROM reports WHERE retires = 1 AND network = ?)";
        Ok(self.rows_changed(sql, params![network]).await? > 0)
    }

    pub async fn flag_daily(
        &self,
        network: &str,
        by: Option<&Record>,
        fingerprint: u64,
        puzzle: &Puzzle,
        reason: &str,
    ) -> Result<()> {
        let shown = Shown {
            network: network.to_owned(),
            channel: String::new(),
            fingerprint: fingerprint.cast_signed(),
            category: puzzle.category().to_owned(),
            puzzle: puzzle.text().to_owned(),
        };
        self.write(async |db| db.report(shown, by, Some(reason)).await).await
    }
}

impl AdminDb {
    /// Deletes a flag or a retirement, and returns whether there was one.
    pub async fn dismiss(&mut self, report: i64) -> Result<bool> {
        let sql = "DELETE FROM reports WHERE id = ?";
        self.write(async |db| Ok(db.rows_changed(sql, params![report]).await? > 0)).await
    }
}
