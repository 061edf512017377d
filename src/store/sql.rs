//! Conversions between our values and SQLite's.

use std::error::Error;

use jiff::Timestamp;
use sqlx::Sqlite;
use sqlx::query::Query;
use sqlx::sqlite::SqliteArguments;

use super::key::TableKey;

/// A statement whose first two parameters are a table's network and channel.
pub(super) fn for_table(
    table: &TableKey,
    sql: &'static str,
) -> Query<'static, Sqlite, SqliteArguments> {
    sqlx::query(sql).bind(&table.network).bind(&table.channel)
}

/// Saturates, since SQLite's integers are signed.
pub(super) fn integer(number: impl TryInto<i64>) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}

/// As `CURRENT_TIMESTAMP` writes it.
pub(super) fn datetime(at: Timestamp) -> String {
    at.strftime("%Y-%m-%d %H:%M:%S").to_string()
}

/// For a stored value that only an edit by hand could have made invalid.
pub(super) fn decoded<T>(parsed: Result<T, impl Error + Send + Sync + 'static>) -> sqlx::Result<T> {
    parsed.map_err(|error| sqlx::Error::Decode(error.into()))
}

/// Reads the result of `json_group_array`. A long list is fetched as one row, because sqlx sends
/// each row from its thread in a message of its own.
pub(super) fn json_list<T: serde::de::DeserializeOwned>(json: &str) -> sqlx::Result<Vec<T>> {
    decoded(serde_json::from_str(json))
}

/// Reads a list of fingerprints, each with the order of its last showing.
pub(super) fn showings(json: &str) -> sqlx::Result<Vec<(u64, u64)>> {
    let pairs = json_list::<(i64, u64)>(json)?.into_iter();
    Ok(pairs.map(|(fingerprint, showing)| (fingerprint.cast_unsigned(), showing)).collect())
}
