//! The async actor for each table, which carries out its effects.
//!
//! A front end opens a table, sends it inputs and drains its outputs. Between the two the actor
//! keeps time, saves, deals, and restarts the table if it panics.

mod actor;
mod clock;
mod config;
mod dealer;
mod front_end;
mod game_log;
mod handle;
mod health;
mod jobs;
mod panics;
mod private;
mod registry;
mod stats;
mod table_store;
#[cfg(test)]
mod tests;
mod workers;

use std::collections::HashSet;
use std::sync::Arc;

use tokio::sync::{mpsc, watch};

pub use crate::store::{StoreError, TableKey};
pub use config::TableConfig;
pub use handle::{Scenes, TableError, TableHandle};
pub use health::{ChannelHealth, GameStatus, Health, HealthReport, HealthRequest, NetworkHealth};
pub use stats::*;

use crate::game::SeededRng;
use crate::puzzles::Seen;
use crate::store::Store;
use crate::table::records::{DailyStatus, Day, Streak};
use crate::table::{DailyOffer, Floor, GameId, HostInput, Output};
use actor::Actor;
use clock::{Alarm, Clock};
use dealer::Dealer;
use front_end::FrontEnd;
use jobs::Jobs;
use private::PrivateTables;
use registry::{Listing, Registry};
use table_store::TableStore;
use workers::Workers;

const INBOX_CAPACITY: usize = 64;
const OUTBOX_CAPACITY: usize = 32;

#[derive(Debug)]
pub struct Opened {
    pub table: TableHandle,
    /// Ends when the table closes.
    pub outputs: mpsc::Receiver<Output>,
    /// The floor of the restored lobby or game, if there is one.
    pub floor: Floor,
    /// What [`TableHandle::save_channel_state`] last saved.
    pub channel_state: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("{0} is listed twice; list it once, or give each network its own name")]
    AlreadyOpen(TableKey),
}

#[derive(Clone, Debug)]
pub struct Host {
    health: Health,
    store: Option<Store>,
    clock: Clock,
    registry: Registry,
    dealer: Dealer,
    private_tables: PrivateTables,
    cpu_workers: Workers,
}

impl Host {
    /// Without a store, nothing outlasts its table.
    pub fn new(store: Option<Store>) -> Self {
        let registry = Registry::default();
        let dealer = Dealer {
            store: store.clone(),
            registry: registry.clone(),
            workers: Workers::for_dealing(),
        };
        Self {
            health: Health::new(store.clone()),
            store,
            clock: Clock::Running,
            registry,
            private_tables: PrivateTables::new(dealer.clone()),
            dealer,
            cpu_workers: Workers::for_computers(),
        }
    }

    /// A host without a store, whose tables' time passes only by [`TableHandle::advance`].
    pub fn stepped() -> Self {
        Self { clock: Clock::Stepped(Clock::Running.now()), ..Self::new(None) }
    }

    /// Starts a table where it left off. A seed makes its games repeatable.
    pub async fn open(
        &self,
        key: TableKey,
        config: TableConfig,
        seed: Option<u64>,
    ) -> Result<Opened, OpenError> {
        let (sender, inbox) = mpsc::channel(INBOX_CAPACITY);
        let (outbox, outputs) = mpsc::channel(OUTBOX_CAPACITY);
        let (screen, scenes) = watch::channel(None);
        let (config, listed_config) = watch::channel(config);
        let listing =
            Listing { inbox: sender.downgrade(), config: listed_config, scenes: scenes.clone() };
        if !self.registry.add(&key, listing).await {
            return Err(OpenError::AlreadyOpen(key));
        }

        let key = Arc::new(key);
        let mut store = TableStore::new(key.clone(), self.store.clone());
        let mut rng = SeededRng::new(seed.unwrap_or_else(rand::random));
        let loaded = store.load().await?;
        let table = store.resume(loaded.game, &config.borrow().settings, rng.fork());
        let floor = table.floor();
        let jobs = Jobs::new(key.clone(), self.cpu_workers.clone(), self.private_tables.clone());
        let front_end = FrontEnd::new(outbox, screen);
        let (clock, alarm) = (self.clock, Alarm::default());
        let actor = Actor {
            key: key.clone(),
            table,
            config,
            rng,
            clock,
            alarm,
            inbox,
            front_end,
            store,
            jobs,
            dealer: self.dealer.clone(),
        };
        tokio::spawn(actor.run());

        let table = TableHandle {
            key,
            store: self.store.clone(),
            inbox: sender,
            scenes,
            channel_state_is_failing: Arc::default(),
        };
        Ok(Opened { table, outputs, floor, channel_state: loaded.channel_state })
    }

    /// Opens a table at which one person plays a day's puzzle, with no record.
    pub async fn open_daily(
        &self,
        key: TableKey,
        config: TableConfig,
        today: Day,
    ) -> Result<Opened, OpenError> {
        let puzzle = dealer::choose_daily(today, &config, &Seen::new(), HashSet::new());
        let status = DailyStatus {
            today,
            puzzle,
            tried: false,
            result: None,
            streak: Streak::default(),
            yesterday: None,
        };
        let opened = self.open(key.clone(), config, None).await?;
        let offer = DailyOffer { status, id: GameId(0), channel: None };
        self.registry.send(&key, HostInput::OfferDaily(Box::new(offer))).await;
        Ok(opened)
    }

    pub fn health(&self) -> &Health {
        &self.health
    }

    /// The open tables, in order.
    pub fn tables(&self) -> Vec<(TableKey, Scenes)> {
        self.registry.scenes()
    }
}
