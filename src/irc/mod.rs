//! The IRC front end: one connection per network, and a table for each of its channels.

mod config;
mod flood;
mod mask;
mod tls;

use std::collections::BTreeMap;

use tokio::sync::{mpsc, oneshot, watch};
use tokio_util::sync::CancellationToken;

pub use config::{Invalid, Network, NetworkConfig};

use crate::host::{Host, Offer, StoreError};

/// What to host on one network.
#[derive(Clone, Debug)]
pub struct Plan {
    pub network: Network,
    /// By the names in [`Network::channels`].
    pub offers: BTreeMap<String, Offer>,
}

/// A failure that trying again would not cure.
#[derive(Debug, thiserror::Error)]
pub enum Fatal {
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// Hosts a network's games until `shutdown`.
pub async fn run(
    _plans: watch::Receiver<Plan>,
    _host: Host,
    _reload: mpsc::Sender<oneshot::Sender<bool>>,
    shutdown: CancellationToken,
) -> Result<(), Fatal> {
    shutdown.cancelled().await;
    Ok(())
}
