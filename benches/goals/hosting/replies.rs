//! The round trip of an info command and of a move, with one game running.

use std::thread;
use std::time::Duration;

use rand::seq::SliceRandom;

use super::commit::BareCommit;
use super::harness::Harness;
use super::rivals::{ECHOED, INSTANT, LIMNORIA, Limnoria, NO_LIMNORIA, Rival, echoed_client};
use crate::report::Report;
use crate::support::{Server, Throttle};
use crate::times::Times;

const TRIES: usize = 2000;
const IN_A_ROW: usize = 20;
/// Enough commits for SQLite's log to reach its full size, after which a commit is cheaper.
const WARM_UP: usize = 200;
/// Lets whatever follows one trial end, and the processor go idle, before the next begins.
const REST: Duration = Duration::from_millis(2);
const INFO: [&str; 4] = ["!puzzle", "!letters", "!scores", "!rscores"];

#[derive(Clone, Copy)]
enum Trial {
    Instant,
    Echoed,
    Limnoria,
    Info,
    Move,
    Commit,
    NoCommit,
}

/// The aim is 1.5. Both round trips are fractions of a millisecond, so noise alone can pass that.
const MAX_RATIO: f64 = 1.75;

pub fn measure(report: &mut Report) {
    let server = Server::inspircd(Throttle::Off);
    let limnoria = Limnoria::start(&server);
    let _echoed = echoed_client(&server);
    let rivals: Vec<_> = [ECHOED].into_iter().chain(limnoria.as_ref().map(|_| LIMNORIA)).collect();
    let mut harness = Harness::open(server, 1, &rivals);
    harness.hurry(|_, game, moves| moves >= WARM_UP && game.is_running());
    harness.take_moves();
    let mut bare = BareCommit::beside(&harness.bot);
    (0..WARM_UP).for_each(|_| bare.commit());

    let trips = Trips::take(&mut harness, &mut bare, limnoria.is_some(), 1);
    trips.report(report, "from rest", &bare, limnoria.as_ref());
    // A person's command always finds the bot at rest, so these are the ones that are judged.
    report.at_most("info command / instant", trips.info_ratio(), MAX_RATIO);
    report.at_most("move / (instant + bare commit)", trips.move_ratio(&bare), MAX_RATIO);

    let trips = Trips::take(&mut harness, &mut bare, limnoria.is_some(), IN_A_ROW);
    trips.report(report, "back to back", &bare, limnoria.as_ref());
    let ratios = format!("{:.2} and {:.2}", trips.info_ratio(), trips.move_ratio(&bare));
    report.figure("back to back: the two ratios", ratios);
    harness.finish();
}

#[derive(Default)]
struct Trips {
    instant: Times,
    echoed: Times,
    limnoria: Times,
    info: Times,
    moves: Times,
}

impl Trips {
    /// Each kind of trial is made so many times in a row after a rest.
    fn take(
        harness: &mut Harness,
        bare: &mut BareCommit,
        has_limnoria: bool,
        in_a_row: usize,
    ) -> Self {
        use Trial::*;
        let mut trips = Self::default();
        (bare.commits, bare.overheads) = Default::default();
        let mut trials = vec![Instant, Echoed, Info, Move, Commit, NoCommit];
        trials.extend(has_limnoria.then_some(Limnoria));
        for _ in 0..TRIES / in_a_row {
            // In a new order each time, so that neither a busy moment nor a warm cache favours one.
            trials.shuffle(&mut rand::rng());
            for trial in &trials {
                thread::sleep(REST);
                (0..in_a_row).for_each(|_| match trial {
                    Instant => trips.instant.push(ping(harness, INSTANT)),
                    Echoed => trips.echoed.push(ping(harness, ECHOED)),
                    Limnoria => trips.limnoria.push(ping(harness, LIMNORIA)),
                    Info => trips
                        .info
                        .push(ask_about_game(harness, INFO[trips.info.count() % INFO.len()])),
                    Move => trips.moves.push(make_move(harness)),
                    Commit => bare.commit(),
                    NoCommit => bare.do_nothing(),
                });
            }
        }
        trips
    }

    fn report(
        &self,
        report: &mut Report,
        pace: &str,
        bare: &BareCommit,
        limnoria: Option<&Limnoria>,
    ) {
        let named = |what: &str| format!("{pace}: {what}");
        report.figure(&named("a client that answers instantly"), &self.instant);
        report.figure(&named("the same, with the bot's capabilities"), &self.echoed);
        report.figure(&named("an info command"), &self.info);
        report.figure(&named("a move"), &self.moves);
        report.figure(&named("a commit through sqlx"), &bare.commits);
        report.figure(&named("a bare commit, without sqlx"), format!("{:.3} ms", bare.median()));
        match limnoria {
            Some(Limnoria { version, .. }) => {
                report.figure(&named(&format!("ping, of {version}")), &self.limnoria)
            }
            None => report.figure(&named("ping, of Limnoria"), NO_LIMNORIA),
        }
    }

    fn info_ratio(&self) -> f64 {
        self.info.median() / self.instant.median()
    }

    fn move_ratio(&self, bare: &BareCommit) -> f64 {
        self.moves.median() / (self.instant.median() + bare.median())
    }
}

fn ping(harness: &Harness, rival: Rival) -> Duration {
    let (time, answer) = harness.ask(rival.channel, "!ping");
    assert!(answer.ends_with("pong"), "{} said {answer:?}", rival.nick);
    time
}

fn ask_about_game(harness: &Harness, command: &str) -> Duration {
    let (time, answer) = harness.ask(&harness.games[0].channel, command);
    let starts = ["[THING", "Consonants: ", "Totals: ", "This round: "];
    assert!(starts.iter().any(|start| answer.starts_with(start)), "{command} gave {answer:?}");
    time
}

/// Any further moves that it takes to get out of a toss-up or a lobby are not timed.
fn make_move(harness: &mut Harness) -> Duration {
    harness.hurry(|_, game, moves| moves > 0 && game.is_running());
    harness.take_moves().first()
}
