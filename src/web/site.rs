//! What the web board may show, and what its requests share.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use axum::body::Bytes;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::json;
use crate::host::{FinishedGame, Host, Scenes, Standing, StoreError, TableKey};
use crate::table::{Period, Ranking, Scene};
use crate::text::Theme;

const LEADERS: usize = 10;
const RESULTS: usize = 10;

pub struct Site {
    host: Host,
    viewer_permits: Arc<Semaphore>,
    /// The JSON of each table's latest scene.
    documents: Mutex<HashMap<TableKey, (Weak<Scene>, Bytes)>>,
    /// Held while querying, so that a player's `!top` waits behind one web request at most.
    database: tokio::sync::Mutex<()>,
    default_theme: Arc<Theme>,
}

/// A table that the public may see. Every response is made from these, and nothing else.
pub struct Channel {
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

pub struct Records {
    /// By network.
    pub leaderboards: Vec<(String, Vec<Standing>)>,
    pub results: Vec<FinishedGame>,
}

impl Site {
    pub fn new(host: Host, max_viewers: usize) -> Self {
        Self {
            host,
            viewer_permits: Arc::new(Semaphore::new(max_viewers.min(Semaphore::MAX_PERMITS))),
            documents: Mutex::default(),
            database: tokio::sync::Mutex::default(),
            default_theme: Arc::default(),
        }
    }

    pub fn channels(&self) -> impl Iterator<Item = Channel> + use<> {
        self.host.tables().into_iter().filter_map(|(key, scenes)| Channel::listed(key, scenes))
    }

    /// Chat names ignore case, so an exact match is only preferred.
    pub fn channel(&self, network: &str, name: &str) -> Option<Channel> {
        let alike = |ours: &str, theirs: &str| ours.to_lowercase() == theirs.to_lowercase();
        self.channels()
            .filter(|Channel { key, .. }| alike(&key.network, network) && alike(&key.channel, name))
            .max_by_key(|Channel { key, .. }| (key.network == network, key.channel == name))
    }

    /// For the pages that belong to no one channel.
    pub fn theme(&self) -> Arc<Theme> {
        let first = self.channels().next();
        Arc::clone(first.as_ref().map_or(&self.default_theme, |channel| &channel.scene.theme))
    }

    /// `None` if `max_viewers` permits are already held.
    pub fn viewer_permit(&self) -> Option<OwnedSemaphorePermit> {
        Arc::clone(&self.viewer_permits).try_acquire_owned().ok()
    }

    /// A scene is serialised once, however many ask for it.
    pub fn document(&self, Channel { key, scene, .. }: &Channel) -> serde_json::Result<Bytes> {
        let mut documents = self.documents.lock().unwrap_or_else(PoisonError::into_inner);
        let version = Arc::downgrade(scene);
        if let Some((_, document)) = documents.get(key).filter(|(of, _)| of.ptr_eq(&version)) {
            return Ok(document.clone());
        }
        let document = Bytes::from(serde_json::to_vec(&json::Game::new(key, scene))?);
        documents.retain(|_, (of, _)| of.strong_count() > 0);
        documents.insert(key.clone(), (version, document.clone()));
        Ok(document)
    }

    /// Of the listed channels, and of the networks that have one.
    pub async fn records(&self) -> Result<Records, StoreError> {
        let _turn = self.database.lock().await;
        let tables: Vec<TableKey> = self.channels().map(|channel| channel.key).collect();
        let mut networks: Vec<String> = tables.iter().map(|key| key.network.clone()).collect();
        networks.dedup();
        let mut leaderboards = Vec::new();
        for network in networks {
            let leaders = self.host.leaderboard(&network, Ranking::Total, Period::AllTime, LEADERS);
            let leaders = leaders.await?;
            leaderboards.push((network, leaders));
        }
        Ok(Records { leaderboards, results: self.host.recent_results(&tables, RESULTS).await? })
    }
}
