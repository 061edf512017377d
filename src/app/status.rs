//! `wheelbot status`, and the socket beside the database on which a running bot answers it.

use std::fs;
use std::io;
use std::io::Write;
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{UnixListener, UnixStream};
use tokio::task::AbortHandle;
use tokio::time::{sleep, timeout};

use crate::host::{HealthReport, Host};

use super::Stdout;
use super::database::Location;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    location: Location,
}

pub async fn run(args: Args) -> Result<()> {
    let path = socket_path(&args.location.path()?);
    let answer = ask(&path).await.and_then(|json| Ok(serde_json::from_slice(&json)?));
    let (report, failure) = match answer {
        Ok(report) => (report, anyhow!("not all is well")),
        Err(error) => (
            HealthReport::default(),
            anyhow!(
                "no bot answers at {} ({error}); is it running with this database, and as this user?",
                path.display()
            ),
        ),
    };
    let mut out = Stdout::new();
    if args.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&report)?)?;
    } else {
        if let Some(trouble) = &report.database_trouble {
            writeln!(out, "Trouble: {trouble}")?;
        }
        for network in &report.networks {
            writeln!(out, "{}", network.summary())?;
            for channel in &network.channels {
                writeln!(out, "  {}", channel.summary())?;
            }
        }
    }
    out.flush()?;
    if report.ok { Ok(()) } else { Err(failure) }
}

fn socket_path(database: &Path) -> PathBuf {
    let database = database.canonicalize().unwrap_or_else(|_| database.to_owned());
    database.with_added_extension("sock")
}

const ANSWER_TIMEOUT: Duration = Duration::from_secs(5);
const ACCEPT_RETRY: Duration = Duration::from_secs(1);
const MAX_ANSWER_BYTES: u64 = 16 << 20;

/// Writes a report to whoever connects, and reads nothing. Dropping it removes the socket.
pub struct Server {
    path: PathBuf,
    task: AbortHandle,
}

impl Server {
    /// The caller holds the database's lock, so a socket that is there is a dead bot's.
    pub fn start(database: &Path, host: Host) -> io::Result<Self> {
        let path = socket_path(database);
        if fs::symlink_metadata(&path).is_ok_and(|file| file.file_type().is_socket()) {
            fs::remove_file(&path)?;
        }
        let listener = UnixListener::bind(&path)?;
        Ok(Self { path, task: tokio::spawn(serve(listener, host)).abort_handle() })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.task.abort();
        let _ = fs::remove_file(&self.path);
    }
}

async fn ask(path: &Path) -> io::Result<Vec<u8>> {
    let mut stream = UnixStream::connect(path).await?.take(MAX_ANSWER_BYTES);
    let mut answer = Vec::new();
    timeout(ANSWER_TIMEOUT, stream.read_to_end(&mut answer)).await??;
    Ok(answer)
}

async fn serve(listener: UnixListener, host: Host) {
    loop {
        let Ok((mut stream, _)) = listener.accept().await else {
            sleep(ACCEPT_RETRY).await;
            continue;
        };
        let answer = async { stream.write_all(&serde_json::to_vec(&host.health().await)?).await };
        // Whoever asked reports a missing answer.
        let _ = timeout(ANSWER_TIMEOUT, answer).await;
    }
}
