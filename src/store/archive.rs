//! An admin's way into the database, whether or not the bot is running.

use std::cmp::Reverse;
use std::path::Path;
use std::time::Duration;

use sqlx::{Connection, SqliteConnection};

use super::error::{Problem, StoreError};
use super::file::DatabaseFile;
use super::rows::{FinishedGame, GameFilter, PlayerId, Standing};
use super::schema::{self, Age, MIGRATIONS};
use super::stats;
use crate::table::{Period, Ranking};

/// How long an admin's change waits for other connections.
const PATIENCE: Duration = Duration::from_secs(5);

/// Never creates or upgrades a database, and writes only to merge or erase.
#[derive(Debug)]
pub struct AdminDb {
    file: DatabaseFile,
    db: SqliteConnection,
}

impl AdminDb {
    pub async fn open(path: &Path) -> Result<Self, StoreError> {
        Self::open_if(path, |age| age == Age::Current).await
    }

    /// Copies a database of this release or an earlier one to a new file.
    pub async fn back_up(path: &Path, target: &Path) -> Result<(), StoreError> {
        let mut archive = Self::open_if(path, |age| age != Age::Blank).await?;
        let copied = async {
            schema::check_sound(&mut archive.db).await.map_err(|problem| problem.at(path))?;
            archive.file.copy(&mut archive.db, target).await.map_err(|problem| problem.at(target))
        }
        .await;
        archive.close().await;
        copied
    }

    async fn open_if(path: &Path, usable: fn(Age) -> bool) -> Result<Self, StoreError> {
        let opened = async {
            let file = DatabaseFile::find(path)?;
            let mut db = file.reader().await?;
            let problem = match schema::age(&mut db, &MIGRATIONS).await {
                Ok(age) if usable(age) => return Ok(Self { file, db }),
                Ok(Age::Blank) => Problem::Missing,
                Ok(_) => Problem::Older,
                Err(problem) => problem,
            };
            db.close().await?;
            Err(problem)
        };
        opened.await.map_err(|problem| problem.at(path))
    }

    pub async fn close(self) {
        // Everything is committed by now, so a failure to close loses nothing.
        let _ = self.db.close().await;
    }

    /// The networks that have records.
    pub async fn networks(&mut self) -> Result<Vec<String>, StoreError> {
        stats::networks(&mut self.db).await.map_err(|error| self.blame(error))
    }

    /// The best players of these networks together.
    pub async fn top(
        &mut self,
        networks: &[String],
        by: Ranking,
        period: Period,
        count: usize,
    ) -> Result<Vec<Standing>, StoreError> {
        let mut best = Vec::new();
        for network in networks {
            let found = stats::top(&mut self.db, network, by, period, count).await;
            best.extend(found.map_err(|error| self.blame(error))?);
        }
        best.sort_by_key(|Standing { stats, .. }| match by {
            Ranking::Total => Reverse((0, stats.total_winnings)),
            Ranking::BestGame => Reverse((0, stats.best_game)),
            Ranking::Wins => Reverse((stats.games_won, stats.total_winnings)),
        });
        best.truncate(count);
        Ok(best)
    }

    /// Every record that a name may mean. `ann (nick)` and `ann (account)` mean one kind.
    pub async fn named(
        &mut self,
        network: Option<&str>,
        name: &str,
    ) -> Result<Vec<Standing>, StoreError> {
        stats::named(&mut self.db, network, name).await.map_err(|error| self.blame(error))
    }

    /// Newest first.
    pub async fn games(
        &mut self,
        filter: &GameFilter,
        count: usize,
    ) -> Result<Vec<FinishedGame>, StoreError> {
        stats::games(&mut self.db, filter, count).await.map_err(|error| self.blame(error))
    }

    /// Moves one record's results to another. Where both played one game, their winnings add up.
    pub async fn merge(&mut self, from: PlayerId, into: PlayerId) -> Result<(), StoreError> {
        let merge = sqlx::query(
            "BEGIN IMMEDIATE;
             INSERT INTO results (game_id, player_id, winnings, won)
             SELECT game_id, ?2, winnings, won FROM results WHERE player_id = ?1 AND ?1 != ?2
             ON CONFLICT DO UPDATE SET
                 winnings = CAST(winnings + excluded.winnings AS INTEGER),
                 won = max(won, excluded.won);
             DELETE FROM players WHERE id = ?1 AND ?1 != ?2;
             COMMIT",
        );
        let merged = async {
            let mut db = self.editor().await?;
            let outcome = merge.bind(from.0).bind(into.0).execute(&mut db).await;
            db.close().await?;
            Ok::<_, Problem>(outcome.map(drop)?)
        };
        merged.await.map_err(|problem| self.blame(problem))
    }

    /// Deletes a record and its results, then rewrites the file, whose unused space would
    /// otherwise still hold the name.
    pub async fn erase(&mut self, player: PlayerId) -> Result<Erased, StoreError> {
        let erased = async {
            let mut db = self.editor().await?;
            sqlx::query("DELETE FROM players WHERE id = ?").bind(player.0).execute(&mut db).await?;
            let scrub = sqlx::query_scalar("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
            let blocked: sqlx::Result<bool> = scrub.fetch_one(&mut db).await;
            db.close().await?;
            Ok::<_, Problem>(match blocked {
                Ok(false) => Erased::WithoutTrace,
                Ok(true) | Err(_) => Erased::FromTablesOnly,
            })
        };
        erased.await.map_err(|problem| self.blame(problem))
    }

    async fn editor(&mut self) -> Result<SqliteConnection, Problem> {
        schema::check_sound(&mut self.db).await?;
        self.file.writer(PATIENCE).await
    }

    fn blame(&self, problem: impl Into<Problem>) -> StoreError {
        problem.into().at(self.file.path())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Erased {
    WithoutTrace,
    /// No query finds the record, but a long read or a full disk kept its bytes in the file.
    FromTablesOnly,
}
