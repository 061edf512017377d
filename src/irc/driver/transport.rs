//! The socket, or the wait for the next one.

use std::future::poll_fn;
use std::task::{Context, Poll};
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::{SinkExt, StreamExt};
use tokio_util::codec::Framed;
use tracing::info;

use super::connect::{Stream, connect};
use crate::irc::config::Endpoint;
use crate::irc::error::ConnectError;
use crate::irc::wire::LineCodec;

/// Beyond this, lines wait in the client, where the important ones can still overtake.
const MAX_UNSENT: usize = 16 * 1024;

pub enum Transport {
    Connecting(BoxFuture<'static, Result<Box<dyn Stream>, ConnectError>>),
    Up(Socket),
    Closed,
}

pub enum TransportEvent {
    Connected,
    Line(String),
    /// A socket that was full has room again.
    Drained,
    Lost(ConnectError),
}

pub struct Socket(Box<Framed<Box<dyn Stream>, LineCodec>>);

impl Transport {
    pub fn connect(endpoint: Endpoint, after: Duration) -> Self {
        Self::Connecting(Box::pin(async move {
            tokio::time::sleep(after).await;
            let manner = if endpoint.tls.is_some() { "with" } else { "without" };
            info!("connecting to {} port {}, {manner} TLS", endpoint.host, endpoint.port);
            connect(&endpoint).await
        }))
    }

    /// The socket, if it can take another line.
    pub fn writable(&mut self) -> Option<&mut Socket> {
        match self {
            Self::Up(socket) if socket.has_room() => Some(socket),
            _ => None,
        }
    }

    /// Writes while it waits. Cancelling it loses nothing.
    pub async fn next(&mut self, reading: bool) -> TransportEvent {
        let event = match self {
            Self::Connecting(connecting) => connecting.await.map(|stream| {
                *self = Self::Up(Socket(Framed::new(stream, LineCodec).into()));
                TransportEvent::Connected
            }),
            Self::Up(socket) => poll_fn(|cx| socket.poll(reading, cx)).await,
            Self::Closed => std::future::pending().await,
        };
        event.unwrap_or_else(|error| {
            *self = Self::Closed;
            TransportEvent::Lost(error)
        })
    }

    /// Sends a last line, and waits for the server to hang up: closing first could discard it.
    pub async fn close(self, last: &str) {
        if let Self::Up(Socket(mut lines)) = self
            && lines.send(last).await.is_ok()
        {
            while let Some(Ok(_)) = lines.next().await {}
        }
    }
}

impl Socket {
    pub fn push(&mut self, line: &str) {
        // Encoding cannot fail.
        _ = self.0.start_send_unpin(line);
    }

    fn has_room(&self) -> bool {
        self.0.write_buffer().len() < MAX_UNSENT
    }

    fn poll(
        &mut self,
        reading: bool,
        cx: &mut Context,
    ) -> Poll<Result<TransportEvent, ConnectError>> {
        let (was_full, had_unsent) = (!self.has_room(), !self.0.write_buffer().is_empty());
        let flushed = self.0.poll_flush_unpin(cx);
        if had_unsent {
            self.0.get_ref().acknowledge_promptly();
        }
        if was_full && self.has_room() {
            return Poll::Ready(Ok(TransportEvent::Drained));
        }
        // After a failed write, the server's ERROR may still be there to read.
        let read = if reading { self.0.poll_next_unpin(cx) } else { Poll::Pending };
        let cause = match (read, flushed) {
            (Poll::Ready(Some(Ok(line))), _) => return Poll::Ready(Ok(TransportEvent::Line(line))),
            (Poll::Ready(None), _) => "the server hung up".to_owned(),
            (Poll::Ready(Some(Err(error))), _) | (_, Poll::Ready(Err(error))) => error.to_string(),
            (Poll::Pending, _) => return Poll::Pending,
        };
        Poll::Ready(Err(ConnectError::Transient(format!("the connection was lost ({cause})"))))
    }
}
