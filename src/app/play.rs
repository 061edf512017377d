//! `wheelbot play`: a game in this terminal, with no server, config or database.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde::de::value::{self, F64Deserializer};

use super::config::Scale;
use super::document::Document;
use super::formats::FormatSource;
use super::language::Language;
use super::packs::{self, GameArgs};
use super::{signals, themes};
use crate::cpu::Level;
use crate::game::Seconds;
use crate::host::{Host, TableConfig, TableKey};
use crate::puzzles::Pack;
use crate::table::Settings;
use crate::term::{self, Interface, LocalClient};
use crate::text::{Theme, Word};
use crate::web;

const MAX_NAME_CHARS: usize = 30;
const STOP_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Practise for the daily puzzle, with a puzzle that is no network's
    #[arg(long, conflicts_with_all = ["format", "level"])]
    daily: bool,
    /// A person at this keyboard; repeat it for each. Computers take the other seats
    #[arg(long = "player", value_name = "NAME", value_parser = name)]
    players: Vec<String>,
    /// How well the computers play: easy, normal or hard
    #[arg(long, default_value = "normal", value_parser = packs::level)]
    level: Level,
    /// A theme file, for other words and colours
    #[arg(long, value_name = "FILE")]
    theme: Option<PathBuf>,
    /// Multiplies every timer and pause
    #[arg(long, value_name = "X", default_value = "1", value_parser = number::<Scale>)]
    timer_scale: Scale,
    /// How long the wheel spins
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = number::<Seconds>)]
    spin_time: Seconds,
    /// A spin takes up to this much more or less
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = number::<Seconds>)]
    spin_variation: Seconds,
    /// Also show the game on a web board [default address: a free port of 127.0.0.1]
    #[arg(long, value_name = "IP:PORT", num_args = 0..=1, default_missing_value = "127.0.0.1:0")]
    web: Option<SocketAddr>,
}

pub async fn run(args: Args) -> Result<()> {
    let (mut settings, pack, language) = args.game.load(args.players.len())?;
    if let Some(path) = &args.theme {
        let base = Theme::clone(&language.theme);
        settings.theme = themes::apply(base, &Document::read(path)?, &[])?.0.into();
    }
    let theme = Arc::clone(&settings.theme);
    let players = check_players(args.players, &theme)?;
    settings.timer_scale = args.timer_scale.0;
    settings.spin_time = args.spin_time.duration();
    settings.spin_variation = args.spin_variation.duration();
    settings.stats = false;
    offer_built_in_formats(&mut settings, &language, &pack, players.len())?;

    if args.daily {
        if players.len() > 1 {
            bail!("the daily puzzle is for one; give --player once at most");
        }
        settings.formats.clear();
    }
    settings.offers_open = false;
    settings.offers_daily = args.daily;

    let interface = Interface::detect();
    // A piped game that nobody watches runs on a stepped clock, and so never waits.
    let unwatched = interface == Interface::LineByLine && args.web.is_none();
    let host = if unwatched { Host::stepped() } else { Host::new(None) };
    let key = TableKey { network: "local".into(), channel: "terminal".into() };
    let serve = |address| web::Server::start(address, web::DEFAULT_VIEWERS, host.clone());
    let server = args.web.map(serve).transpose()?;
    let link = server.as_ref().map(|server| server.url_of(&key));
    settings.web_link.clone_from(&link);

    let table = TableConfig { settings: Arc::new(settings), pack: Arc::new(pack), practice: None };
    let (opened, level) = if args.daily {
        (host.open_practice(key, table, args.game.seed).await?, None)
    } else {
        (host.open(key, table, args.game.seed).await?, Some(word_for(args.level)))
    };
    let mut client = LocalClient::new(opened, Arc::clone(&theme), players, level);
    if let Some(link) = link {
        client.mention(theme.web_link(link.as_str()));
    }
    if interface == Interface::LineByLine {
        // No terminal mode needs restoring, so signals keep their default action.
        return Ok(interface.play(client).await?);
    }
    let asked_to_stop = stop_signal()?;
    std::thread::spawn(exit_if_stalled);
    tokio::select! {
        biased;
        () = asked_to_stop => Ok(()),
        outcome = interface.play(client) => Ok(outcome?),
    }
}

fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let (mut stop, mut hangup) = signals::listen()?;
    Ok(async move {
        tokio::select! {
            () = stop.received() => {}
            _ = hangup.recv() => {}
        }
    })
}

/// A terminal that has stopped reading blocks the game's thread, which then sees no signal.
fn exit_if_stalled() -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    runtime.block_on(async {
        stop_signal()?.await;
        io::Result::Ok(())
    })?;
    std::thread::sleep(STOP_TIMEOUT);
    term::restore_modes();
    std::process::exit(1)
}

fn check_players(players: Vec<String>, theme: &Theme) -> Result<Vec<String>> {
    if let Some(name) = players.iter().duplicates_by(|name| name.to_lowercase()).next() {
        bail!("two players are called {name}; rename one");
    }
    let unnamed = Some(theme.default_player().to_string()).filter(|name| !name.is_empty());
    Ok(if players.is_empty() { vec![unnamed.unwrap_or_else(|| "1".into())] } else { players })
}

/// So that the next game may be of another format.
fn offer_built_in_formats(
    settings: &mut Settings,
    language: &Language,
    pack: &Pack,
    people: usize,
) -> Result<()> {
    for source in FormatSource::built_in() {
        let format = source.read(language)?;
        if people <= format.rules.seats && pack.check(&format).is_ok() {
            settings.formats.entry(source.name()).or_insert(format);
        }
    }
    Ok(())
}

fn word_for(level: Level) -> Word {
    match level {
        Level::Easy => Word::Easy,
        Level::Normal => Word::Normal,
        Level::Hard => Word::Hard,
    }
}

fn name(text: &str) -> Result<String, String> {
    let name = text.trim();
    let is_fit = (1..=MAX_NAME_CHARS).contains(&name.chars().count())
        && !name.contains(|c: char| c.is_control() || c == ':');
    is_fit
        .then(|| name.to_owned())
        .ok_or_else(|| format!("use 1 to {MAX_NAME_CHARS} printable characters, with no colon"))
}

/// Checked as the config's key is.
fn number<T: DeserializeOwned>(text: &str) -> Result<T> {
    let number: f64 = text.parse().or(Err(anyhow!("write a number, such as 1.5")))?;
    Ok(T::deserialize(F64Deserializer::<value::Error>::new(number))?)
}
