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
mod game_log;
mod guests;
mod handle;
mod health;
mod jobs;
mod networks;
mod registry;
mod stats;
mod table_store;
#[cfg(test)]
mod tests;
mod workers;

use std::collections::HashMap;
use std::sync::Arc;

use smart_default::SmartDefault;
use tokio::sync::{Mutex, Notify, mpsc, oneshot, watch};

use crate::game::Money;
pub use crate::store::{DailyKey, Link, StoreError, TableKey, TokenHash, Withheld};
pub use browser::PlayError;
pub use config::TableConfig;
pub use handle::{Scenes, TableError, TableHandle};
pub use health::{ChannelHealth, GameStatus, HealthReport, NetworkHealth};
pub use networks::{Networks, Question, Whereabouts};
pub use stats::*;

use crate::store::Store;
use crate::table::records::Day;
use crate::table::{Floor, Output, Scene};
use actor::Actor;
use browser::Browsers;
use clock::Clock;
use handle::Message;
use registry::{Listing, Registry};
use workers::Workers;

const INBOX_CAPACITY: usize = 512;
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

#[derive(Clone, Debug, SmartDefault)]
pub struct Host {
    store: Option<Store>,
    #[default(Clock::Running)]
    clock: Clock,
    registry: Registry,
    #[default(Workers::for_dealing())]
    dealing: Workers,
    #[default(Workers::for_computers())]
    cpu_workers: Workers,
    /// The day on which each daily was last seen to have its puzzles.
    scheduled: Arc<Mutex<HashMap<DailyKey, Day>>>,
    /// Has the chores done sooner than they are due.
    chores: Arc<Notify>,
    pub networks: Networks,
    reload: Option<mpsc::Sender<ReloadRequest>>,
    browsers: Browsers,
}

/// The inner ends of a table's channels.
struct Ends {
    inbox: mpsc::Receiver<Box<Message>>,
    config: watch::Receiver<TableConfig>,
    outbox: mpsc::Sender<Output>,
    screen: watch::Sender<Option<Arc<Scene>>>,
}

/// Is told whether the reload worked, or else the error.
pub type ReloadRequest = oneshot::Sender<Result<(), String>>;

impl Host {
    /// Without a store, nothing outlasts its table.
    pub fn new(store: Option<Store>) -> Self {
        Self { store, ..Self::default() }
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
        let (opened, ends) = self.list(key, config).await?;
        let key = Arc::clone(&opened.table.key);
        let (actor, channel_state) = Actor::open(self.clone(), key, ends, seed).await?;
        let floor = actor.floor();
        tokio::spawn(actor.run());
        Ok(Opened { floor, channel_state, ..opened })
    }

    /// Takes a table's name, and makes its channels.
    async fn list(&self, key: TableKey, config: TableConfig) -> Result<(Opened, Ends), OpenError> {
        let (sender, inbox) = mpsc::channel(INBOX_CAPACITY);
        let (outbox, outputs) = mpsc::channel(OUTBOX_CAPACITY);
        let (screen, scenes) = watch::channel(None);
        let (configure, config) = watch::channel(config);
        let listing = Listing {
            inbox: sender.downgrade(),
            config: config.clone(),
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
            configure,
        };
        let opened = Opened { table, outputs, floor: Floor::default(), channel_state: None };
        Ok((opened, Ends { inbox, config, outbox, screen }))
    }

    pub fn vowel_price(&self, key: &TableKey) -> Option<Money> {
        let settings = self.registry.config(key)?.settings;
        Some(settings.formats.get(&settings.default_format)?.rules.vowel_price)
    }

    /// An admin's `!reload` goes to whoever reads these.
    pub fn reloading_by(self, requests: mpsc::Sender<ReloadRequest>) -> Self {
        Self { reload: Some(requests), ..self }
    }

    async fn reload(&self) -> Result<(), String> {
        let (request, outcome) = oneshot::channel();
        let requests = self.reload.as_ref().ok_or("there is no config to reload")?;
        // If the request is dropped, so is its sender, and the outcome says so.
        _ = requests.send(request).await;
        outcome.await.unwrap_or_else(|_| Err("the bot is stopping".into()))
    }

    /// The open tables, in order.
    pub fn tables(&self) -> Vec<(TableKey, Scenes)> {
        self.registry.scenes()
    }
}
