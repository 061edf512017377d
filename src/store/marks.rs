//! Things that a table may do only once in a period, and when it last did each.

use super::Store;
use super::db::Db;
use super::error::Result;
use super::key::TableKey;
use super::sql::params;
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

impl Db {
    pub async fn is_marked_within(
        &mut self,
        table: &TableKey,
        topic: Topic,
        seconds: i64,
    ) -> Result<bool> {
        let sql = "SELECT 1 FROM marks WHERE network = ? AND channel = ? AND topic = ? AND at >= ?";
        let since = self.now.unix() - seconds;
        self.exists(sql, params![table.network, table.channel, topic, since]).await
    }

    /// Sets the mark and returns true, unless it was already set at or after `since`, in Unix time.
    pub(super) async fn mark(
        &mut self,
        table: &TableKey,
        topic: Topic,
        since: i64,
    ) -> Result<bool> {
        let sql = "INSERT INTO marks VALUES (?1, ?2, ?3, ?4)
               ON CONFLICT DO UPDATE SET at = ?4 WHERE at < ?5";
        let params = params![table.network, table.channel, topic, self.now.unix(), since];
        Ok(self.rows_changed(sql, params).await? > 0)
    }
}

impl Store {
    pub async fn mark(&self, table: &TableKey, topic: Topic) -> Result<bool> {
        self.write(async |db| db.mark(table, topic, i64::MAX).await).await
    }

    /// True once in each month.
    pub async fn is_first_this_month(&self, table: &TableKey, topic: Topic) -> Result<bool> {
        let since = self.now().start_of(Day(self.today().0.first_of_month()))?.as_second();
        self.write(async |db| db.mark(table, topic, since).await).await
    }
}
