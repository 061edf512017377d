//! The read-only web board: it draws each table's [`Scene`](crate::table::Scene) in a browser.
//!
//! `connections` decides who is served and for how long, `routes` what they are served, and
//! `site` which tables may be seen at all. The browser's half is in `assets/`.

mod assets;
mod connections;
mod deadline;
mod feed;
mod html;
mod json;
mod pages;
mod routes;
mod site;
#[cfg(test)]
mod tests;

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, PercentEncode, utf8_percent_encode};
use tokio::task::JoinHandle;

use crate::host::{Host, TableKey};
use connections::Capacity;
use site::Site;

pub const DEFAULT_VIEWERS: NonZeroU32 = NonZeroU32::new(1000).unwrap();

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
        let router = routes::router(Site::new(host, capacity.viewers));
        let task = tokio::spawn(connections::serve(listener, router, capacity.connections));
        let server = Self { address, task };
        tracing::info!("the web board is at {}", server.url());
        Ok(server)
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

impl Drop for Server {
    fn drop(&mut self) {
        self.task.abort();
    }
}

/// Where a channel's page is, relative to the front page.
pub fn page_path(network: &str, channel: &str) -> String {
    format!("{}/{}", path_segment(network), path_segment(channel))
}

fn path_segment(name: &str) -> PercentEncode<'_> {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    utf8_percent_encode(name, ESCAPED)
}
