//! The game in a terminal: a few people at one keyboard, and a table that takes them for a channel.
//!
//! `client` speaks to the table and `typing` decides whose line it is. `screen` draws the show, and
//! `transcript` prints it line by line where there is no terminal to draw on.

mod client;
mod palette;

mod screen;
#[cfg(test)]
mod tests;
mod transcript;
mod typing;

use std::env;
use std::io::{self, IsTerminal};

pub use client::LocalClient;
pub use screen::restore_modes;

use crate::host::TableError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read the moves or show the game: {0}")]
    Io(#[from] io::Error),
    #[error("the game stopped because of a bug; please report it")]
    Broken(#[from] TableError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interface {
    Screen,
    LineByLine,
}

impl Interface {
    /// The most that standard input and output can do.
    pub fn detect() -> Self {
        if io::stdin().is_terminal() && output_takes_styles() {
            Self::Screen
        } else {
            Self::LineByLine
        }
    }

    /// Plays until the players leave. The terminal is given back even if this future is dropped.
    pub async fn play(self, client: LocalClient) -> Result<(), Error> {
        match self {
            Self::Screen => screen::play(client).await,
            Self::LineByLine => transcript::play(client).await,
        }
    }
}

fn output_takes_styles() -> bool {
    io::stdout().is_terminal() && env::var_os("TERM").is_none_or(|term| term != "dumb")
}
