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

const TRIES: usize = 1000;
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

const MAX_RATIO: f64 = 2.5;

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

    let trips = Trips::take(&mut harness, &mut bare, limnoria.is_some());
    trips.report(report, &bare, limnoria.as_ref());
    let instant = trips.instant.median();
    report.at_most("info command / instant", trips.info.median() / instant, MAX_RATIO);
    let floor = instant + bare.median();
    report.at_most("move / (instant + bare commit)", trips.moves.median() / floor, MAX_RATIO);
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
    /// Each trial follows a rest, which is how a person's command finds the bot.
    fn take(harness: &mut Harness, bare: &mut BareCommit, has_limnoria: bool) -> Self {
        use Trial::*;
        let mut trips = Self::default();
        (bare.commits, bare.overheads) = Default::default();
        let mut trials = vec![Instant, Echoed, Info, Move, Commit, NoCommit];
        trials.extend(has_limnoria.then_some(Limnoria));
        for nth in 0..TRIES {
            // In a new order each time, so that neither a busy moment nor a warm cache favours one.
            trials.shuffle(&mut rand::rng());
            for trial in &trials {
                thread::sleep(REST);
                match trial {
                    Instant => trips.instant.push(ping(harness, INSTANT)),
                    Echoed => trips.echoed.push(ping(harness, ECHOED)),
                    Limnoria => trips.limnoria.push(ping(harness, LIMNORIA)),
                    Info => trips.info.push(ask_about_game(harness, INFO[nth % INFO.len()])),
                    Move => trips.moves.push(make_move(harness)),
                    Commit => bare.commit(),
                    NoCommit => bare.do_nothing(),
                }
            }
        }
        trips
    }

    fn report(&self, report: &Report, bare: &BareCommit, limnoria: Option<&Limnoria>) {
        report.figure("a client that answers instantly", &self.instant);
        report.figure("the same, with the bot's capabilities", &self.echoed);
        report.figure("an info command", &self.info);
        report.figure("a move", &self.moves);
        report.figure("a commit through sqlx", &bare.commits);
        report.figure("a bare commit, without sqlx", format!("{:.3} ms", bare.median()));
        match limnoria {
            Some(Limnoria { version, .. }) => {
                report.figure(&format!("ping, of {version}"), &self.limnoria)
            }
            None => report.figure("ping, of Limnoria", NO_LIMNORIA),
        }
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
