//! Things that a table may do only once in a period, and when it last did each.

use sqlx::SqliteConnection;

use super::calendar::Now;
use super::key::TableKey;
use super::sql::for_table;
use super::{Store, StoreError};
use crate::table::records::Day;

#[derive(Clone, Copy, Debug, sqlx::Type)]
#[sqlx(rename_all = "snake_case")]
pub enum Topic {
    /// Subscribers were called to a lobby.
    Call,
    Champion,
    /// It was told that the web board shows its games.
    Publicity,
    PastDaily,
    /// One of the channel's people began a daily puzzle.
    DailyPlayed,
    /// A game night fell due.
    Night,
}

/// Whether the mark was set at or after `since`, in Unix time.
pub(super) async fn is_set(
    db: &mut SqliteConnection,
    table: &TableKey,
    topic: Topic,
    since: i64,
) -> sqlx::Result<bool> {
    let sql = "SELECT 1 FROM marks WHERE network = ? AND channel = ? AND topic = ? AND at >= ?";
    Ok(for_table(table, sql).bind(topic).bind(since).fetch_optional(db).await?.is_some())
}

/// Sets the mark and returns true, unless it was already set at or after `since`.
pub(super) async fn set(
    db: &mut SqliteConnection,
    table: &TableKey,
    topic: Topic,
    now: &Now,
    since: i64,
) -> sqlx::Result<bool> {
    let sql = "INSERT INTO marks VALUES (?1, ?2, ?3, ?4)
               ON CONFLICT DO UPDATE SET at = ?4 WHERE at < ?5";
    let done = for_table(table, sql).bind(topic).bind(now.unix()).bind(since).execute(db).await?;
    Ok(done.rows_affected() > 0)
}

impl Store {
    pub async fn mark(&self, table: &TableKey, topic: Topic) -> Result<bool, StoreError> {
        self.write(async |db| set(db, table, topic, &self.now(), i64::MAX).await).await
    }

    pub async fn is_marked_within(
        &self,
        table: &TableKey,
        topic: Topic,
        seconds: i64,
    ) -> Result<bool, StoreError> {
        Ok(is_set(&mut self.reader().await?.db, table, topic, self.now().unix() - seconds).await?)
    }

    /// True once in each month.
    pub async fn is_first_this_month(
        &self,
        table: &TableKey,
        topic: Topic,
    ) -> Result<bool, StoreError> {
        let now = self.now();
        let since = now.start_of(Day(now.today().0.first_of_month()))?.as_second();
        self.write(async |db| set(db, table, topic, &now, since).await).await
    }
}
