//! A thousand games at once against a hundred, each making a move a second.

use std::time::{Duration, Instant};
use std::{mem, thread};

use super::harness::Harness;
use crate::report::Report;
use crate::support::{Server, Throttle};
use crate::times::Times;
use crate::usage::{processor_time, resident_mib};

const SIZES: [usize; 2] = [100, 1000];
/// The two sizes take turns, so that a busy minute slows both.
const SPELLS: usize = 6;
const SPELL_SECONDS: usize = 5;
const PROBES_A_SECOND: usize = 50;
const SECOND: Duration = Duration::from_secs(1);

struct Load {
    harness: Harness,
    moves: Times,
    /// Moves that could not be made, because the reply of a second before was not complete.
    skipped: usize,
    worked: Duration,
    elapsed: Duration,
}

pub fn measure(report: &mut Report) {
    let mut loads = SIZES.map(Load::new);
    for _ in 0..SPELLS {
        loads.iter_mut().for_each(Load::play_spell);
    }
    let [few_mib, many_mib] = loads.each_ref().map(|load| resident_mib(load.harness.bot.id()));
    for (load, mib) in loads.iter().zip([few_mib, many_mib]) {
        report.figure(&format!("{} games: a move", load.harness.games.len()), &load.moves);
        report.figure("  the instant client meanwhile", &load.harness.probes);
        report.figure("  the bot uses", format!("{:.2} cores, {mib:.1} MiB", load.cores()));
    }
    let games: usize = loads.iter_mut().map(|load| load.harness.finish()).sum();

    let [few, many] = &loads;
    let checked = format!("every reply checked, and the results of {games} games");
    report.goal("nothing lost or out of order", checked, true);
    let skipped = few.skipped + many.skipped;
    report.goal("moves put off by a reply that took a second", skipped, skipped == 0);
    let ratio = many.moves.p99() / few.moves.p99();
    report.figure("p99 of 1,000 games / p99 of 100", format!("{ratio:.2}"));
    report.at_most("cores for 1,000 games", many.cores(), 1.0);
    let each = (many_mib - few_mib) * 1024.0 / (SIZES[1] - SIZES[0]) as f64;
    report.at_most("KiB for each further channel and game", each, 64.0);
}

impl Load {
    fn new(games: usize) -> Self {
        let mut harness = Harness::open(Server::inspircd(Throttle::Off), games, &[]);
        harness.stagger();
        let (moves, skipped, worked, elapsed) = Default::default();
        Self { harness, moves, skipped, worked, elapsed }
    }

    /// Each game moves at a random point of the second, whether or not the others have been answered.
    fn play_spell(&mut self) {
        let games = (0..self.harness.games.len()).map(Some);
        let mut schedule: Vec<_> = games
            .chain([None; PROBES_A_SECOND])
            .map(|game| (SECOND.mul_f64(rand::random()), game))
            .collect();
        schedule.sort();

        self.harness.moves = mem::take(&mut self.moves);
        let (start, worked) = (Instant::now(), processor_time(self.harness.bot.id()));
        for second in (0..).map(|nth| start + SECOND * nth).take(SPELL_SECONDS) {
            for &(offset, game) in &schedule {
                thread::sleep((second + offset).saturating_duration_since(Instant::now()));
                self.harness.catch_up();
                match game {
                    Some(game) if self.harness.games[game].awaits_move() => {
                        self.harness.make_move(game);
                    }
                    Some(_) => self.skipped += 1,
                    None => self.harness.probe(),
                }
            }
        }
        self.harness.await_replies();
        self.worked += processor_time(self.harness.bot.id()) - worked;
        self.elapsed += start.elapsed();
        self.moves = self.harness.take_moves();
        self.harness.rest();
    }

    fn cores(&self) -> f64 {
        self.worked.div_duration_f64(self.elapsed)
    }
}
