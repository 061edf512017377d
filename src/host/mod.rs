//! The async actor for each table, which carries out its effects.

mod handle;

use std::sync::Arc;

use tokio::sync::{mpsc, watch};

pub use crate::store::{FinishedGame, Share, Standing, StoreError, TableKey};
pub use handle::{Scenes, TableError, TableHandle};

use crate::puzzles::Pack;
use crate::store::Store;
use crate::table::{Floor, Output, Period, Ranking, Settings};

/// What may be played at a table.
#[derive(Clone, Debug)]
pub struct Offer {
    pub settings: Arc<Settings>,
    pub pack: Arc<Pack>,
}

#[derive(Debug)]
pub struct Opened {
    pub table: TableHandle,
    /// Ends when the table closes.
    pub outputs: mpsc::Receiver<Output>,
    /// The floor of the restored lobby or game, if there is one.
    pub floor: Floor,
    /// What [`TableHandle::keep_memo`] last kept.
    pub memo: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Host {
    store: Option<Store>,
}

impl Host {
    /// Without a store, nothing outlasts its table.
    pub fn new(store: Option<Store>) -> Self {
        Self { store }
    }

    /// Starts a table where it left off. A seed makes its games repeatable.
    pub async fn open(
        &self,
        _key: TableKey,
        _offer: Offer,
        _seed: Option<u64>,
    ) -> Result<Opened, StoreError> {
        let table = TableHandle { inbox: mpsc::channel(1).0, scenes: watch::channel(None).1 };
        Ok(Opened { table, outputs: mpsc::channel(1).1, floor: Floor::default(), memo: None })
    }

    /// The open tables, in order.
    pub fn tables(&self) -> Vec<(TableKey, Scenes)> {
        Vec::new()
    }

    /// The best players of one network.
    pub async fn leaderboard(
        &self,
        _network: &str,
        _by: Ranking,
        _period: Period,
        _count: usize,
    ) -> Result<Vec<Standing>, StoreError> {
        Ok(Vec::new())
    }

    /// The last games of these tables and no others, newest first.
    pub async fn recent_results(
        &self,
        _tables: &[TableKey],
        _count: usize,
    ) -> Result<Vec<FinishedGame>, StoreError> {
        Ok(Vec::new())
    }
}
