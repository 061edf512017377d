//! `wheelbot simulate`: games among computers on a virtual clock, to try out a format or a pack.

mod game;
mod report;

use std::io::{BufWriter, Write};
use std::sync::Arc;

use anyhow::Result;

use super::Stdout;
use super::packs::{self, GameArgs};
use crate::cpu::Level;
use crate::game::SeededRng;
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
    game: GameArgs,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Print every line that the bot would send, before the report
    #[arg(long, conflicts_with = "json")]
    transcript: bool,
}

pub fn run(args: Args) -> Result<()> {
    let (settings, pack, _) = args.game.load(args.players.len())?;
    let (settings, mut players) = (Arc::new(settings), args.players);
    let name = settings.default_format.clone();
    if players.is_empty() {
        let levels = [Level::Hard, Level::Normal, Level::Easy].into_iter().cycle();
        players.extend(levels.take(settings.formats[&name].rules.seats));
    }
    // Small enough to retype, and for any JSON reader to hold exactly.
    let seed = args.game.seed.unwrap_or_else(|| rand::random::<u32>().into());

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
