//! Puzzles that players have flagged or admins have retired.

use sqlx::{FromRow, SqliteConnection};

use super::admin::AdminDb;
use super::calendar::Now;
use super::daily::schedule;
use super::error::StoreError;
use super::handle::Store;
use super::key::TableKey;
use super::players::{self, PlayerId};
use super::reader::Reader;
use crate::game::Puzzle;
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

/// A puzzle, and where it was shown. The channel of a daily puzzle is empty.
#[derive(FromRow)]
pub(super) struct Shown {
    network: String,
    channel: String,
    fingerprint: i64,
    category: String,
    puzzle: String,
}

pub(super) async fn last_shown(
    db: &mut SqliteConnection,
    table: &TableKey,
) -> sqlx::Result<Option<Shown>> {
    let query = sqlx::query_as("SELECT * FROM last_shown WHERE network = ? AND channel = ?");
    query.bind(&table.network).bind(&table.channel).fetch_optional(db).await
}

impl Shown {
    pub async fn flag(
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

    /// It is taken off the coming days too.
    pub async fn retire(self, db: &mut SqliteConnection, now: &Now) -> sqlx::Result<()> {
        let today = schedule::today(db, now).await?;
        let delete = sqlx::query("DELETE FROM daily_puzzles WHERE day > ? AND fingerprint = ?");
        delete.bind(today).bind(self.fingerprint).execute(&mut *db).await?;
        self.report(db, None, None, now).await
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

/// Undoes the network's latest retirement, if it has one.
pub(super) async fn unretire(db: &mut SqliteConnection, network: &str) -> sqlx::Result<bool> {
    let sql = "DELETE FROM reports
               WHERE id = (SELECT max(id) FROM reports WHERE retires = 1 AND network = ?)";
    Ok(sqlx::query(sql).bind(network).execute(db).await?.rows_affected() > 0)
}

pub(super) async fn retired(db: &mut SqliteConnection) -> sqlx::Result<Vec<u64>> {
    let retired = sqlx::query_scalar("SELECT fingerprint FROM reports WHERE retires = 1");
    Ok(retired.fetch_all(db).await?.into_iter().map(i64::cast_unsigned).collect())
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
                           AND day <= ? AND named_at > ?)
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
