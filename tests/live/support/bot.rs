//! The real binary, in a folder of its own with a generated config and a small known pack.

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use super::process::Process;
use super::{Client, Database, Server};

/// The bot's nick.
pub const BOT: &str = "Wheel";

/// The only puzzles that the bot is given.
pub const PACK: &str = include_str!("pack.csv");

/// No two puzzles of the pack have the same category.
pub fn answer_in(category: &str) -> &'static str {
    let mut puzzles = PACK.lines().filter_map(|row| row.split_once(','));
    let (_, rest) = puzzles.find(|(name, _)| name.eq_ignore_ascii_case(category)).unwrap();
    rest.split(',').next().unwrap()
}

/// A shipped format whose pauses are brief and whose players cannot run out of time, so that a
/// game is quick on a fast machine and the same on a slow one.
fn unhurried(shipped: &str) -> toml::Table {
    let answers = "turn step solve choice question tossup_answer letter solve_offer bonus_letters bonus_answer";
    let mut timers: toml::Table =
        answers.split(' ').map(|timer| (timer.into(), 6000.into())).collect();
    timers.insert("relaxed".into(), 9000.into());
    timers.insert("intermission".into(), 0.02.into());
    let mut format: toml::Table = shipped.parse().unwrap();
    format.insert("timers".into(), timers.into());
    format
}

/// A game of one puzzle can end with no money won at all, through Free Plays and Bankrupts. With
/// only cash on the wheel, scripted players take the same turns every time, and the solver is paid.
fn cash_only(mut format: toml::Table) -> toml::Table {
    for (_, wheel) in format["wheels"].as_table_mut().unwrap() {
        let wedges = wheel.as_array_mut().unwrap().iter_mut();
        wedges.filter(|wedge| !wedge.is_integer()).for_each(|wedge| *wedge = 1000.into());
    }
    format
}

/// A config under construction. Values are written in TOML, and replace any earlier one.
#[derive(Clone)]
pub struct Setup {
    top: toml::Table,
    network: toml::Table,
    game: toml::Table,
    files: Vec<(String, String)>,
}

impl Setup {
    /// Plain text with no pacing, on the network `test`, with both formats unhurried.
    pub fn new(server: &Server, channels: &[&str]) -> Self {
        let classic = unhurried(include_str!("../../../config/formats/classic.toml"));
        let quick = cash_only(unhurried(include_str!("../../../config/formats/quick.toml")));
        let empty = toml::Table::new;
        Self { top: empty(), network: empty(), game: empty(), files: Vec::new() }
            .top("database = 'wheelbot.db'")
            .network("name = 'test'\nserver = '127.0.0.1'\ntls = false\nflood = 'none'")
            .network(&format!("port = {}\nnick = '{BOT}'\nchannels = {channels:?}", server.port()))
            .game("puzzles = ['pack.csv']\nformats = ['classic.toml', 'quick.toml']")
            .file("classic.toml", &classic.to_string())
            .file("quick.toml", &quick.to_string())
            .file("pack.csv", PACK)
    }

    /// Top-level keys and whole sections, such as `[web]`.
    pub fn top(mut self, keys: &str) -> Self {
        self.top.extend(keys.parse::<toml::Table>().unwrap());
        self
    }

    /// Keys of the `[[network]]`.
    pub fn network(mut self, keys: &str) -> Self {
        self.network.extend(keys.parse::<toml::Table>().unwrap());
        self
    }

    /// Keys of `[game]`.
    pub fn game(mut self, keys: &str) -> Self {
        self.game.extend(keys.parse::<toml::Table>().unwrap());
        self
    }

    /// A time zone in which it is about noon, so that the day cannot end during a test.
    pub fn at_noon(self) -> Self {
        let hours_behind = jiff::Timestamp::now().to_zoned(jiff::tz::TimeZone::UTC).hour() - 12;
        self.top(&format!("timezone = 'Etc/GMT{hours_behind:+}'"))
    }

    /// A file beside the config.
    pub fn file(mut self, name: &str, contents: &str) -> Self {
        self.files.push((name.to_owned(), contents.to_owned()));
        self
    }

    /// Starts the bot without waiting for it.
    pub fn start(&self) -> Bot {
        let folder = TempDir::new().unwrap();
        self.write(&folder);
        Bot { process: run(&folder), folder }
    }

    /// Starts the bot and waits until it has opened each channel, and so is its operator.
    pub fn start_as_operator(&self, server: &Server) -> Bot {
        let bot = self.start();
        let mut scout = Client::connect(server, "scout");
        for channel in self.network["channels"].as_array().unwrap() {
            scout.wait_for_operator(channel.as_str().unwrap(), BOT);
        }
        scout.quit();
        bot
    }

    fn write(&self, folder: &TempDir) {
        let mut config = self.top.clone();
        config.insert("network".into(), vec![self.network.clone()].into());
        config.insert("game".into(), self.game.clone().into());
        fs::write(folder.path().join("config.toml"), config.to_string()).unwrap();
        for (name, contents) in &self.files {
            fs::write(folder.path().join(name), contents).unwrap();
        }
    }
}

/// A running `wheelbot run`. Its [`Process`] has its log, and takes signals.
pub struct Bot {
    process: Process,
    folder: TempDir,
}

impl Bot {
    /// A file in its folder, such as `config.toml` or `wheelbot.db`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn edit_config(&self, edit: impl FnOnce(String) -> String) {
        let path = self.path("config.toml");
        fs::write(&path, edit(fs::read_to_string(&path).unwrap())).unwrap();
    }

    pub fn database(&self) -> Database {
        Database::open(&self.path("wheelbot.db"))
    }

    /// Another `wheelbot` command, in the same folder.
    pub fn command(&self) -> Command {
        wheelbot(&self.folder)
    }

    /// Kills the bot if it is running, and starts it again on the same files with an empty log.
    pub fn restart(&mut self) {
        self.process.kill();
        self.process = run(&self.folder);
    }
}

impl Deref for Bot {
    type Target = Process;

    fn deref(&self) -> &Process {
        &self.process
    }
}

impl DerefMut for Bot {
    fn deref_mut(&mut self) -> &mut Process {
        &mut self.process
    }
}

/// The binary that Cargo built, unless `WHEELBOT_BINARY` names an installed one.
pub fn wheelbot(folder: &TempDir) -> Command {
    let built = || env!("CARGO_BIN_EXE_wheelbot").into();
    let mut command = Command::new(env::var_os("WHEELBOT_BINARY").unwrap_or_else(built));
    command.current_dir(folder);
    command
}

fn run(folder: &TempDir) -> Process {
    Process::spawn(wheelbot(folder).arg("run"), &folder.path().join("wheelbot.log"))
}
