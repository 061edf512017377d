//! The IRC front end: one connection per network, and a table for each of its channels.
//!
//! A [`session`] holds all the logic, and touches no socket or clock. It keeps a [`connection`]
//! alive and a [`channel`] for each table, and sends at the server's [`pace`]. The [`driver`] does
//! the I/O.

mod backoff;
mod channel;
mod config;
mod connection;
mod driver;
mod event;
mod mask;
mod pace;
mod server;
mod session;
#[cfg(test)]
mod tests;
mod tls;
mod trace;
mod wire;

use std::collections::BTreeMap;

use tokio::sync::{mpsc, oneshot, watch};
use tokio_util::sync::CancellationToken;
use tracing::Instrument;

pub use config::{Network, NetworkConfig};

use self::driver::Driver;
use self::event::Refusal;
use crate::host::{Host, OpenError, TableConfig};

/// What to host on one network.
#[derive(Clone, Debug)]
pub struct NetworkPlan {
    pub network: Network,
    /// By the names in [`Network::channels`].
    pub tables: BTreeMap<String, TableConfig>,
}

/// A failure that trying again would not cure.
#[derive(Debug, thiserror::Error)]
pub enum Fatal {
    /// Only at first. Once the settings have worked, the bot keeps trying them.
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Table(#[from] OpenError),
}

/// Hosts a network's games, following each new plan, and returns within four seconds of
/// `shutdown`. When an admin asks for a reload, `reload` is sent a way to say whether it worked.
pub async fn run(
    mut plans: watch::Receiver<NetworkPlan>,
    host: Host,
    reload: mpsc::Sender<oneshot::Sender<bool>>,
    shutdown: CancellationToken,
) -> Result<(), Fatal> {
    let plan = plans.borrow_and_update().clone();
    let span = tracing::error_span!("network", name = %plan.network.name);
    async { Driver::start(plan, host, reload).await?.run(plans, shutdown).await }
        .instrument(span)
        .await
}
