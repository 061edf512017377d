//! What is kept of a channel apart from its game: its front end's state, and its visibility.

use super::db::Db;
use super::error::Result;
use super::handle::Store;
use super::key::TableKey;
use super::sql::params;

impl Store {
    pub async fn save_channel_state(&self, table: &TableKey, state: Option<String>) -> Result<()> {
        let sql = match state {
            Some(_) => "REPLACE INTO memos VALUES (?, ?, ?)",
            None => "DELETE FROM memos WHERE network = ? AND channel = ?",
        };
        self.execute(sql, params![table.network, table.channel, state]).await
    }

    /// Settles the games that were played before this was known. A game that is under way in a
    /// secret channel is secret for good.
    pub async fn save_visibility(&self, table: &TableKey, public: bool) -> Result<()> {
        let sql = "UPDATE games SET public = ?3
                   WHERE network = ?1 AND channel = ?2 AND public IS NULL;
                   UPDATE games SET public = 0
                   WHERE network = ?1 AND channel = ?2 AND outcome IS NULL AND NOT ?3";
        self.execute(sql, params![table.network, table.channel, public]).await
    }
}

impl Db {
    /// Each of the network's channels that has a saved state, with that state.
    pub async fn channel_states(&mut self, network: &str) -> Result<Vec<(String, String)>> {
        self.rows("SELECT channel, memo FROM memos WHERE network = ?", params![network]).await
    }
}
