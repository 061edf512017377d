//! Opens a connection to a server.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpStream, lookup_host};
use tokio::task::spawn_blocking;
use tokio::time::timeout;
use tokio_rustls::client::TlsStream;
use tokio_rustls::rustls::{self, CertificateError};

use crate::irc::config::Endpoint;
use crate::irc::error::{ConnectError, SettingsError};

/// For each step: the name, each address, and the TLS handshake.
const STEP_TIMEOUT: Duration = Duration::from_secs(15);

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

pub async fn connect(endpoint: &Endpoint) -> Result<Box<dyn Stream>, ConnectError> {
    let Endpoint { host, port, tls } = endpoint;
    let addresses = with_timeout(lookup_host((host.as_str(), *port))).await.map_err(|error| {
        ConnectError::Transient(format!("cannot find {host} ({error}); check `server`"))
    })?;
    let socket = connect_tcp(addresses.collect()).await.map_err(|error| {
        ConnectError::Transient(format!(
            "cannot connect to {host} port {port} ({error}); check `server` and `port`"
        ))
    })?;
    let Some(tls) = tls else { return Ok(Box::new(socket)) };
    // Reading the system's certificates takes long enough to hold up every game.
    let settings = tls.clone();
    let connector = spawn_blocking(move || settings.connector().map_err(io::Error::other)).await;
    let connector = connector
        .map_err(io::Error::other)
        .flatten()
        .map_err(|error| ConnectError::Transient(format!("cannot set up TLS: {error}")))?;
    let stream = with_timeout(connector.connect(tls.name.clone(), socket)).await;
    Ok(Box::new(stream.map_err(|error| handshake_error(&error))?))
}

/// Tries each address in turn, so that a dead IPv6 route does not hide a working IPv4 one.
async fn connect_tcp(addresses: Vec<SocketAddr>) -> io::Result<TcpStream> {
    let mut failure = io::ErrorKind::AddrNotAvailable.into();
    for address in addresses {
        match with_timeout(TcpStream::connect(address)).await {
            Ok(socket) => return socket.set_nodelay(true).map(|()| socket),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

async fn with_timeout<T>(step: impl Future<Output = io::Result<T>>) -> io::Result<T> {
    timeout(STEP_TIMEOUT, step).await.unwrap_or_else(|_| Err(io::ErrorKind::TimedOut.into()))
}

fn handshake_error(error: &io::Error) -> ConnectError {
    match error.get_ref().and_then(|cause| cause.downcast_ref()) {
        Some(rustls::Error::InvalidCertificate(problem)) => match problem {
            CertificateError::ApplicationVerificationFailure => SettingsError::WrongFingerprint,
            CertificateError::UnknownIssuer => {
                SettingsError::Untrusted("no known authority issued it".into())
            }
            // rustls has no variant for this, and passes on the error of its parser.
            CertificateError::Other(cause)
                if cause.to_string().contains("UnsupportedCertVersion") =>
            {
                SettingsError::CertificateVersion
            }
            _ => SettingsError::Untrusted(problem.to_string()),
        }
        .into(),
        Some(rustls::Error::InvalidMessage(_)) => SettingsError::NotTls.into(),
        _ => ConnectError::Transient(format!(
            "the TLS handshake failed ({error}); check `port`, and for a server without TLS use \
             `tls = false` or --no-tls"
        )),
    }
}
