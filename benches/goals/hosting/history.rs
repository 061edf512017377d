//! What keeping history costs: in the round trip of a move, and in the size of the database.

use std::thread;
use std::time::Duration;

use super::harness::Harness;
use crate::report::Report;
use crate::support::{Server, Throttle};
use crate::times::Times;

const TRIES: usize = 2000;
/// Enough commits for SQLite's log to reach its full size, after which a commit is cheaper.
const WARM_UP: usize = 200;
/// Lets the processor go idle before each move, as it is when a person makes one.
const REST: Duration = Duration::from_millis(2);
const CHANNELS: usize = 20;
const GAMES_PER_CHANNEL: usize = 10;

pub fn measure(report: &mut Report) {
    time_moves(report);
    weigh_games(report);
}

/// Two bots, of which one has `stats = false`, take turns.
fn time_moves(report: &mut Report) {
    let mut bots = ["stats = false", "stats = true"].map(|keys| {
        let mut harness = Harness::with_keys(Server::inspircd(Throttle::Off), 1, &[], keys);
        harness.hurry(|_, game, moves| moves >= WARM_UP && game.is_running());
        harness.take_moves();
        (harness, Times::default())
    });
    for _ in 0..TRIES {
        let first = rand::random_range(0..2);
        for nth in [first, 1 - first] {
            let (harness, times) = &mut bots[nth];
            thread::sleep(REST);
            harness.hurry(|_, game, moves| moves > 0 && game.is_running());
            times.push(harness.take_moves().first());
        }
    }
    let [(without, bare), (with, logged)] = &bots;
    assert_eq!(number(without, "SELECT count(*) FROM game_log"), 0);
    assert!(number(with, "SELECT count(*) FROM game_log") >= TRIES as u64);
    report.figure("a move without history", bare);
    report.figure("a move with history", logged);
    report.at_most("with history / without", logged.median() / bare.median(), 1.15);
}

fn weigh_games(report: &Report) {
    const ALL: &str = "SELECT sum(pgsize) FROM dbstat";
    const LOG: &str = "SELECT sum(pgsize) FROM dbstat WHERE name = 'steps'";
    const STEPS: &str = "SELECT count(*) FROM game_log";
    let mut harness = Harness::open(Server::inspircd(Throttle::Off), CHANNELS, &[]);
    let mut play_until = |games| {
        harness.hurry(|_, game, _| game.endings.len() >= games && game.is_over());
        [ALL, LOG, STEPS].map(|sql| number(&harness, sql))
    };
    // A channel's first game also adds rows that later games only update.
    let (before, after) = (play_until(1), play_until(1 + GAMES_PER_CHANNEL));
    let games = (CHANNELS * GAMES_PER_CHANNEL) as u64;
    let [all, log, steps] = [0, 1, 2].map(|nth| (after[nth] - before[nth]) / games);
    report.figure("a classic game adds", format!("{all} bytes"));
    report.figure("of which its log, which expires", format!("{log} bytes, in {steps} steps"));
    harness.finish();
}

fn number(harness: &Harness, sql: &'static str) -> u64 {
    harness.bot.database().rows::<(u64,)>(sql)[0].0
}
