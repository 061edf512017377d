//! Puzzles that players have flagged or admins have retired.

use sqlx::{FromRow, SqliteConnection};

use super::admin::AdminDb;
use super::calendar::Now;
use super::daily::schedule;
use super::error::StoreError;
use super::handle::Store;
use super::key::TableKey;
use super::listings::Listing;
use super::players::{self, PlayerId};
use super::reader::Reader;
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

async fn last_shown(db: &mut SqliteConnection, table: &TableKey) -> sqlx::Result<Option<Shown>> {
    let query = sqlx::query_as("SELECT * FROM last_shown WHERE network = ? AND channel = ?");
    query.bind(&table.network).bind(&table.channel).fetch_optional(db).await
}

impl Shown {
    async fn flag(
        self,
        db: &mut SqliteConnection,
        by: Option<&Record>,
        reason: &str,
        now: &Now,
    ) -> sqlx::Result<()> {
        let player = match by {
            Some(record) => Some(players::save(db, &self.network, record.into()).await?),
            None => None,
        };
        let reason: String = reason.chars().take(MAX_REASON_CHARS).collect();
        self.report(db, player, Some(&reason), now).await
    }

    /// Without a reason it is a retirement. It replaces the same player's earlier report of the
    /// puzzle, so that nobody can fill the table.
    async fn report(
        self,
        db: &mut SqliteConnection,
        player: Option<PlayerId>,
        reason: Option<&str>,
        now: &Now,
    ) -> sqlx::Result<()> {
        sqlx::query(
            "DELETE FROM reports WHERE retires = (?8 IS NULL) AND fingerprint = ?4 AND player_id IS ?7;
             INSERT INTO reports VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, coalesce(?8, ''), ?8 IS NULL)",
        )
        .bind(self.network)
        .bind(self.channel)
        .bind(now.datetime())
        .bind(self.fingerprint)
        .bind(self.category)
        .bind(self.puzzle)
        .bind(player)
        .bind(reason)
        .execute(db)
        .await
        .map(drop)
    }
}

impl Store {
    /// Flags the puzzle that the table showed last, and returns whether there is one.
    pub async fn flag(
        &self,
        table: &TableKey,
        by: Option<&Record>,
        reason: &str,
    ) -> Result<bool, StoreError> {
        self.write(async |db| {
            let Some(shown) = last_shown(db, table).await? else { return Ok(false) };
            shown.flag(db, by, reason, &self.now()).await.map(|()| true)
        })
        .await
    }

    /// Takes that puzzle out of play everywhere, and off the coming days.
    pub async fn retire(&self, table: &TableKey) -> Result<bool, StoreError> {
        self.write(async |db| {
            let Some(shown) = last_shown(db, table).await? else { return Ok(false) };
            let today = schedule::today(db, &self.now()).await?;
            let delete = sqlx::query("DELETE FROM daily_puzzles WHERE day > ? AND fingerprint = ?");
            delete.bind(today).bind(shown.fingerprint).execute(&mut *db).await?;
            shown.report(db, None, None, &self.now()).await.map(|()| true)
        })
        .await
    }

    /// Undoes the network's latest retirement, if it has one.
    pub async fn unretire(&self, network: &str) -> Result<bool, StoreError> {
        let sql = "DELETE FROM reports WHERE id = (SELECT max(id) FROM reports WHERE retires = 1 AND network = ?)";
        self.execute(sqlx::query(sql).bind(network)).await.map(|rows| rows > 0)
    }

    pub async fn flag_daily(
        &self,
        network: &str,
        by: Option<&Record>,
        fingerprint: u64,
        puzzle: &Puzzle,
        reason: &str,
    ) -> Result<(), StoreError> {
        let shown = Shown {
            network: network.to_owned(),
            channel: String::new(),
            fingerprint: fingerprint.cast_signed(),
            category: puzzle.category().to_owned(),
            puzzle: puzzle.text().to_owned(),
        };
        self.write(async |db| shown.flag(db, by, reason, &self.now()).await).await
    }
}

pub(super) async fn retired(db: &mut SqliteConnection) -> sqlx::Result<Vec<u64>> {
    let retired = sqlx::query_scalar("SELECT fingerprint FROM reports WHERE retires = 1");
    Ok(retired.fetch_all(db).await?.into_iter().map(i64::cast_unsigned).collect())
}

impl Reader {
    /// Flags and retirements, newest first. A puzzle that is still being played shows as `in_play`.
    pub async fn reports(&mut self, in_play: Option<&str>) -> Result<Listing, StoreError> {
        // A channel's puzzle is taken to be in play if it is the last one shown, the channel has a
        // saved game, and its latest game has no result for the puzzle.
        let query = sqlx::query(
            "SELECT id, at, network, nullif(channel, '') AS channel,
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
         FROM reports AS report ORDER BY id DESC",
        );
        let query = query.bind(self.now.today()).bind(self.now.datetime());
        self.list(query.bind(in_play)).await
    }
}

impl AdminDb {
    /// Deletes a flag or a retirement, and returns whether there was one.
    pub async fn dismiss(&mut self, report: i64) -> Result<bool, StoreError> {
        let delete = sqlx::query("DELETE FROM reports WHERE id = ?").bind(report);
        self.write(async |db| Ok(delete.execute(db).await?.rows_affected() > 0)).await
    }
}
