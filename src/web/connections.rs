//! Accepts connections, and bounds how many there are, how long they stay and what they hold.

use std::collections::HashMap;
use std::io;
use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpSocket};
use tokio::task::{self, JoinSet};
use tokio::time::sleep;
use tracing::{debug, warn};

use super::lease::Lease;

/// To send a request and take its answer.
pub const VISIT: Duration = Duration::from_secs(15);

/// Connections beyond the viewers', for pages and for telling the next viewer to wait.
const VISITORS: u64 = 256;
/// Open files that are left to the games: sockets, the database, and a reload.
const GAME_FILES: u64 = 256;
const BACKLOG: u32 = 1024;
/// The most that is buffered for one connection, by us and again by the system.
const BUFFER_BYTES: u16 = 32 * 1024;
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

#[derive(Debug, PartialEq, Eq)]
pub struct Capacity {
    pub viewers: usize,
    /// Always more than `viewers`.
    pub connections: usize,
}

impl Capacity {
    /// Raises the process's limit on open files, which is often 1,024, to fit the viewers.
    pub fn reserve(max_viewers: NonZeroU32) -> Self {
        let viewers = u64::from(max_viewers.get());
        let wanted = viewers + VISITORS + GAME_FILES;
        let files = rlimit::increase_nofile_limit(wanted).unwrap_or(wanted);
        let capacity = Self::within(viewers, files);
        if files < wanted {
            warn!(
                "the limit of {files} open files leaves room for {} web viewers; raise it to \
                 {wanted} (ulimit -n, or LimitNOFILE), or lower `max_viewers`",
                capacity.viewers
            );
        }
        capacity
    }

    fn within(viewers: u64, files: u64) -> Self {
        let share = |wanted: u64| wanted.min(files / 4).max(1);
        let visitors = share(VISITORS);
        let viewers = viewers.min(files.saturating_sub(visitors + share(GAME_FILES)));
        Self { viewers: viewers as usize, connections: (viewers + visitors) as usize }
    }
}

pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let two programs share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.set_send_buffer_size(BUFFER_BYTES.into())?;
    socket.set_nodelay(true)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// At the limit, the connection nearest the end of its lease makes way. That is the longest
/// silent one, so silent connections keep nobody out.
pub async fn serve(listener: TcpListener, router: Router, limit: usize) {
    let mut tasks = JoinSet::new();
    let mut open = HashMap::new();
    loop {
        let stream = tokio::select! {
            biased;
            Some(ended) = tasks.join_next_with_id() => {
                open.remove(&ended.map_or_else(|error| error.id(), |(id, ())| id));
                continue;
            }
            accepted = listener.accept() => accepted,
        };
        let Ok((stream, _)) = stream.inspect_err(|error| debug!("a web visitor is lost: {error}"))
        else {
            sleep(ACCEPT_RETRY).await;
            continue;
        };
        let lease = Lease::new(VISIT);
        let task = tasks.spawn(attend(stream, router.clone(), lease.clone()));
        open.insert(task.id(), (lease, task));
        if open.len() > limit
            && let Some((_, stalest)) = open.values().min_by_key(|(lease, _)| lease.ends())
        {
            stalest.abort();
        }
        // A crowd at the door waits for the games, and for those already let in.
        task::yield_now().await;
    }
}

/// Answers one request.
pub async fn attend(stream: impl AsyncRead + AsyncWrite + Unpin, router: Router, lease: Lease) {
    let router = TowerToHyperService::new(router);
    let service = service_fn(|mut request| {
        request.extensions_mut().insert(lease.clone());
        router.call(request)
    });
    let connection = http1::Builder::new()
        .keep_alive(false)
        .max_buf_size(BUFFER_BYTES.into())
        .serve_connection(TokioIo::new(stream), service);
    tokio::select! {
        // How a visitor left is of no use to the operator.
        _ = connection => {}
        () = lease.run_out() => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn viewers_never_take_the_files_that_the_games_need() {
        assert_eq!(Capacity::within(1000, 4096), Capacity { viewers: 1000, connections: 1256 });
        assert_eq!(Capacity::within(1000, 1024), Capacity { viewers: 512, connections: 768 });
        assert_eq!(Capacity::within(1000, 256), Capacity { viewers: 128, connections: 192 });
    }
}
