//! Games that share Libera.Chat's pace, with players who think for 3 s: the time from a move to the
//! next prompt. Tests inside the crate play them on a virtual clock; three are then played on InspIRCd.

use std::collections::HashMap;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use crate::report::Report;
use crate::support::process::output_of;
use crate::support::{Players, Server, Setup, Throttle};
use crate::times::Times;

/// Games, and the goals for the median and the 95th percentile in seconds.
const GOALS: [(usize, f64, f64); 3] = [(2, 1.5, 3.5), (3, 3.5, 6.0), (5, 8.0, 11.0)];
const MAX_LINES_A_MOVE: f64 = 1.1;
const THINKING: Duration = Duration::from_secs(3);
const REAL_TIME: Duration = Duration::from_secs(100);

pub fn measure(report: &mut Report) {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["test", "--locked", "--lib", "whole_games::at_liberas_pace", "--", "--nocapture"]);
    let output = output_of(cargo.current_dir(env!("CARGO_MANIFEST_DIR")));
    let row = |games: usize| -> HashMap<&str, f64> {
        let start = output.find(&format!("games={games} ")).expect("a row for so many games");
        let cells = output[start..].lines().next().unwrap().split(' ');
        cells
            .filter_map(|cell| cell.split_once('='))
            .map(|(name, it)| (name, it.parse().unwrap()))
            .collect()
    };

    report.at_most("1 game: p95, s", row(1)["p95"], 2.0);
    report.figure("1 game: lines a move", row(1)["lines"]);
    report.figure("1 game: median board, bytes", row(1)["board"]);
    for (games, median, p95) in GOALS {
        report.at_most(&format!("{games} games: median, s"), row(games)["median"], median);
        report.at_most(&format!("{games} games: p95, s"), row(games)["p95"], p95);
        // A toss-up's boards answer no move, and are left out here as in `computers`.
        let (lines, reveals) = (row(games)["lines"], row(games)["reveals"]);
        let name = format!("{games} games: lines a move, toss-up reveals aside");
        report.at_most(&name, lines - reveals, MAX_LINES_A_MOVE);
        report.figure("  with them", lines);
    }
}

pub fn measure_on_inspircd(report: &mut Report) {
    let (games, median, p95) = GOALS[1];
    let channels: Vec<_> = (0..games).map(|game| format!("#game{game}")).collect();
    let server = Server::inspircd(Throttle::Strict);
    let setup = Setup::new(&server, &channels.iter().map(String::as_str).collect::<Vec<_>>());
    let mut bot = setup.network("flood = 'libera'").game("formats = []").start();
    channels.iter().for_each(|channel| bot.wait_for_log(&format!("joined {channel}")));

    let mut times = Times::default();
    let (server, end) = (&server, Instant::now() + REAL_TIME);
    thread::scope(|scope| {
        let playing: Vec<_> =
            channels.iter().map(|it| scope.spawn(move || play(server, it, end))).collect();
        playing.into_iter().flat_map(|it| it.join().unwrap()).for_each(|time| times.push(time));
    });
    report.figure("moves", times.count());
    report.at_most(&format!("{games} games: median, s"), times.median() / 1000.0, median);
    report.at_most(&format!("{games} games: p95, s"), times.percentile(95) / 1000.0, p95);
}

/// The wait after each move that did not end a puzzle, whose pause is the format's own.
fn play(server: &Server, channel: &str, end: Instant) -> Vec<Duration> {
    let nicks = ["ann", "bob", "cat"].map(|nick| format!("{nick}{}", &channel[1..]));
    let mut players = Players::enter(server, channel, &nicks.each_ref().map(String::as_str));
    players.begin("!newgame");
    let (mut waits, mut moved_at) = (Vec::new(), None::<Instant>);
    while let Some(cue) = players.next_cue().filter(|_| Instant::now() < end) {
        waits.extend(moved_at.map(|at| at.elapsed()));
        thread::sleep(THINKING);
        moved_at = (!players.answer(&cue).starts_with("!solve")).then(Instant::now);
    }
    waits
}
