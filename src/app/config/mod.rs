//! Reads the config and every file that it names into what the bot runs on.

mod dailies;
mod format_list;
mod game;
mod keys;
mod loader;
mod network;
mod packs;
mod remark;
#[cfg(test)]
mod tests;
mod top;
mod values;
mod web;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use jiff::tz::TimeZone;

pub use remark::Remark;
pub use values::Scale;
pub use web::Web;

use super::document::{Document, FileError, Node};
use super::logging::Level;
use crate::irc::NetworkPlan;
use keys::Section;
use loader::Loader;
use network::Planner;
use top::Top;

pub const DEFAULT_PATH: &str = "config.toml";
pub const DEFAULT_DATABASE: &str = "wheelbot.db";
pub const EXAMPLE: &str = include_str!("../../../config/config.toml");

pub struct Config {
    pub database: PathBuf,
    pub log_level: Level,
    /// Where days, weeks and months begin.
    pub timezone: TimeZone,
    /// How long the log of moves is kept.
    pub history_days: u32,
    pub web: Option<Web>,
    /// At least one, each for a network of its own name.
    pub plans: Vec<NetworkPlan>,
    pub remarks: Vec<Remark>,
}

fn read_top(document: &Document, root: &Node<'_>) -> Result<Top, FileError> {
    Section::Top.check(document, root)?;
    for (key, section) in [("game", Section::Game), ("web", Section::Web)] {
        root.get_ref().get(key).map_or(Ok(()), |node| section.check(document, node))?;
    }
    document.deserialize(root)
}

fn database_path(top: &Top, document: &Document) -> PathBuf {
    document.folder().join(top.database.as_deref().unwrap_or(DEFAULT_DATABASE.as_ref()))
}

/// Like [`Document::read`], but its error says how to create a missing config.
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
    Ok(database_path(&read_top(&document, &document.root()?)?, &document))
}

impl Config {
    /// Blocks while it reads files. It writes nothing and connects to nothing.
    pub fn load(document: &Document) -> Result<Self, FileError> {
        let root = document.root()?;
        let top = read_top(document, &root)?;
        let database = database_path(&top, document);
        if let Some(problem) = database_path_problem(&database) {
            return Err(document.error_under(&root, "database", problem));
        }
        let mut planner = Planner {
            document,
            game: &top.game,
            game_as_written: root.get_ref().get("game"),
            web: top.web.as_ref(),
            loader: Loader::new(document, top.web.as_ref()),
        };
        let mut names = HashSet::new();
        let mut plans = Vec::new();
        for (nth, node) in networks(document, &root)?.iter().enumerate() {
            let plan = planner.plan(nth, node)?;
            if !names.insert(plan.network.name.to_lowercase()) {
                let problem = "an earlier network has this name; give each its own `name`";
                return Err(document.error_under(node, "name", problem));
            }
            plans.push(plan);
        }
        if let Some((web, node)) = top.web.as_ref().zip(root.get_ref().get("web")) {
            let checked = web.check_networks(&plans);
            checked.map_err(|(key, problem)| document.error_under(node, key, problem))?;
        }
        // Each is made once, however many channels it concerns.
        let (mut remarks, mut made) = (planner.loader.remarks, HashSet::new());
        remarks.retain(|remark| made.insert(remark.clone()));
        remarks.extend(dailies::withdraw_unaffordable(&mut plans));
        remarks.extend(top.web.iter().flat_map(|web| web.notes(&plans)).map(Remark::Note));
        if root.get_ref().get("web").is_some_and(lacks_public_url) {
            let warning = "[web] has no `public_url`, so the bot cannot give players a link to the \
                           board; set it to the address at which viewers reach it";
            remarks.push(Remark::Warning(warning.into()));
        }
        let Top { log_level, timezone, history_days, web, .. } = top;
        Ok(Self { database, log_level, timezone: timezone.0, history_days, web, plans, remarks })
    }
}

fn lacks_public_url(web: &Node<'_>) -> bool {
    web.get_ref().get("public_url").is_none()
}

fn networks<'n, 'a>(document: &Document, root: &'n Node<'a>) -> Result<&'n [Node<'a>], FileError> {
    let networks = root.get_ref().get("network").and_then(|node| node.get_ref().as_array());
    networks.map(|list| &list[..]).filter(|list| !list.is_empty()).ok_or_else(|| {
        let problem =
            "write a section [[network]], in double brackets, with `server` and `channels`";
        document.error_under(root, "network", problem)
    })
}

fn database_path_problem(path: &Path) -> Option<String> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    if path.is_dir() || path.as_os_str().is_empty() {
        Some(format!("name a file, such as {DEFAULT_DATABASE:?}, not a folder"))
    } else {
        let missing = folder.filter(|folder| !folder.is_dir())?;
        Some(format!("there is no folder {}; create it or correct the path", missing.display()))
    }
}
