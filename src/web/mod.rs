//! The web board: it draws each table's [`Scene`](crate::table::Scene) in a browser, and takes moves.
//!
//! `connections` decides who is served and for how long, `routes` what they are served, and
//! `site` which tables may be seen at all. `pages` and `json` make the responses. The browser's
//! half is in `assets/`.

mod assets;
mod calendar;
mod connections;
mod deadline;
mod directory;
mod feed;
mod json;
mod links;
mod pages;
mod query;
mod records;
mod routes;
mod session;
mod site;
#[cfg(test)]
mod tests;

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::task::JoinHandle;

use crate::host::{Host, TableKey};
use connections::Capacity;
pub use directory::{AddressError, Directory, IrcAddress, NetworkListing};
pub use links::{channel as page_path, daily as daily_path};
use site::Site;

pub const DEFAULT_VIEWERS: NonZeroU32 = NonZeroU32::new(1000).unwrap();

const MAX_START: Duration = Duration::from_secs(3);

#[derive(Debug, thiserror::Error)]
#[error("the web board cannot listen on {address}: {cause}; choose another address or port")]
pub struct ListenError {
    address: SocketAddr,
    cause: io::Error,
}

/// Serves until it is dropped.
#[derive(Debug)]
pub struct Server {
    address: SocketAddr,
    directory: watch::Sender<Arc<Directory>>,
    task: JoinHandle<()>,
}

impl Server {
    /// Port 0 takes any free port.
    pub fn start(
        address: SocketAddr,
        max_viewers: NonZeroU32,
        host: Host,
    ) -> Result<Self, ListenError> {
        let failed = |cause| ListenError { address, cause };
        let listener = connections::listen(address).map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        let capacity = Capacity::reserve(max_viewers);
        let directory = watch::Sender::default();
        let router =
            routes::router(Site::new(host.clone(), capacity.viewers, directory.subscribe()));
        let opened = tables_are_open(host, directory.subscribe());
        let task = tokio::spawn(async move {
            let _ = tokio::time::timeout(MAX_START, opened).await;
            connections::serve(listener, router, capacity.connections).await
        });
        let server = Self { address, directory, task };
        tracing::info!("the web board is at {}", server.url());
        Ok(server)
    }

    /// Until this is first called, visitors wait.
    pub fn set_directory(&self, directory: Directory) {
        self.directory.send_replace(Arc::new(directory));
    }

    /// The front page, for a browser on this machine.
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            let (v4, v6) = (Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into());
            address.set_ip(if address.is_ipv4() { v4 } else { v6 });
        }
        format!("http://{address}/")
    }

    pub fn url_of(&self, table: &TableKey) -> String {
        self.url() + &page_path(&table.network, &table.channel)
    }
}

/// A visitor who came sooner would be told that their channel does not exist.
async fn tables_are_open(host: Host, mut directory: watch::Receiver<Arc<Directory>>) {
    let _ = directory.changed().await;
    let wanted: usize = directory.borrow().networks.iter().map(|it| it.channels.len()).sum();
    while host.tables().len() < wanted {
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.task.abort();
    }
}
