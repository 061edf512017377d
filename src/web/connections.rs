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

use super::deadline::Deadline;

/// The time that a client has to send a request and read the response.
pub const REQUEST_TIMEOUT: Duration = Duration::from_secs(15);

/// Connections beyond the viewers', for pages and for answering a viewer too many with 503.
const SPARE_CONNECTIONS: u64 = 256;
/// Open files that are left to the games: sockets, the database, and a reload.
const RESERVED_FILES: u64 = 256;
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
        let wanted = viewers + SPARE_CONNECTIONS + RESERVED_FILES;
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
        let spare = share(SPARE_CONNECTIONS);
        let viewers = viewers.min(files.saturating_sub(spare + share(RESERVED_FILES)));
        Self { viewers: viewers as usize, connections: (viewers + spare) as usize }
    }
}

pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.set_send_buffer_size(BUFFER_BYTES.into())?;
    socket.set_nodelay(true)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// At the limit, the connection with the nearest deadline is closed. That is the one that has been
/// silent longest, so silent connections cannot keep others out.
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
        let Ok((stream, _)) =
            stream.inspect_err(|error| debug!("cannot accept a web connection: {error}"))
        else {
            sleep(ACCEPT_RETRY).await;
            continue;
        };
        let deadline = Deadline::new(REQUEST_TIMEOUT);
        let task = tasks.spawn(serve_connection(stream, router.clone(), deadline.clone()));
        open.insert(task.id(), (deadline, task));
        if open.len() > limit
            && let Some((_, first_to_expire)) =
                open.values().min_by_key(|(deadline, _)| deadline.ends())
        {
            first_to_expire.abort();
        }
        // A burst of new connections must not starve the tables, which share this thread.
        task::yield_now().await;
    }
}

/// Answers one request.
pub async fn serve_connection(
    stream: impl AsyncRead + AsyncWrite + Unpin,
    router: Router,
    deadline: Deadline,
) {
    let router = TowerToHyperService::new(router);
    let service = service_fn(|mut request| {
        request.extensions_mut().insert(deadline.clone());
        router.call(request)
    });
    let connection = http1::Builder::new()
        .keep_alive(false)
        .max_buf_size(BUFFER_BYTES.into())
        .serve_connection(TokioIo::new(stream), service);
    tokio::select! {
        // A client's error is not worth logging.
        _ = connection => {}
        () = deadline.expired() => {}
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
