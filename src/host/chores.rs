//! What the host does whether or not anybody types.

use std::collections::HashMap;
use std::convert::Infallible;
use std::time::Duration;

use tokio::time::{sleep, timeout};

use super::Host;
use crate::store::{Corrections, Store, StoreError};
use crate::table::HostInput;
use crate::table::records::Day;

const INTERVAL: Duration = Duration::from_secs(60);
const CORRECTIONS_INTERVAL: Duration = Duration::from_millis(500);
/// After a post, those who finish within this time are gathered into the next.
const GATHERING: Duration = Duration::from_secs(10);

impl Host {
    pub async fn run_chores(self) -> Infallible {
        let Some(store) = &self.store else { return std::future::pending().await };
        tokio::join!(
            self.keep_calendar(store),
            self.keep_nights(store),
            self.watch_corrections(store)
        )
        .0
    }

    /// An admin's commands run in a process of their own, so only the database tells of them.
    async fn watch_corrections(&self, store: &Store) -> Infallible {
        let mut known: Option<Corrections> = None;
        loop {
            if let Ok(made) = async { store.reader().await?.corrections().await }.await
                && let Some(before) = known.replace(made).filter(|&before| before != made)
            {
                let is_erasure = made.erasures != before.erasures;
                for (key, _) in self.tables() {
                    self.registry.ask(&key, HostInput::Corrected { is_erasure }).await;
                }
            }
            sleep(CORRECTIONS_INTERVAL).await;
        }
    }

    async fn keep_calendar(&self, store: &Store) -> Infallible {
        let (mut connected, mut was_failing) = (HashMap::new(), false);
        loop {
            let outcome = self.do_chores(store, &mut connected).await;
            match &outcome {
                Ok(true) => sleep(GATHERING).await,
                Err(error) if !was_failing => tracing::warn!("the daily's news must wait: {error}"),
                _ => {}
            }
            was_failing = outcome.is_err();
            _ = timeout(INTERVAL, self.chores.notified()).await;
        }
    }

    /// Returns whether anything was posted. `connected` has the last day noted for each network.
    pub(super) async fn do_chores(
        &self,
        store: &Store,
        connected: &mut HashMap<String, Day>,
    ) -> Result<bool, StoreError> {
        for network in self.registry.connected_networks() {
            let today = store.today();
            if connected.get(&network) != Some(&today) {
                store.note_connected(&network).await?;
                self.schedule_dailies(&network).await?;
                connected.insert(network, today);
            }
        }
        self.post_finishers(store).await
    }
}
