//! `!notify`: who wants to be called when a channel opens a lobby.

use std::time::Duration;

use super::error::Result;
use super::marks::Topic;
use super::players::PlayerKind;
use super::sql::{integer, params};
use super::{Store, TableKey};
use crate::table::Record;

/// Of more subscribers than this, those with the newest records are called.
const MAX_CALLED: u32 = 1000;

impl Store {
    /// Returns whether the record is now subscribed.
    pub async fn toggle_notify(&self, table: &TableKey, record: &Record) -> Result<bool> {
        let delete =
            "DELETE FROM subscriptions WHERE network = ? AND channel = ? AND player_id = ?";
        self.write(async |db| {
            let player = db.save_player(&table.network, record.into()).await?;
            let params = || params![table.network, table.channel, player];
            if db.rows_changed(delete, params()).await? > 0 {
                return Ok(false);
            }
            db.execute("INSERT INTO subscriptions VALUES (?, ?, ?)", params()).await.map(|()| true)
        })
        .await
    }

    /// The subscribers to call. The cooldown starts only if there is one.
    pub async fn call(
        &self,
        table: &TableKey,
        except: &[Record],
        cooldown: Duration,
    ) -> Result<Vec<Record>> {
        let sql = "SELECT kind, folded_name, name FROM subscriptions JOIN players ON players.id = player_id
             WHERE subscriptions.network = ? AND channel = ? ORDER BY player_id DESC LIMIT ?";
        let params = params![table.network, table.channel, MAX_CALLED];
        let rows: Vec<(PlayerKind, _, _)> = self.reader().await?.rows(sql, params).await?;
        let record = |(kind, key, name): (PlayerKind, _, _)| {
            Some(Record { kind: kind.of_record()?, key, name })
        };
        let mut records: Vec<_> = rows.into_iter().filter_map(record).collect();
        records.retain(|own| !except.iter().any(|it| (it.kind, &it.key) == (own.kind, &own.key)));
        let since = self.now().unix().saturating_sub(integer(cooldown.as_secs())) + 1;
        let is_due = !records.is_empty()
            && self.write(async |db| db.mark(table, Topic::Call, since).await).await?;
        Ok(if is_due { records } else { Vec::new() })
    }
}
