//! A connection that only reads. Each query is a method of it, in the module of its subject.

use sqlx::SqliteConnection;

use super::calendar::Now;

#[derive(Debug)]
pub struct Reader {
    pub(super) db: SqliteConnection,
    /// When it was handed out.
    pub(super) now: Now,
}
