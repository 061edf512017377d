//! `!notify`: who wants to be called when a channel opens a lobby.

use std::time::Duration;

use super::marks::{self, Topic};
use super::players::{self, PlayerKind};
use super::sql::{for_table, integer};
use super::{Store, StoreError, TableKey};
use crate::table::Record;

/// Of more subscribers than this, those with the newest records are called.
const MAX_CALLED: u32 = 1000;

impl Store {
    /// Returns whether the record is now subscribed.
    pub async fn toggle_notify(
        &self,
        table: &TableKey,
        record: &Record,
    ) -> Result<bool, StoreError> {
        let sql = "DELETE FROM subscriptions WHERE network = ? AND channel = ? AND player_id = ?";
        let delete = for_table(table, sql);
        let insert = for_table(table, "INSERT INTO subscriptions VALUES (?, ?, ?)");
        self.write(async |db| {
            let player = players::save(db, &table.network, record.into()).await?;
            if delete.bind(player).execute(&mut *db).await?.rows_affected() > 0 {
                return Ok(false);
            }
            insert.bind(player).execute(db).await.map(|_| true)
        })
        .await
    }

    /// The subscribers to call. The cooldown starts only if there is one.
    pub async fn call(
        &self,
        table: &TableKey,
        except: &[Record],
        cooldown: Duration,
    ) -> Result<Vec<Record>, StoreError> {
        let query = sqlx::query_as(
            "SELECT kind, folded_name, name FROM subscriptions JOIN players ON players.id = player_id
             WHERE subscriptions.network = ? AND channel = ? ORDER BY player_id DESC LIMIT ?",
        );
        let query = query.bind(&table.network).bind(&table.channel).bind(MAX_CALLED);
        let rows: Vec<(PlayerKind, String, String)> =
            query.fetch_all(&mut self.reader().await?.db).await?;
        let records: Vec<_> = rows
            .into_iter()
            .filter_map(|(kind, key, name)| Some(Record { kind: kind.of_record()?, key, name }))
            .filter(|record| {
                !except.iter().any(|it| (it.kind, &it.key) == (record.kind, &record.key))
            })
            .collect();
        let now = self.now();
        let since = now.unix().saturating_sub(integer(cooldown.as_secs())) + 1;
        let is_due = !records.is_empty()
            && self.write(async |db| marks::set(db, table, Topic::Call, &now, since).await).await?;
        Ok(if is_due { records } else { Vec::new() })
    }
}
