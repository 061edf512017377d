//! The async actor for each table, which carries out its effects.
//!
//! A front end opens a table, sends it inputs and drains its outputs. Between the two the actor
//! keeps time, saves, deals, and restarts the table if it panics.

mod actor;
mod browser;
mod chores;
mod clock;
mod community;
mod config;
mod daily;
mod dealer;
mod front_end;
mod game_log;
mod guests;
mod handle;
mod health;
mod jobs;
mod panics;
mod people;
mod registry;
mod stats;
mod table_store;
#[cfg(test)]
mod tests;
mod workers;

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::{Mutex, mpsc, watch};

use crate::game::Money;
pub use crate::store::{DailyKey, Link, StoreError, TableKey, TokenHash, Withheld};
pub use browser::PlayError;
pub use config::TableConfig;
pub use handle::{Scenes, TableError, TableHandle};
pub use health::{ChannelHealth, GameStatus, Health, HealthReport, HealthRequest, NetworkHealth};
pub use people::{People, Search, Whereabouts};
pub use stats::*;

use crate::game::SeededRng;
use crate::store::Store;
use crate::table::records::Day;
use crate::table::{Floor, Output};
use actor::Actor;
use browser::Browsers;
use chores::Chores;
use clock::{Alarm, Clock};
use daily::DailyLines;
use front_end::FrontEnd;
use guests::Guests;
use handle::Message;
use jobs::Jobs;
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
    dealing: Workers,
    cpu_workers: Workers,
    /// The day on which each daily was last seen to have its puzzles.
    scheduled: Arc<Mutex<HashMap<DailyKey, Day>>>,
    chores: Chores,
    people: People,
    browsers: Browsers,
}

/// The inner ends of a table's channels.
struct Ends {
    inbox: mpsc::Receiver<Box<Message>>,
    front_end: FrontEnd,
    config: watch::Sender<TableConfig>,
}

impl Host {
    /// Without a store, nothing outlasts its table.
    pub fn new(store: Option<Store>) -> Self {
        Self {
            health: Health::new(store.clone()),
            store,
            clock: Clock::Running,
            registry: Registry::default(),
            dealing: Workers::for_dealing(),
            scheduled: Arc::default(),
            chores: Chores::default(),
            people: People::default(),
            browsers: Browsers::default(),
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
        let (opened, Ends { inbox, front_end, config }) = self.list(key, config).await?;
        let key = Arc::clone(&opened.table.key);
        let mut store = TableStore::new(key.clone(), self.store.clone());
        let mut rng = SeededRng::new(seed.unwrap_or_else(rand::random));
        let loaded = store.load().await?;
        let table = store.resume(loaded.game, &config.borrow().settings, rng.fork());
        let floor = table.floor();
        let ignoring = community::Ignoring::load(self.store.clone(), &key).await?;
        let mut guests = Guests::default();
        guests.seat(&floor.seated, self.clock.now());
        let actor = Actor {
            jobs: Jobs::new(self.cpu_workers.clone()),
            daily: DailyLines::new(self.clone(), key.clone()),
            host: self.clone(),
            key,
            table,
            config,
            rng,
            clock: self.clock,
            alarm: Alarm::default(),
            inbox,
            front_end,
            store,
            last_talked: None,
            guests,
            ignoring,
            refusal: None,
        };
        tokio::spawn(actor.run());
        Ok(Opened { floor, channel_state: loaded.channel_state, ..opened })
    }

    /// Takes a table's name, and makes its channels.
    async fn list(&self, key: TableKey, config: TableConfig) -> Result<(Opened, Ends), OpenError> {
        let (sender, inbox) = mpsc::channel(INBOX_CAPACITY);
        let (outbox, outputs) = mpsc::channel(OUTBOX_CAPACITY);
        let (screen, scenes) = watch::channel(None);
        let (config, listed_config) = watch::channel(config);
        let listing = Listing {
            inbox: sender.downgrade(),
            config: listed_config,
            scenes: scenes.clone(),
            is_connected: false,
        };
        if !self.registry.add(&key, listing).await {
            return Err(OpenError::AlreadyOpen(key));
        }
        let table = TableHandle {
            key: Arc::new(key),
            store: self.store.clone(),
            inbox: sender,
            scenes,
            channel_state_is_failing: Arc::default(),
        };
        let opened = Opened { table, outputs, floor: Floor::default(), channel_state: None };
        Ok((opened, Ends { inbox, front_end: FrontEnd::new(outbox, screen), config }))
    }

    pub fn health(&self) -> &Health {
        &self.health
    }

    pub fn vowel_price(&self, key: &TableKey) -> Option<Money> {
        let settings = self.registry.config(key)?.settings;
        Some(settings.formats.get(&settings.default_format)?.rules.vowel_price)
    }

    pub fn people(&self) -> &People {
        &self.people
    }

    /// The open tables, in order.
    pub fn tables(&self) -> Vec<(TableKey, Scenes)> {
        self.registry.scenes()
    }
}
