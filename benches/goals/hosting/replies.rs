//! The round trip of an info command and of a move, with one game running.

use std::thread;
use std::time::Duration;

use rand::seq::SliceRandom;

use super::commit::BareCommit;
use super::rivals::{ECHOED, INSTANT, LIMNORIA, Limnoria, NO_LIMNORIA, Rival, echoed_client};
use super::studio::Studio;
use crate::report::Report;
use crate::support::{Server, Throttle};
use crate::times::Times;

const ROUNDS: usize = 2000;
/// Enough commits for SQLite's log to reach its full size, after which a commit is cheaper.
const WARM_UP: usize = 200;
/// Lets whatever follows one trial end before the next begins.
const GAP: Duration = Duration::from_millis(2);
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

pub fn measure(report: &mut Report) {
    let server = Server::inspircd(Throttle::Off);
    let limnoria = Limnoria::start(&server);
    let _echoed = echoed_client(&server);
    let rivals: Vec<_> = [ECHOED].into_iter().chain(limnoria.as_ref().map(|_| LIMNORIA)).collect();
    let mut studio = Studio::open(server, 1, &rivals);
    studio.hurry(|_, game, moves| moves >= WARM_UP && game.is_running());
    studio.take_moves();
    let mut bare = BareCommit::beside(&studio.bot);
    (0..WARM_UP).for_each(|_| bare.commit());
    bare.commits = Times::default();

    let [mut instant, mut echoed, mut pings, mut info, mut moves] = <[Times; 5]>::default();
    let mut trials = vec![
        Trial::Instant,
        Trial::Echoed,
        Trial::Info,
        Trial::Move,
        Trial::Commit,
        Trial::NoCommit,
    ];
    trials.extend(limnoria.as_ref().map(|_| Trial::Limnoria));
    for command in INFO.iter().cycle().take(ROUNDS) {
        // In a new order each time, so that neither a busy moment nor a warm cache favours one.
        trials.shuffle(&mut rand::rng());
        for trial in &trials {
            thread::sleep(GAP);
            match trial {
                Trial::Instant => instant.push(ping(&studio, INSTANT)),
                Trial::Echoed => echoed.push(ping(&studio, ECHOED)),
                Trial::Limnoria => pings.push(ping(&studio, LIMNORIA)),
                Trial::Info => info.push(ask_about_game(&studio, command)),
                Trial::Move => moves.push(make_move(&mut studio)),
                Trial::Commit => bare.commit(),
                Trial::NoCommit => bare.do_nothing(),
            }
        }
    }
    studio.finish();

    report.figure("a client that answers instantly", &instant);
    report.figure("the same, with the bot's IRCv3 capabilities", &echoed);
    report.figure("an info command", &info);
    report.figure("a move", &moves);
    report.figure("a commit through sqlx", &bare.commits);
    report.figure("a bare commit: that, less sqlx's share", format!("{:.3} ms", bare.median()));
    match limnoria {
        Some(Limnoria { version, .. }) => {
            report.figure(&format!("ping, of {version}"), &pings);
            report
                .figure("Limnoria / instant", format!("{:.2}", pings.median() / instant.median()));
        }
        None => report.figure("Limnoria / instant", NO_LIMNORIA),
    }
    report.at_most("info command / instant", info.median() / instant.median(), 1.5);
    let floor = instant.median() + bare.median();
    report.at_most("move / (instant + bare commit)", moves.median() / floor, 1.5);
}

fn ping(studio: &Studio, rival: Rival) -> Duration {
    let (time, answer) = studio.ask(rival.channel, "!ping");
    assert!(answer.ends_with("pong"), "{} said {answer:?}", rival.nick);
    time
}

fn ask_about_game(studio: &Studio, command: &str) -> Duration {
    let (time, answer) = studio.ask(&studio.games[0].channel, command);
    let starts = ["[THING", "Consonants: ", "Totals: ", "This round: "];
    assert!(starts.iter().any(|start| answer.starts_with(start)), "{command} gave {answer:?}");
    time
}

/// Any further moves that it takes to get out of a toss-up or a lobby are not timed.
fn make_move(studio: &mut Studio) -> Duration {
    studio.hurry(|_, game, moves| moves > 0 && game.is_running());
    studio.take_moves().first()
}
