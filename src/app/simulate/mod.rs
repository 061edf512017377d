//! `wheelbot simulate`: games among computers on a virtual clock, to try out a format or a pack.

mod game;
mod report;

use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;

use super::formats::{self, NamedFormat};
use super::packs::{self, LanguageArg};
use super::{Failure, Stdout};
use crate::cpu::Level;
use crate::game::{Format, SeededRng};
use crate::table::Settings;
use report::Totals;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// The level of each player: easy, normal or hard [default: hard,normal,easy for three seats]
    #[arg(long, value_name = "LEVELS", value_delimiter = ',', value_parser = packs::level)]
    players: Vec<Level>,
    #[command(flatten)]
    language: LanguageArg,
    /// A built-in format's name, or a format file
    #[arg(long, default_value = "classic")]
    format: String,
    /// A puzzle file or folder; repeat it for several
    #[arg(long, value_name = "FILE", default_value = "builtin")]
    puzzles: Vec<PathBuf>,
    /// Play the same games as another run with this seed [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Print every line that the bot would send, before the report
    #[arg(long, conflicts_with = "json")]
    transcript: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let language = args.language.load()?;
    let NamedFormat { name, format } = formats::load(&args.format, &language)?;
    let players = check_players(args.players, &name, &format)?;
    let pack = packs::load(args.puzzles, &language, &format)?;
    let settings = Arc::new(Settings {
        alphabet: format.alphabet.clone(),
        theme: language.theme,
        lexicon: language.lexicon,
        ..Settings::new(&name, format)
    });
    // Small enough to retype, and for any JSON reader to hold exactly.
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());

    let mut out = BufWriter::new(Stdout::new());
    let mut rng = SeededRng::new(seed);
    let mut totals = Totals::new(&players);
    let mut seating: Vec<_> = (0..players.len()).collect();
    for _ in 0..args.games {
        let levels: Vec<_> = seating.iter().map(|&player| players[player]).collect();
        let played = game::play(&settings, &pack, &levels, &mut rng)?;
        if args.transcript {
            played.lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
            writeln!(out)?;
        }
        totals.add(&played, &seating);
        // The first seat has an edge, so everyone takes a turn in it.
        seating.rotate_left(1);
    }

    let report = totals.report(name, seed);
    if args.json {
        serde_json::to_writer_pretty(&mut out, &report)?;
        writeln!(out)?;
    } else {
        report.write(&settings.theme, &mut out)?;
    }
    Ok(out.flush()?)
}

fn check_players(asked: Vec<Level>, name: &str, format: &Format) -> Result<Vec<Level>, Failure> {
    let seats = format.rules.seats;
    match asked.len() {
        0 => {
            Ok([Level::Hard, Level::Normal, Level::Easy].into_iter().cycle().take(seats).collect())
        }
        count if count <= seats => Ok(asked),
        count => Err(Failure::new(format!(
            "--players names {count} players, but {name} has {seats} seats; name at most {seats}"
        ))),
    }
}
