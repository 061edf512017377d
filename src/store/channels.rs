//! What is kept of a channel apart from its game: its front end's state, and its visibility.

use super::error::StoreError;
use super::handle::Store;
use super::key::TableKey;
use super::reader::Reader;
use super::sql::for_table;

impl Store {
    pub async fn save_channel_state(
        &self,
        table: &TableKey,
        state: Option<String>,
    ) -> Result<(), StoreError> {
        let query = match state {
            Some(state) => for_table(table, "REPLACE INTO memos VALUES (?, ?, ?)").bind(state),
            None => for_table(table, "DELETE FROM memos WHERE network = ? AND channel = ?"),
        };
        self.execute(query).await.map(drop)
    }

    /// Settles the games that were played before this was known. A game that is under way in a
    /// secret channel is secret for good.
    pub async fn save_visibility(&self, table: &TableKey, public: bool) -> Result<(), StoreError> {
        let sql = "UPDATE games SET public = ?3
                   WHERE network = ?1 AND channel = ?2 AND public IS NULL;
                   UPDATE games SET public = 0
                   WHERE network = ?1 AND channel = ?2 AND outcome IS NULL AND NOT ?3";
        self.execute(for_table(table, sql).bind(public)).await.map(drop)
    }
}

impl Reader {
    /// Each of the network's channels that has a saved state, with that state.
    pub async fn channel_states(
        &mut self,
        network: &str,
    ) -> Result<Vec<(String, String)>, StoreError> {
        let query = sqlx::query_as("SELECT channel, memo FROM memos WHERE network = ?");
        Ok(query.bind(network).fetch_all(&mut self.db).await?)
    }
}
