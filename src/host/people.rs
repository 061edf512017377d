//! Asks a network's front end where somebody is.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{mpsc, oneshot};

use crate::table::Person;

const MAX_WAITING: usize = 64;

/// A network answers each of these.
#[derive(Debug)]
pub struct Search {
    /// As they looked when they linked a browser.
    pub person: Person,
    pub channel: Option<String>,
    pub answer: oneshot::Sender<Whereabouts>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Whereabouts {
    /// In that channel, whose table knows them as this.
    Here(Person),
    Elsewhere,
    Ignored,
}

#[derive(Clone, Debug, Default)]
pub struct People(Arc<Mutex<HashMap<String, mpsc::Sender<Search>>>>);

impl People {
    /// The network must answer the searches that this returns.
    pub fn register(&self, network: &str) -> mpsc::Receiver<Search> {
        let (sender, searches) = mpsc::channel(MAX_WAITING);
        self.networks().insert(network.to_owned(), sender);
        searches
    }

    /// `None` if the network is not running.
    pub(super) async fn find(
        &self,
        network: &str,
        channel: Option<&str>,
        person: &Person,
    ) -> Option<Whereabouts> {
        let searches = self.networks().get(network)?.clone();
        let (answer, whereabouts) = oneshot::channel();
        let search = Search { person: person.clone(), channel: channel.map(str::to_owned), answer };
        searches.send(search).await.ok()?;
        whereabouts.await.ok()
    }

    fn networks(&self) -> MutexGuard<'_, HashMap<String, mpsc::Sender<Search>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
