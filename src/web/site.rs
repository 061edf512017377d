//! What the web board may show, and what its requests share.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};

use super::directory::Directory;
use super::json;
use super::records::Records;
use crate::game::Money;
use crate::host::{GameSummary, Host, NightPlan, Paging, Scenes, Scope, TableKey};
use crate::table::{Offer, Scene};
use crate::text::Theme;

type Document = (Weak<Scene>, Arc<str>);

pub struct Site {
    pub host: Host,
    pub records: Records,
    directory: watch::Receiver<Arc<Directory>>,
    viewer_permits: Arc<Semaphore>,
    /// The JSON of each table's latest scene.
    documents: Mutex<HashMap<TableKey, Document>>,
    default_theme: Arc<Theme>,
}

/// A table that the public may see. Every response is made from these, and nothing else.
pub struct Channel {
    /// With its network's public name.
    pub key: TableKey,
    pub scene: Arc<Scene>,
    scenes: Scenes,
}

impl Channel {
    fn listed(key: TableKey, mut scenes: Scenes) -> Option<Self> {
        let scene = scenes.borrow_and_update().clone().filter(|scene| scene.listed)?;
        Some(Self { key, scene, scenes })
    }

    /// Waits for the next scene, passing over any that were missed. Returns `None` if the table
    /// has closed or is no longer listed.
    pub async fn advance(&mut self) -> Option<()> {
        self.scenes.changed().await.ok()?;
        self.scene = self.scenes.borrow_and_update().clone().filter(|scene| scene.listed)?;
        Some(())
    }
}

impl Site {
    pub fn new(host: Host, max_viewers: usize, directory: watch::Receiver<Arc<Directory>>) -> Self {
        Self {
            records: Records::new(host.clone()),
            host,
            directory,
            viewer_permits: Arc::new(Semaphore::new(max_viewers.min(Semaphore::MAX_PERMITS))),
            documents: Mutex::default(),
            default_theme: Arc::default(),
        }
    }

    /// In order of network.
    pub fn channels(&self) -> impl Iterator<Item = Channel> + use<> {
        let directory = self.directory();
        self.host.tables().into_iter().filter_map(move |(key, scenes)| {
            let network = directory.public_name(&key.network)?.to_owned();
            Channel::listed(TableKey { network, ..key }, scenes)
        })
    }

    /// An exact match is preferred, but case is ignored, and so are repeated slashes, which a
    /// proxy may merge.
    pub fn channel(&self, network: &str, name: &str) -> Option<Channel> {
        let wanted = (fold(network), fold(name));
        self.channels()
            .filter(|Channel { key, .. }| (fold(&key.network), fold(&key.channel)) == wanted)
            .max_by_key(|Channel { key, .. }| (key.network == network, key.channel == name))
    }

    /// Each network that has a listed channel, with those channels. Records from any other
    /// channel are never read.
    pub fn scopes(&self) -> Vec<Scope> {
        let (directory, mut scopes) = (self.directory(), self.host.public_scopes());
        scopes.retain(|scope| directory.public_name(&scope.network).is_some());
        scopes
    }

    pub fn public_name(&self, scope: &Scope) -> String {
        self.directory().public_name(&scope.network).unwrap_or_default().to_owned()
    }

    pub fn scope(&self, public_name: &str) -> Option<Scope> {
        self.scopes().into_iter().find(|scope| fold(&self.public_name(scope)) == fold(public_name))
    }

    /// Under the network's own name, which the public may not be shown.
    pub fn table_of(&self, Channel { key, .. }: &Channel) -> Option<TableKey> {
        Some(TableKey { network: self.scope(&key.network)?.network, channel: key.channel.clone() })
    }

    pub async fn next_night(&self, channel: &Channel) -> Option<NightPlan> {
        let table = self.table_of(channel)?;
        self.records.reader().await.ok()??.night_plans(Some(&table)).await.ok()?.pop()
    }

    /// Its latest seated game that may be shown.
    pub async fn last_game(&self, Channel { key, .. }: &Channel) -> Option<GameSummary> {
        let mut scope = self.scope(&key.network)?;
        scope.channels.as_mut()?.retain(|channel| channel.name == key.channel);
        let mut db = self.records.reader().await.ok()??;
        let game = db.past_games(&[scope], None, Paging::first(1)).await.ok()?.rows.pop()?;
        Some(self.directory().publish(game))
    }

    /// What can be played in any listed channel.
    pub fn offer(&self) -> Offer {
        let offers: Vec<_> = self.channels().map(|channel| channel.scene.offer).collect();
        Offer {
            seated: offers.is_empty() || offers.iter().any(|offer| offer.seated),
            open: offers.iter().any(|offer| offer.open),
            daily: offers.iter().any(|offer| offer.daily),
            computers: offers.iter().any(|offer| offer.computers),
            guests: offers.iter().any(|offer| offer.guests),
        }
    }

    /// In the usual format of each listed channel, if they agree on it.
    pub fn vowel_price(&self) -> Option<Money> {
        let listed = self
            .host
            .tables()
            .into_iter()
            .filter(|(_, scenes)| scenes.borrow().as_ref().is_some_and(|scene| scene.listed));
        let mut prices = listed.filter_map(|(key, _)| self.host.vowel_price(&key));
        prices.next().filter(|&first| prices.all(|price| price == first))
    }

    pub fn directory(&self) -> Arc<Directory> {
        Arc::clone(&self.directory.borrow())
    }

    /// For the pages that belong to no one channel: that of the channel which the config lists
    /// first, on this network or on any.
    pub fn theme(&self, network: Option<&str>) -> Arc<Theme> {
        let directory = self.directory();
        let place = |Channel { key, .. }: &Channel| {
            let nth = directory.networks.iter().position(|it| it.public_name == key.network)?;
            Some((nth, directory.networks[nth].channels.iter().position(|it| *it == key.channel)))
        };
        let own = self.channels().filter(|it| network.is_none_or(|name| it.key.network == name));
        own.min_by_key(place)
            .map_or_else(|| Arc::clone(&self.default_theme), |it| it.scene.theme.clone())
    }

    /// `None` if `max_viewers` permits are already held.
    pub fn viewer_permit(&self) -> Option<OwnedSemaphorePermit> {
        Arc::clone(&self.viewer_permits).try_acquire_owned().ok()
    }

    /// A scene is serialised once, however many ask for it.
    pub fn document(&self, Channel { key, scene, .. }: &Channel) -> serde_json::Result<Arc<str>> {
        let mut documents = self.documents.lock().unwrap_or_else(PoisonError::into_inner);
        let version = Arc::downgrade(scene);
        if let Some((_, document)) = documents.get(key).filter(|(of, _)| of.ptr_eq(&version)) {
            return Ok(document.clone());
        }
        let document = Arc::<str>::from(serde_json::to_string(&json::Game::new(key, scene))?);
        documents.retain(|_, (of, _)| of.strong_count() > 0);
        documents.insert(key.clone(), (version, document.clone()));
        Ok(document)
    }
}

fn fold(name: &str) -> Vec<char> {
    let mut letters: Vec<char> = name.chars().flat_map(char::to_lowercase).collect();
    letters.dedup_by(|next, last| (*next, *last) == ('/', '/'));
    letters
}
