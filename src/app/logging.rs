//! The log, on standard error.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::io::{self, IsTerminal, Write};
use std::panic::{self, PanicHookInfo};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlocking, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;
use tracing_subscriber::{Registry, fmt, reload};

/// Past this, lines are dropped, so that a reader who stops reading blocks nothing.
const MAX_QUEUED_LINES: usize = 4096;
/// How long the end of the process waits for the last lines to be written.
const FLUSH_TIMEOUT: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Error,
    Warn,
    #[default]
    Info,
    Debug,
    Trace,
}

impl Level {
    /// Libraries log only warnings and errors, because their other lines could hold a secret.
    fn filter(self) -> Targets {
        let ours = match self {
            Self::Error => LevelFilter::ERROR,
            Self::Warn => LevelFilter::WARN,
            Self::Info => LevelFilter::INFO,
            Self::Debug => LevelFilter::DEBUG,
            Self::Trace => LevelFilter::TRACE,
        };
        let theirs = ours.min(LevelFilter::WARN);
        Targets::new().with_target(env!("CARGO_CRATE_NAME"), ours).with_default(theirs)
    }
}

/// Dropping it waits briefly for queued lines to be written.
pub struct Log {
    filter: reload::Handle<Targets, Registry>,
    _flush: Flush,
}

impl Log {
    pub fn set_level(&self, level: Level) {
        if let Err(error) = self.filter.reload(level.filter()) {
            tracing::warn!("the log level stays as it was: {error}");
        }
    }
}

/// At most once in a process.
pub fn start(level: Level) -> Log {
    let (queue, _flush) = queued_stderr();
    let no_colour = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let lines = fmt::layer()
        .with_writer(queue)
        .with_ansi(io::stderr().is_terminal() && !no_colour)
        .with_target(false)
        // It would write them to standard error itself, which can block or panic.
        .log_internal_errors(false);
    let (filter, handle) = reload::Layer::new(level.filter());
    tracing_subscriber::registry().with(filter).with(lines).init();
    panic::set_hook(Box::new(log_panic));
    Log { filter: handle, _flush }
}

/// Writes to standard error, but gives up if nobody reads it, so that the process can exit.
pub fn write_with_timeout(text: &str) -> io::Result<()> {
    let (mut queue, _flush) = queued_stderr();
    queue.write_all(text.as_bytes())
}

fn queued_stderr() -> (NonBlocking, Flush) {
    let builder = NonBlockingBuilder::default().buffered_lines_limit(MAX_QUEUED_LINES);
    let (queue, guard) = builder.finish(io::stderr());
    (queue, Flush(Some(guard)))
}

/// Drops the guard on another thread: with a full queue it prints, which may block for ever.
struct Flush(Option<WorkerGuard>);

impl Drop for Flush {
    fn drop(&mut self) {
        let (guard, (done, flushed)) = (self.0.take(), mpsc::channel::<()>());
        thread::spawn(move || drop((guard, done)));
        let _ = flushed.recv_timeout(FLUSH_TIMEOUT);
    }
}

/// Replaces the default hook, which would block on a standard error that nobody reads.
fn log_panic(panic: &PanicHookInfo) {
    let backtrace = Backtrace::capture();
    if backtrace.status() == BacktraceStatus::Captured {
        tracing::error!("{panic}\n{backtrace}");
    } else {
        tracing::error!("{panic}");
    }
}
