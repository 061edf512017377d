//! An admin's connection to the database, whether or not the bot is running.

use std::path::Path;
use std::time::Duration;

use sqlx::{Connection, SqliteConnection};

use super::calendar::{self, Now};
use super::corrections::{self, Adjustment};
use super::error::{Cause, StoreError};
use super::file::DatabaseFile;
use super::games;
use super::listings::{self, AdjustmentRow, GameFilter, LogRow, PuzzleDifficulty, ResultRow};
use super::players::{self, PlayerId, StoredPlayer};
use super::rankings::{Boards, Order, RankedPlayer, Totals};
use super::reports::{self, PuzzleReport};
use super::schema::{self, Age, MIGRATIONS};
use super::scope::{Paging, Scope};
use crate::table::records::{GameSummary, Leaderboard};

/// How long an admin's change waits for other connections.
const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

/// Never creates or upgrades a database. One from an earlier release can be read, but not changed.
#[derive(Debug)]
pub struct AdminDb {
    file: DatabaseFile,
    db: SqliteConnection,
    age: Age,
    now: Now,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Erased {
    WithoutTrace,
    /// No query finds the record, but a long read or a full disk kept its bytes in the file.
    FromTablesOnly,
}

impl AdminDb {
    pub async fn open(path: &Path) -> Result<Self, StoreError> {
        let opened = async {
            let (file, mut db, age) = connect(path).await?;
            if age != Age::Current {
                let copy = schema::migrated_copy(&mut db).await;
                db.close().await?;
                db = copy?;
            }
            let now = Now::in_zone(calendar::load_zone(&mut db).await?);
            Ok(Self { file, db, age, now })
        };
        opened.await.map_err(|cause: Cause| cause.at(path))
    }

    /// Copies a database of this release or an earlier one to a new file.
    pub async fn back_up(path: &Path, target: &Path) -> Result<(), StoreError> {
        let (file, mut db, _) = connect(path).await.map_err(|cause| cause.at(path))?;
        let copied = async {
            schema::check_integrity(&mut db).await.map_err(|cause| cause.at(path))?;
            file.copy(&mut db, target).await.map_err(|cause| cause.at(target))
        }
        .await;
        let _ = db.close().await;
        copied
    }

    pub async fn close(self) {
        // Everything is committed by now, so a failure to close loses nothing.
        let _ = self.db.close().await;
    }

    /// The networks that have players.
    pub async fn networks(&mut self) -> Result<Vec<String>, StoreError> {
        players::networks(&mut self.db).await.map_err(|error| self.error(error))
    }

    pub async fn formats(&mut self) -> Result<Vec<String>, StoreError> {
        listings::formats(&mut self.db).await.map_err(|error| self.error(error))
    }

    /// The best players of these scopes together.
    pub async fn top(
        &mut self,
        scopes: &[Scope],
        board: &Leaderboard,
        count: usize,
    ) -> Result<Vec<RankedPlayer>, StoreError> {
        let mut best = Vec::new();
        for scope in scopes {
            let found = async {
                let boards = Boards::find(&mut self.db, scope, board, self.now.today()).await?;
                boards.page(&mut self.db, "", Paging::first(count)).await
            };
            best.extend(found.await.map_err(|error| self.error(error))?.rows);
        }
        Order::of(board).rank_together(&mut best);
        best.truncate(count);
        Ok(best)
    }

    /// Everyone whom a name may mean, with their totals in seated games. `ann (nick)` and the like
    /// mean one kind.
    pub async fn named(
        &mut self,
        network: Option<&str>,
        name: &str,
    ) -> Result<Vec<(StoredPlayer, Totals)>, StoreError> {
        let found = async {
            let mut found = Vec::new();
            for player in players::named(&mut self.db, network, name).await? {
                let (scope, board) = (Scope::all(&player.network), Leaderboard::default());
                let boards = Boards::find(&mut self.db, &scope, &board, self.now.today()).await?;
                let row = boards.row_of(&mut self.db, player.id).await?;
                found.push((player, row.map_or_else(Totals::default, |row| row.totals)));
            }
            Ok(found)
        };
        found.await.map_err(|error: sqlx::Error| self.error(error))
    }

    /// The results of the last `count` seated games, newest first.
    pub async fn results(
        &mut self,
        filter: &GameFilter,
        count: usize,
    ) -> Result<Vec<ResultRow>, StoreError> {
        listings::results(&mut self.db, filter, count).await.map_err(|error| self.error(error))
    }

    pub async fn game(&mut self, id: i64) -> Result<Option<GameSummary>, StoreError> {
        games::by_id(&mut self.db, id).await.map_err(|error| self.error(error))
    }

    pub async fn log(&mut self, game: i64) -> Result<Vec<LogRow>, StoreError> {
        listings::log(&mut self.db, game).await.map_err(|error| self.error(error))
    }

    pub async fn adjustments(&mut self, game: i64) -> Result<Vec<AdjustmentRow>, StoreError> {
        listings::adjustments(&mut self.db, game).await.map_err(|error| self.error(error))
    }

    pub async fn difficulty(
        &mut self,
        network: Option<&str>,
        easiest_first: bool,
        count: usize,
    ) -> Result<Vec<PuzzleDifficulty>, StoreError> {
        let found = listings::difficulty(&mut self.db, network, easiest_first, count).await;
        found.map_err(|error| self.error(error))
    }

    /// Newest first.
    pub async fn reports(&mut self) -> Result<Vec<PuzzleReport>, StoreError> {
        reports::list(&mut self.db, &self.now).await.map_err(|error| self.error(error))
    }

    /// Deletes a flag or a retirement, and returns whether there was one.
    pub async fn dismiss(&mut self, report: i64) -> Result<bool, StoreError> {
        self.change(async |db| reports::dismiss(db, report).await).await
    }

    /// Returns whether the game has a result for the player.
    pub async fn adjust(&mut self, adjustment: &Adjustment) -> Result<bool, StoreError> {
        self.change(async |db| corrections::adjust(db, adjustment).await).await
    }

    pub async fn merge(&mut self, from: PlayerId, into: PlayerId) -> Result<(), StoreError> {
        self.change(async |db| corrections::merge(db, from, into).await).await
    }

    /// Deletes a player, then rewrites the file, whose unused space would still hold the name.
    pub async fn erase(&mut self, player: PlayerId) -> Result<Erased, StoreError> {
        self.change(async |db| corrections::erase(db, player).await).await?;
        let rewritten = async {
            let mut db = self.file.writer(BUSY_TIMEOUT).await?;
            let rewrite = sqlx::query_scalar("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
            let was_blocked: sqlx::Result<bool> = rewrite.fetch_one(&mut db).await;
            db.close().await?;
            Ok::<_, Cause>(!was_blocked?)
        };
        Ok(if rewritten.await == Ok(true) { Erased::WithoutTrace } else { Erased::FromTablesOnly })
    }

    /// Runs `work` in a transaction, on a connection of its own.
    async fn change<T>(
        &mut self,
        work: impl AsyncFnOnce(&mut SqliteConnection) -> sqlx::Result<T>,
    ) -> Result<T, StoreError> {
        let changed = async {
            if self.age != Age::Current {
                return Err(Cause::Older);
            }
            schema::check_integrity(&mut self.db).await?;
            let mut db = self.file.writer(BUSY_TIMEOUT).await?;
            let outcome = async {
                let mut transaction = db.begin_with("BEGIN IMMEDIATE").await?;
                let value = work(&mut transaction).await?;
                transaction.commit().await.map(|()| value)
            }
            .await;
            db.close().await?;
            Ok(outcome?)
        };
        changed.await.map_err(|cause| self.error(cause))
    }

    fn error(&self, cause: impl Into<Cause>) -> StoreError {
        cause.into().at(self.file.path())
    }
}

/// Connects to a database of this release or an earlier one.
async fn connect(path: &Path) -> Result<(DatabaseFile, SqliteConnection, Age), Cause> {
    let file = DatabaseFile::find(path)?;
    let mut db = file.reader().await?;
    let cause = match schema::age(&mut db, &MIGRATIONS).await {
        Ok(Age::Blank) => Cause::Missing,
        Ok(age) => return Ok((file, db, age)),
        Err(cause) => cause,
    };
    db.close().await?;
    Err(cause)
}
