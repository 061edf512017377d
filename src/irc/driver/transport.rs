//! The socket, or the wait for the next one.

use std::future::poll_fn;
use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadBuf};
use tracing::info;

use super::connect::{Stream, connect};
use crate::irc::config::Endpoint;
use crate::irc::error::ConnectError;
use crate::irc::wire::Framer;

/// Beyond this, lines wait in the client, where the important ones can still overtake.
const MAX_UNSENT: usize = 16 * 1024;
const READ_SIZE: usize = 8 * 1024;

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

pub struct Socket {
    stream: Box<dyn Stream>,
    incoming: Box<[u8]>,
    framer: Framer,
    unsent: Vec<u8>,
    unflushed: bool,
}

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
                *self = Self::Up(Socket::new(stream));
                TransportEvent::Connected
            }),
            Self::Up(socket) => poll_fn(|cx| socket.poll(reading, cx)).await.map_err(|error| {
                ConnectError::Transient(format!("the connection was lost ({error})"))
            }),
            Self::Closed => std::future::pending().await,
        };
        event.unwrap_or_else(|error| {
            *self = Self::Closed;
            TransportEvent::Lost(error)
        })
    }

    /// Sends a last line, and waits for the server to hang up: closing first could discard it.
    pub async fn close(self, last: &str) -> io::Result<()> {
        let Self::Up(mut socket) = self else { return Ok(()) };
        socket.push(last);
        socket.stream.write_all(&socket.unsent).await?;
        socket.stream.flush().await?;
        while socket.stream.read(&mut socket.incoming).await? > 0 {}
        Ok(())
    }
}

impl Socket {
    fn new(stream: Box<dyn Stream>) -> Self {
        let incoming = vec![0; READ_SIZE].into();
        Self { stream, incoming, framer: Framer::default(), unsent: Vec::new(), unflushed: false }
    }

    pub fn push(&mut self, line: &str) {
        self.unsent.extend_from_slice(line.as_bytes());
        self.unsent.extend_from_slice(b"\r\n");
    }

    fn has_room(&self) -> bool {
        self.unsent.len() < MAX_UNSENT
    }

    fn poll(&mut self, reading: bool, cx: &mut Context) -> Poll<io::Result<TransportEvent>> {
        loop {
            // Lines already read go first, so that the answers to them share one write.
            if reading && let Some(line) = self.framer.next_line() {
                return Poll::Ready(Ok(TransportEvent::Line(line)));
            }
            let was_full = !self.has_room();
            let written = self.poll_write(cx);
            if was_full && self.has_room() {
                return Poll::Ready(Ok(TransportEvent::Drained));
            }
            // After a failed write, the server's ERROR may still be there to read.
            match (reading.then(|| self.poll_read(cx)), written) {
                (Some(Poll::Ready(read)), _) => read?,
                (_, Poll::Ready(Err(error))) => return Poll::Ready(Err(error)),
                _ => return Poll::Pending,
            }
        }
    }

    fn poll_read(&mut self, cx: &mut Context) -> Poll<io::Result<()>> {
        let mut buffer = ReadBuf::new(&mut self.incoming);
        ready!(Pin::new(&mut self.stream).poll_read(cx, &mut buffer))?;
        if buffer.filled().is_empty() {
            return Poll::Ready(Err(io::Error::other("the server hung up")));
        }
        self.framer.push(buffer.filled());
        Poll::Ready(Ok(()))
    }

    fn poll_write(&mut self, cx: &mut Context) -> Poll<io::Result<()>> {
        while !self.unsent.is_empty() {
            match ready!(Pin::new(&mut self.stream).poll_write(cx, &self.unsent))? {
                0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
                written => drop(self.unsent.drain(..written)),
            }
            self.unflushed = true;
        }
        if self.unflushed {
            ready!(Pin::new(&mut self.stream).poll_flush(cx))?;
            self.unflushed = false;
            self.stream.acknowledge_promptly();
        }
        Poll::Ready(Ok(()))
    }
}
