//! The open tables, by name.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{mpsc, watch};

use super::config::TableConfig;
use super::handle::{Message, Scenes};
use crate::store::TableKey;
use crate::table::HostInput;

/// A name has one listing, from its table's opening until its actor has made its last save.
#[derive(Clone, Debug, Default)]
pub(super) struct Registry(Arc<Mutex<BTreeMap<TableKey, Listing>>>);

#[derive(Clone, Debug)]
pub(super) struct Listing {
    pub inbox: mpsc::WeakSender<Box<Message>>,
    pub config: watch::Receiver<TableConfig>,
    /// Closes when the actor has ended, which is after its handles are gone.
    pub scenes: Scenes,
}

impl Listing {
    fn is_held(&self) -> bool {
        self.inbox.strong_count() > 0
    }

    fn has_ended(&self) -> bool {
        self.scenes.has_changed().is_err()
    }
}

impl Registry {
    /// Waits for an earlier table of that name to end. Returns false if a front end still holds it.
    pub async fn add(&self, key: &TableKey, listing: Listing) -> bool {
        loop {
            let mut earlier = {
                let mut tables = self.lock();
                match tables.get(key) {
                    Some(earlier) if !earlier.has_ended() => earlier.clone(),
                    _ => {
                        tables.insert(key.clone(), listing);
                        return true;
                    }
                }
            };
            if earlier.is_held() {
                return false;
            }
            while earlier.scenes.changed().await.is_ok() {}
        }
    }

    /// In order.
    pub fn scenes(&self) -> Vec<(TableKey, Scenes)> {
        let mut tables = self.lock();
        tables.retain(|_, listing| !listing.has_ended());
        let open = tables.iter().filter(|(_, listing)| listing.is_held());
        open.map(|(key, listing)| (key.clone(), listing.scenes.clone())).collect()
    }

    pub fn config(&self, key: &TableKey) -> Option<TableConfig> {
        Some(self.lock().get(key)?.config.borrow().clone())
    }

    /// That of the network's first channel, by name, that offers the daily puzzle.
    pub fn daily_config(&self, network: &str) -> Option<TableConfig> {
        let tables = self.lock();
        let own =
            tables.iter().filter(|(key, listing)| key.network == network && listing.is_held());
        let mut configs = own.map(|(_, listing)| listing.config.borrow());
        configs.find(|config| config.settings.offers_daily).map(|config| config.clone())
    }

    /// Does nothing if the table has closed.
    pub async fn send(&self, key: &TableKey, input: HostInput) {
        let inbox = self.lock().get(key).and_then(|listing| listing.inbox.upgrade());
        if let Some(inbox) = inbox {
            _ = inbox.send(Box::new(Message::Host(input))).await;
        }
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<TableKey, Listing>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
