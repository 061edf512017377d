//! What a game's history adds to the database.

use super::harness::Harness;
use crate::report::Report;
use crate::support::{Server, Throttle};

const CHANNELS: usize = 20;
const GAMES_PER_CHANNEL: usize = 10;

pub fn measure(report: &mut Report) {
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
