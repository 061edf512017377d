//! Opens a connection to a server.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpStream, lookup_host};
use tokio::time::timeout;
use tokio_rustls::client::TlsStream;
use tokio_rustls::rustls::{self, CertificateError};

use crate::irc::config::Endpoint;
use crate::irc::event::{Refusal, Trouble};

/// For each step: the name, each address, and the TLS handshake.
const PATIENCE: Duration = Duration::from_secs(15);

pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin {
    /// Has the system acknowledge what comes next at once; the next write undoes it. Linux would
    /// sit on the echo of the bot's line for 40 ms, and some servers send nothing more meanwhile.
    fn acknowledge_promptly(&self);
}

impl Stream for TcpStream {
    fn acknowledge_promptly(&self) {
        #[cfg(target_os = "linux")]
        let _ = self.set_quickack(true);
    }
}

impl Stream for TlsStream<TcpStream> {
    fn acknowledge_promptly(&self) {
        self.get_ref().0.acknowledge_promptly();
    }
}

pub async fn dial(endpoint: &Endpoint) -> Result<Box<dyn Stream>, Trouble> {
    let Endpoint { host, port, tls } = endpoint;
    let addresses = in_time(lookup_host((host.as_str(), *port))).await.map_err(|error| {
        Trouble::Passing(format!("cannot find {host} ({error}); check `server`"))
    })?;
    let socket = connect(addresses.collect()).await.map_err(|error| {
        Trouble::Passing(format!(
            "cannot connect to {host} port {port} ({error}); check `server` and `port`"
        ))
    })?;
    let Some(tls) = tls else { return Ok(Box::new(socket)) };
    let connector =
        tls.connector().map_err(|error| Trouble::Passing(format!("cannot set up TLS: {error}")))?;
    let stream = in_time(connector.connect(tls.name.clone(), socket)).await;
    Ok(Box::new(stream.map_err(|error| handshake_trouble(&error))?))
}

/// Tries each address in turn, so that a dead IPv6 route does not hide a working IPv4 one.
async fn connect(addresses: Vec<SocketAddr>) -> io::Result<TcpStream> {
    let mut failure = io::ErrorKind::AddrNotAvailable.into();
    for address in addresses {
        match in_time(TcpStream::connect(address)).await {
            Ok(socket) => return socket.set_nodelay(true).map(|()| socket),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

async fn in_time<T>(step: impl Future<Output = io::Result<T>>) -> io::Result<T> {
    timeout(PATIENCE, step).await.unwrap_or_else(|_| Err(io::ErrorKind::TimedOut.into()))
}

fn handshake_trouble(error: &io::Error) -> Trouble {
    match error.get_ref().and_then(|cause| cause.downcast_ref()) {
        Some(rustls::Error::InvalidCertificate(problem)) => match problem {
            CertificateError::ApplicationVerificationFailure => Refusal::WrongFingerprint,
            CertificateError::UnknownIssuer => {
                Refusal::Untrusted("no known authority issued it".into())
            }
            _ => Refusal::Untrusted(problem.to_string()),
        }
        .into(),
        Some(rustls::Error::InvalidMessage(_)) => Refusal::NotTls.into(),
        _ => Trouble::Passing(format!(
            "the TLS handshake failed ({error}); check `port`, and for a server without TLS use \
             `tls = false` or --no-tls"
        )),
    }
}
