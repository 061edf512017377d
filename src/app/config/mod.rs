//! Reads the config and every file that it names into what the bot runs on.

mod game;
mod keys;
mod library;
mod menu;
mod network;
#[cfg(test)]
mod tests;
mod values;
mod web;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;

pub use library::{Remark, theme};
pub use values::Scale;
pub use web::Web;

use super::document::{Document, FileError, Node};
use super::logging::Level;
use crate::irc::NetworkPlan;
use game::Game;
use keys::Section;
use library::Library;
use network::Planner;

pub const DEFAULT_PATH: &str = "config.toml";
pub const DEFAULT_DATABASE: &str = "wheelbot.db";
pub const EXAMPLE: &str = include_str!("../../../config/config.toml");

pub struct Config {
    pub database: PathBuf,
    pub log_level: Level,
    pub web: Option<Web>,
    /// At least one, each for a network of its own name.
    pub plans: Vec<NetworkPlan>,
    pub remarks: Vec<Remark>,
}

/// The top of the file. Networks are read apart, since their channels borrow from `[game]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Top {
    database: Option<PathBuf>,
    log_level: Level,
    #[serde(rename = "network")]
    _networks: IgnoredAny,
    game: Game,
    web: Option<Web>,
}

impl Top {
    fn read(document: &Document, root: &Node<'_>) -> Result<Self, FileError> {
        Section::Top.check(document, root)?;
        for (key, section) in [("game", Section::Game), ("web", Section::Web)] {
            root.get_ref().get(key).map_or(Ok(()), |node| section.check(document, node))?;
        }
        document.deserialize(root)
    }

    fn database(&self, document: &Document) -> PathBuf {
        document.folder().join(self.database.as_deref().unwrap_or(DEFAULT_DATABASE.as_ref()))
    }
}

/// Like [`Document::read`], but says how to come by a config.
pub fn read(path: &Path) -> Result<Document, FileError> {
    if let Ok(false) = path.try_exists() {
        let problem =
            "there is no such file; write one with `wheelbot init`, or name yours with --config";
        return Err(FileError::new(path, None, problem));
    }
    Document::read(path)
}

/// The database that a config file names. No other file is read, so no secret is needed.
pub fn database(path: &Path) -> Result<PathBuf, FileError> {
    let document = read(path)?;
    Ok(Top::read(&document, &document.root()?)?.database(&document))
}

impl Config {
    /// Blocks while it reads files. It writes nothing and connects to nothing.
    pub fn load(document: &Document) -> Result<Self, FileError> {
        let root = document.root()?;
        let top = Top::read(document, &root)?;
        let database = top.database(document);
        if let Some(problem) = unfit_for_database(&database) {
            return Err(document.error_under(&root, "database", problem));
        }
        let mut planner = Planner {
            document,
            game: &top.game,
            game_as_written: root.get_ref().get("game"),
            web: top.web.as_ref(),
            library: Library::new(document, top.web.as_ref()),
        };
        let mut names = HashSet::new();
        let mut plans = Vec::new();
        for node in networks(document, &root)? {
            let plan = planner.plan(node)?;
            if !names.insert(plan.network.name.to_lowercase()) {
                let problem = "an earlier network has this name; give each its own `name`";
                return Err(document.error_under(node, "name", problem));
            }
            plans.push(plan);
        }
        let remarks = planner.library.into_remarks();
        Ok(Self { database, log_level: top.log_level, web: top.web, plans, remarks })
    }
}

fn networks<'n, 'a>(document: &Document, root: &'n Node<'a>) -> Result<&'n [Node<'a>], FileError> {
    let networks = root.get_ref().get("network").and_then(|node| node.get_ref().as_array());
    networks.map(|list| &list[..]).filter(|list| !list.is_empty()).ok_or_else(|| {
        let problem =
            "write a section [[network]], in double brackets, with `server` and `channels`";
        document.error_under(root, "network", problem)
    })
}

fn unfit_for_database(path: &Path) -> Option<String> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    if path.is_dir() || path.as_os_str().is_empty() {
        Some(format!("name a file, such as {DEFAULT_DATABASE:?}, not a folder"))
    } else {
        let missing = folder.filter(|folder| !folder.is_dir())?;
        Some(format!("there is no folder {}; create it or correct the path", missing.display()))
    }
}
