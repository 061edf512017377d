//! Resident memory as six thousand games come and go, a thousand at a time.

use std::time::Instant;

use super::harness::Harness;
use crate::report::Report;
use crate::support::{Server, Throttle};
use crate::usage::resident_mib;

const CHANNELS: usize = 1000;
const WAVES: usize = 6;
/// The most growth over the later waves that counts as flat. In the first few, caches fill.
const FLAT: f64 = 1.05;

pub fn measure(report: &mut Report) {
    let mut harness = Harness::open(Server::inspircd(Throttle::Off), CHANNELS, &[]);
    let (start, mut sizes) = (Instant::now(), Vec::new());
    for wave in 1..=WAVES {
        harness.hurry(|_, game, _| game.is_running());
        assert_eq!(harness.finish(), wave * CHANNELS);
        sizes.push(resident_mib(harness.bot.id()));
        harness.change_players(wave);
    }
    let (moves, seconds) = (harness.moves.count(), start.elapsed().as_secs());
    report.figure("played", format!("{moves} moves in {seconds} s"));
    report.figure("MiB after each 1,000 games", format!("{sizes:.1?}"));
    let growth = sizes[WAVES - 1] / sizes[WAVES - 3];
    report.at_most("memory after 6,000 games / after 4,000", growth, FLAT);
}
