//! The IRC front end: one connection per network, and a table for each of its channels.
//!
//! The [`client`] holds all the logic, and touches no socket or clock. It keeps a [`connection`]
//! alive and a [`channel`] for each table, and sends within the server's [`flood`] limit. The
//! [`driver`] does the I/O.

mod action;
mod backoff;
mod channel;
mod client;
mod config;
mod connection;
mod contacts;
mod driver;
mod error;
mod flood;
mod private;
mod relay;
mod server_info;
#[cfg(test)]
mod tests;
mod tls;
mod user_info;
mod user_pattern;
mod wire;

use std::collections::BTreeMap;

use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use tracing::Instrument;

pub use config::{ChannelModeConfig, Network, NetworkConfig};
pub use driver::LEAVE_TIMEOUT;

use self::driver::Driver;
use self::error::SettingsError;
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
pub enum NetworkError {
    /// Only at first. Once the settings have worked, the bot keeps trying them.
    #[error(transparent)]
    Refused(#[from] SettingsError),
    #[error(transparent)]
    Table(#[from] OpenError),
}

impl NetworkError {
    /// Whether a restart of the process would only repeat it.
    pub fn needs_operator(&self) -> bool {
        !matches!(self, Self::Table(OpenError::Store(_)))
    }
}

/// Hosts a network's games, following each new plan, and returns within [`LEAVE_TIMEOUT`] of
/// `shutdown`.
pub async fn run(
    mut plans: watch::Receiver<NetworkPlan>,
    host: Host,

    shutdown: CancellationToken,
) -> Result<(), NetworkError> {
    let plan = plans.borrow_and_update().clone();
    let span = tracing::error_span!("network", name = %plan.network.name);
    async { Driver::start(plan, host).await?.run(plans, shutdown).await }.instrument(span).await
}

/// Feeds raw bytes to a client that has joined `#wheel`.
#[cfg(any(test, fuzzing))]
pub fn fuzz_line(bytes: &[u8]) {
    const JOINED: &[u8] = b":s.test 001 Wheel :\n:s.test 376 Wheel :\n:Wheel!u@h JOIN #wheel\n\
        :s.test 353 Wheel = #wheel :@Wheel ann\n:s.test 315 Wheel #wheel :\n";
    let config = toml::from_str::<NetworkConfig>("server = 's.test'\nchannels = ['#wheel']").ok();
    let Some(network) = config.and_then(|config| config.check(".".as_ref()).ok()) else {
        unreachable!("the config is valid")
    };
    let now = std::time::Instant::now();
    let mut client = client::Client::new(network, now);
    client.add_channel("#wheel", Default::default(), None, now);
    client.connected(now);
    for line in String::from_utf8_lossy(&[JOINED, bytes].concat()).lines() {
        client.receive(line, now);
        while client.next_line(now).is_some() || client.next_action().is_some() {}
    }
}
