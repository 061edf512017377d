//! The open tables, by name.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{mpsc, oneshot, watch};

use super::config::TableConfig;
use super::handle::{Message, Scenes};
use crate::store::TableKey;
use crate::table::{ActRefusal, HostInput};

/// A name has one listing, from its table's opening until its actor has made its last save.
#[derive(Clone, Debug, Default)]
pub(super) struct Registry(Arc<Mutex<BTreeMap<TableKey, Listing>>>);

#[derive(Clone, Debug)]
pub(super) struct Listing {
    pub inbox: mpsc::WeakSender<Box<Message>>,
    pub config: watch::Receiver<TableConfig>,
    /// Closes when the actor has ended, which is after its handles are gone.
    pub scenes: Scenes,
    pub is_connected: bool,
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

    /// For each language, that of the network's first channel, by name, that offers its daily.
    pub fn dailies(&self, network: &str) -> Vec<TableConfig> {
        let mut dailies: Vec<TableConfig> = Vec::new();
        let first = TableKey { network: network.to_owned(), channel: String::new() };
        let tables = self.lock();
        for (_, listing) in tables.range(first..).take_while(|(key, _)| key.network == network) {
            let config = listing.config.borrow();
            let is_new = dailies.iter().all(|it| it.settings.language != config.settings.language);
            if listing.is_held() && config.settings.offers_daily && is_new {
                dailies.push(config.clone());
            }
        }
        dailies
    }

    pub fn set_connected(&self, key: &TableKey, is_connected: bool) {
        if let Some(listing) = self.lock().get_mut(key) {
            listing.is_connected = is_connected;
        }
    }

    pub fn is_connected(&self, key: &TableKey) -> bool {
        self.lock().get(key).is_some_and(|listing| listing.is_connected)
    }

    pub fn connected_networks(&self) -> BTreeSet<String> {
        let tables = self.lock();
        let connected = tables.iter().filter(|(_, it)| it.is_held() && it.is_connected);
        connected.map(|(key, _)| key.network.clone()).collect()
    }

    /// `None` if the table has closed, cannot save or has no room for news.
    pub async fn ask(&self, key: &TableKey, input: HostInput) -> Option<Result<(), ActRefusal>> {
        let inbox = self.lock().get(key)?.inbox.upgrade()?;
        let (sender, answer) = oneshot::channel();
        inbox.send(Box::new(Message::Host(input, sender))).await.ok()?;
        drop(inbox);
        answer.await.ok()
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<TableKey, Listing>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
