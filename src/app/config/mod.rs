//! Reads the config and every file that it names into what the bot runs on.

mod game;
mod values;
mod web;

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;

pub use web::Web;

use super::document::{Document, FileError};
use super::logging::Level;
use game::Game;

pub const DEFAULT_PATH: &str = "config.toml";
pub const DEFAULT_DATABASE: &str = "wheelbot.db";

/// The top of the file. Networks are read apart, since each lends keys from `[game]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Top {
    database: Option<PathBuf>,
    log_level: Level,
    network: IgnoredAny,
    game: Game,
    web: Option<Web>,
}

/// The database that a config file names. No other file is read, so no secret is needed.
pub fn database(path: &Path) -> Result<PathBuf, FileError> {
    let document = Document::read(path)?;
    let top: Top = document.deserialize(document.root()?)?;
    Ok(document.folder().join(top.database.unwrap_or_else(|| DEFAULT_DATABASE.into())))
}
