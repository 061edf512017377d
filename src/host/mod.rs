//! The async actor for each table, which carries out its effects.
//!
//! A front end opens a table, sends it inputs and drains its outputs. Between the two the actor
//! keeps time, saves, deals, and restarts the table if it panics.

mod actor;
mod clock;
mod front_end;
mod game_log;
mod handle;
mod health;
mod jobs;
mod panics;
mod stats;
mod table_store;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{mpsc, watch};

pub use crate::store::{StoreError, TableKey};
pub use handle::{Scenes, TableError, TableHandle};
pub use health::{ChannelHealth, GameStatus, Health, HealthReport, HealthRequest, NetworkHealth};
pub use stats::*;

use crate::game::SeededRng;
use crate::puzzles::Pack;
use crate::store::Store;
use crate::table::{Floor, Output, Settings};
use actor::Actor;
use clock::{Alarm, Clock};
use front_end::FrontEnd;
use handle::Message;
use jobs::{Jobs, WorkerLimits};
use table_store::TableStore;

const INBOX_CAPACITY: usize = 64;
const OUTBOX_CAPACITY: usize = 32;

/// What may be played at a table.
#[derive(Clone, Debug)]
pub struct TableConfig {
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
    /// What [`TableHandle::save_channel_state`] last saved.
    pub memo: Option<String>,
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
    workers: WorkerLimits,
    tables: Arc<Mutex<BTreeMap<TableKey, Listing>>>,
}

#[derive(Clone, Debug)]
struct Listing {
    inbox: mpsc::WeakSender<Box<Message>>,
    /// Closes when the actor has ended, which is after its handles are gone.
    scenes: Scenes,
}

impl Listing {
    fn is_held(&self) -> bool {
        self.inbox.strong_count() > 0
    }

    fn has_ended(&self) -> bool {
        self.scenes.has_changed().is_err()
    }
}

impl Host {
    /// Without a store, nothing outlasts its table.
    pub fn new(store: Option<Store>) -> Self {
        Self {
            health: Health::new(store.clone()),
            store,
            clock: Clock::Running,
            workers: WorkerLimits::new(),
            tables: Arc::default(),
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
        self.list(&key, Listing { inbox: sender.downgrade(), scenes: scenes.clone() }).await?;

        let key = Arc::new(key);
        let mut store = TableStore::new(key.clone(), self.store.clone());
        let mut rng = SeededRng::new(seed.unwrap_or_else(rand::random));
        let loaded = store.load().await?;
        let table = store.resume(loaded.game, &config.settings, rng.fork());
        let floor = table.floor();
        let jobs = Jobs::new(key.clone(), self.store.clone(), self.workers.clone());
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
        };
        tokio::spawn(actor.run());

        let table = TableHandle {
            key,
            store: self.store.clone(),
            inbox: sender,
            scenes,
            channel_state_is_failing: Arc::default(),
        };
        Ok(Opened { table, outputs, floor, memo: loaded.memo })
    }

    /// Takes the table's name, once an earlier actor of that name has made its last save.
    async fn list(&self, key: &TableKey, listing: Listing) -> Result<(), OpenError> {
        loop {
            let mut earlier = {
                let mut tables = self.listings();
                match tables.get(key) {
                    Some(earlier) if !earlier.has_ended() => earlier.clone(),
                    _ => {
                        tables.insert(key.clone(), listing);
                        return Ok(());
                    }
                }
            };
            if earlier.is_held() {
                return Err(OpenError::AlreadyOpen(key.clone()));
            }
            while earlier.scenes.changed().await.is_ok() {}
        }
    }

    pub fn health(&self) -> &Health {
        &self.health
    }

    /// The open tables, in order.
    pub fn tables(&self) -> Vec<(TableKey, Scenes)> {
        let mut tables = self.listings();
        tables.retain(|_, listing| !listing.has_ended());
        let open = tables.iter().filter(|(_, listing)| listing.is_held());
        open.map(|(key, listing)| (key.clone(), listing.scenes.clone())).collect()
    }

    fn listings(&self) -> MutexGuard<'_, BTreeMap<TableKey, Listing>> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
