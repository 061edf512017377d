//! The stats that a front end may read without going through a table.

pub use crate::store::{FinishedGame, Share, Standing};

use super::{Host, StoreError, TableKey};
use crate::table::{Period, Query, Ranking};

impl Host {
    /// The best players of one network.
    pub async fn leaderboard(
        &self,
        network: &str,
        by: Ranking,
        period: Period,
        count: usize,
    ) -> Result<Vec<Standing>, StoreError> {
        match &self.store {
            Some(store) => store.look_up(network, &Query::Top { by, period, count }).await,
            None => Ok(Vec::new()),
        }
    }

    /// The last games of these tables and no others, newest first.
    pub async fn recent_results(
        &self,
        tables: &[TableKey],
        count: usize,
    ) -> Result<Vec<FinishedGame>, StoreError> {
        match &self.store {
            Some(store) => store.recent(tables, count).await,
            None => Ok(Vec::new()),
        }
    }
}
