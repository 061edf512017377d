//! The log, on standard error.

use std::io::{self, IsTerminal};

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;
use tracing_subscriber::{Registry, fmt, reload};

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
    /// Libraries get no further than warnings: their detail is not ours to keep free of secrets.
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

pub struct Log(reload::Handle<Targets, Registry>);

impl Log {
    pub fn set_level(&self, level: Level) {
        if let Err(error) = self.0.reload(level.filter()) {
            tracing::warn!("the log level stays as it was: {error}");
        }
    }
}

/// At most once in a process.
pub fn start(level: Level) -> Log {
    let no_colour = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let lines = fmt::layer()
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal() && !no_colour)
        .with_target(false)
        // It would report a closed standard error on standard error, and panic.
        .log_internal_errors(false);
    let (filter, handle) = reload::Layer::new(level.filter());
    tracing_subscriber::registry().with(filter).with(lines).init();
    Log(handle)
}
