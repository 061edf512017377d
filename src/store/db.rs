//! One connection. Each statement is run by a method of it, in the module of its subject.

use jiff::tz::TimeZone;
use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, SqlSafeStr, SqliteConnection};

use super::calendar::Now;
use super::error::Result;
use super::sql::Params;

/// Its public methods only read.
#[derive(Debug)]
pub struct Db {
    pub(super) connection: SqliteConnection,
    /// When it was handed out.
    pub(super) now: Now,
}

pub(super) trait Decoded: for<'r> FromRow<'r, SqliteRow> + Send + Unpin {}

impl<T: for<'r> FromRow<'r, SqliteRow> + Send + Unpin> Decoded for T {}

impl Db {
    pub(super) fn new(connection: SqliteConnection) -> Self {
        Self { connection, now: Now::in_zone(TimeZone::UTC) }
    }

    pub(super) async fn execute(&mut self, sql: &'static str, params: Params) -> Result<()> {
        self.rows_changed(sql, params).await.map(drop)
    }

    pub(super) async fn rows_changed(&mut self, sql: &'static str, params: Params) -> Result<u64> {
        Ok(sqlx::query_with(sql, params?).execute(&mut self.connection).await?.rows_affected())
    }

    pub(super) async fn rows<T: Decoded>(
        &mut self,
        sql: impl SqlSafeStr,
        params: Params,
    ) -> Result<Vec<T>> {
        Ok(sqlx::query_as_with(sql, params?).fetch_all(&mut self.connection).await?)
    }

    /// For a query that always gives one.
    pub(super) async fn row<T: Decoded>(
        &mut self,
        sql: impl SqlSafeStr,
        params: Params,
    ) -> Result<T> {
        Ok(self.rows(sql, params).await?.pop().ok_or(sqlx::Error::RowNotFound)?)
    }

    /// The first column of each row.
    pub(super) async fn column<T: Send + Unpin>(
        &mut self,
        sql: impl SqlSafeStr,
        params: Params,
    ) -> Result<Vec<T>>
    where
        (T,): Decoded,
    {
        Ok(sqlx::query_scalar_with(sql, params?).fetch_all(&mut self.connection).await?)
    }

    pub(super) async fn exists(&mut self, sql: impl SqlSafeStr, params: Params) -> Result<bool> {
        Ok(!self.rows::<()>(sql, params).await?.is_empty())
    }
}
