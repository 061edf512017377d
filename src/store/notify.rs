//! `!notify`: who wants to be called when a channel opens a lobby.

use std::time::Duration;

use sqlx::SqliteConnection;

use super::calendar::Now;
use super::key::TableKey;
use super::marks::{self, Topic};
use super::players::{self, PlayerKind};
use super::sql::{for_table, integer};
use crate::table::Record;

/// Of more subscribers than this, those with the newest records are called.
const MAX_CALLED: u32 = 1000;

/// Returns whether the record is now subscribed.
pub(super) async fn toggle(
    db: &mut SqliteConnection,
    table: &TableKey,
    record: &Record,
) -> sqlx::Result<bool> {
    let player = players::save(db, &table.network, record.into()).await?;
    let delete = "DELETE FROM subscriptions WHERE network = ? AND channel = ? AND player_id = ?";
    if for_table(table, delete).bind(player).execute(&mut *db).await?.rows_affected() > 0 {
        return Ok(false);
    }
    for_table(table, "INSERT INTO subscriptions VALUES (?, ?, ?)").bind(player).execute(db).await?;
    Ok(true)
}

/// The subscribers to call. The cooldown starts only if there is one.
pub(super) async fn call(
    db: &mut SqliteConnection,
    table: &TableKey,
    except: &[Record],
    cooldown: Duration,
    now: &Now,
) -> sqlx::Result<Vec<Record>> {
    let rows: Vec<(PlayerKind, String, String)> = sqlx::query_as(
        "SELECT kind, folded_name, name FROM subscriptions JOIN players ON players.id = player_id
         WHERE subscriptions.network = ? AND channel = ? ORDER BY player_id DESC LIMIT ?",
    )
    .bind(&table.network)
    .bind(&table.channel)
    .bind(MAX_CALLED)
    .fetch_all(&mut *db)
    .await?;
    let records: Vec<_> = rows
        .into_iter()
        .filter_map(|(kind, key, name)| Some(Record { kind: kind.of_record()?, key, name }))
        .filter(|record| !except.iter().any(|it| (it.kind, &it.key) == (record.kind, &record.key)))
        .collect();
    let since = now.unix().saturating_sub(integer(cooldown.as_secs())) + 1;
    let is_due = !records.is_empty() && marks::set(db, table, Topic::Call, now, since).await?;
    Ok(if is_due { records } else { Vec::new() })
}
