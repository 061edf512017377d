//! The signals that ask the program to stop, or the bot to reload.

use std::io;

use tokio::signal::unix::{Signal, SignalKind, signal};

pub struct Stop(Signal, Signal);

/// Also gives SIGHUP. From here on, a signal waits to be received instead of killing the process.
pub fn listen() -> io::Result<(Stop, Signal)> {
    // A write past the file-size limit then fails as on a full disk. The handler outlives this.
    drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
    let stop = Stop(signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok((stop, signal(SignalKind::hangup())?))
}

impl Stop {
    pub async fn received(&mut self) {
        tokio::select! {
            _ = self.0.recv() => {}
            _ = self.1.recv() => {}
        }
    }
}
