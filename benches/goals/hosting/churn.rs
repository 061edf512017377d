//! Resident memory as ten thousand games come and go, a thousand at a time.

use std::time::Instant;

use super::studio::Studio;
use crate::report::Report;
use crate::support::{Server, Throttle};
use crate::usage::resident_mib;

const CHANNELS: usize = 1000;
const WAVES: usize = 10;
/// The most growth that counts as flat. At this size it is some 300 bytes a game.
const FLAT: f64 = 1.1;

pub fn measure(report: &mut Report) {
    let mut studio = Studio::open(Server::inspircd(Throttle::Off), CHANNELS, &[]);
    let (start, mut sizes) = (Instant::now(), Vec::new());
    for wave in 1..=WAVES {
        studio.hurry(|_, game, _| game.is_running());
        assert_eq!(studio.finish(), wave * CHANNELS);
        sizes.push(resident_mib(studio.bot.id()));
        studio.change_players(wave);
    }
    let (moves, seconds) = (studio.moves.count(), start.elapsed().as_secs());
    report.figure("played", format!("{moves} moves in {seconds} s"));
    report.figure("MiB after each 1,000 games", format!("{sizes:.1?}"));
    report.at_most("memory after 10,000 games / after 1,000", sizes[WAVES - 1] / sizes[0], FLAT);
}
