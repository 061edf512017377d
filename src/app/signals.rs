//! The signals that ask the program to stop, or the bot to reload.

use std::io;

#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};
#[cfg(windows)]
use tokio::signal::windows::{CtrlBreak, CtrlC, CtrlClose, ctrl_break, ctrl_c, ctrl_close};

#[cfg(unix)]
pub struct Stop(Signal, Signal);
#[cfg(unix)]
pub struct Hangup(Signal);

#[cfg(windows)]
pub struct Stop(CtrlC, CtrlClose);
#[cfg(windows)]
pub struct Hangup(CtrlBreak);

/// From here on, a signal waits to be received instead of killing the process.
pub fn listen() -> io::Result<(Stop, Hangup)> {
    // A write past the file-size limit then fails as on a full disk. The handler outlives this.
    #[cfg(unix)]
    drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
    #[cfg(unix)]
    return Ok((
        Stop(signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?),
        Hangup(signal(SignalKind::hangup())?),
    ));
    #[cfg(windows)]
    return Ok((Stop(ctrl_c()?, ctrl_close()?), Hangup(ctrl_break()?)));
}

impl Stop {
    pub async fn received(&mut self) {
        tokio::select! {
            _ = self.0.recv() => {}
            _ = self.1.recv() => {}
        }
    }
}

impl Hangup {
    pub async fn received(&mut self) {
        self.0.recv().await;
    }
}
