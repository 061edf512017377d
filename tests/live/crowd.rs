//! Fifteen people play the daily puzzle at once, at each server's stock limits, beside a seated game.

use std::thread;
use std::time::Duration;

use crate::modes::answer;
use crate::support::{BOT, Bouncer, Client, Players, Server, Setup, Throttle};

const CHANNEL: &str = "#wheel";
const PEOPLE: usize = 15;

/// The last in the queue wait for a long time, and the channel is never quiet for that long.
fn in_private(client: &mut Client) -> String {
    loop {
        let line = client.next_within(Duration::from_secs(60)).expect("the bot has gone quiet");
        if line.is_said_by(BOT) && line.param(0) != CHANNEL {
            return line.text();
        }
    }
}

fn everyone_finishes(server: &Server, setup: Setup) {
    let bot = setup.at_noon().network("flood = 'auto'").start_as_operator(server);
    let enter = |nth| Client::enter(server, &format!("fan{nth}"), CHANNEL);
    let mut crowd: Vec<_> = thread::scope(|scope| {
        let entering: Vec<_> = (0..PEOPLE).map(|nth| scope.spawn(move || enter(nth))).collect();
        entering.into_iter().map(|it| it.join().unwrap()).collect()
    });
    let mut seated = Players::enter(server, CHANNEL, &["ann", "bob", "cat"]);
    seated.begin("!newgame quick");
    thread::scope(|scope| {
        for fan in &mut crowd {
            scope.spawn(|| {
                fan.say(CHANNEL, "!daily");
                let board = in_private(fan);
                fan.say(BOT, &format!("solve {}", answer(&board)));
                assert!(in_private(fan).contains("solves it"));
            });
        }
        for _ in 0..3 {
            let cue = seated.next_cue().unwrap();
            seated.answer(&cue);
        }
    });
    let solved: Vec<(i64,)> = bot.database().rows("SELECT sum(solved) FROM daily_results");
    assert_eq!(solved, [(PEOPLE as i64,)]);
    for trouble in ["Trying again", "is paused"] {
        assert!(!bot.log().contains(trouble), "{}", bot.log());
    }
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn on_ngircd() {
    let server = Server::ngircd(Throttle::Strict);
    everyone_finishes(&server, Setup::new(&server, &[CHANNEL]));
}

#[test]
#[ignore = "needs InspIRCd: run scripts/test"]
fn on_inspircd() {
    let server = Server::inspircd(Throttle::Strict);
    everyone_finishes(&server, Setup::new(&server, &[CHANNEL]));
}

#[test]
#[ignore = "needs InspIRCd and ZNC: run scripts/test"]
fn behind_znc() {
    let server = Server::inspircd(Throttle::Strict);
    let bouncer = Bouncer::znc(server.port(), &[]);
    everyone_finishes(&server, Setup::new(&server, &[CHANNEL]).network(&bouncer.keys()));
}
