//! An answer that is typed in time counts, whatever happens to the link or the process.

use std::thread;
use std::time::Duration;

use crate::support::{BOT, Bot, Bouncer, Cue, Players, Proxy, Server, Setup, Throttle};

const CHANNEL: &str = "#wheel";
const TURN: Duration = Duration::from_secs(4);
const ONE_PUZZLE: &str = "rounds = [{ kind = 'main', wheel = 'w' }]
    wheels = { w = [1000, 1000, 1000] }
    rules = { seats = 2 }
    timers = { turn = 4, intermission = 0.02 }";

/// A game in which somebody has just been asked to move.
struct Turn {
    players: Players,
    nick: String,
    bot: Bot,
}

impl Turn {
    /// `keys` say how the bot reaches the server.
    fn begin(server: &Server, keys: &str) -> Self {
        let setup = Setup::new(server, &[CHANNEL]).network(keys).network("moderate = false");
        let mut bot = setup.game("format = 'one.toml'").file("one.toml", ONE_PUZZLE).start();
        bot.wait_for_log("joined #wheel");
        let mut players = Players::enter(server, CHANNEL, &["ann", "bob"]);
        players.begin("!newgame");
        let Some(Cue::Asked { nicks, .. }) = players.next_cue() else { panic!("nobody is asked") };
        Self { players, nick: nicks[0].clone(), bot }
    }

    fn solve(&mut self) {
        let answer = format!("!solve {}", self.players.strategy.answer());
        self.players.say(&self.nick, &answer);
    }

    fn wait_for_pause(&mut self) {
        self.bot.wait_for_log("no sign that the bot's lines arrive");
    }

    fn assert_won(mut self) {
        while self.players.next_cue().is_some() {}
        let transcript = &self.players.transcript;
        assert!(!transcript.concat().contains("Time's up"), "{transcript:#?}");
        assert!(self.players.ending().unwrap().won(&self.nick), "{transcript:#?}");
    }
}

fn stall_and_restore(server: &Server, proxy: &Proxy, keys: &str) {
    let mut turn = Turn::begin(server, keys);
    proxy.stall();
    turn.solve();
    turn.wait_for_pause();
    proxy.restore();
    turn.assert_won();
}

/// The answer is lost with the link, so the player is asked again.
fn stall_and_cut(server: &Server, proxy: &Proxy, keys: &str) {
    let mut turn = Turn::begin(server, keys);
    proxy.stall();
    turn.solve();
    turn.wait_for_pause();
    proxy.cut();
    proxy.restore();
    let cue = turn.players.play_until("Back to the game!");
    assert!(matches!(cue, Cue::Asked { nicks, .. } if nicks == [turn.nick.clone()]));
    turn.solve();
    turn.assert_won();
}

/// Plays each kind of trouble at once, each on a server of its own.
fn through_trouble(start_server: fn(Throttle) -> Server, has_bouncer: bool) {
    thread::scope(|scope| {
        for trouble in [stall_and_restore, stall_and_cut] {
            scope.spawn(move || {
                let server = start_server(Throttle::Off);
                let proxy = Proxy::to(server.port());
                let bouncer = has_bouncer.then(|| Bouncer::znc(proxy.port, &[]));
                let keys = bouncer.as_ref().map_or(format!("port = {}", proxy.port), Bouncer::keys);
                trouble(&server, &proxy, &keys);
            });
        }
    });
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_bad_link_costs_no_turn_without_echo() {
    through_trouble(Server::ngircd, false);
}

#[test]
#[ignore = "needs InspIRCd: run scripts/test"]
fn a_bad_link_costs_no_turn_with_echo() {
    through_trouble(Server::inspircd, false);
}

#[test]
#[ignore = "needs InspIRCd and ZNC: run scripts/test"]
fn a_bad_link_between_a_bouncer_and_its_server_costs_no_turn() {
    through_trouble(Server::inspircd, true);
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_move_that_waits_in_the_socket_of_a_stopped_process_beats_the_timer() {
    let server = Server::ngircd(Throttle::Off);
    let mut turn = Turn::begin(&server, "");
    turn.bot.signal("STOP");
    turn.solve();
    thread::sleep(TURN + Duration::from_secs(1));
    turn.bot.signal("CONT");
    turn.assert_won();
}

#[test]
#[ignore = "needs InspIRCd and ZNC: run scripts/test"]
fn behind_a_bouncer_time_still_runs_out_on_a_good_link() {
    let server = Server::inspircd(Throttle::Off);
    let bouncer = Bouncer::znc(server.port(), &[]);
    let mut turn = Turn::begin(&server, &bouncer.keys());
    turn.players.reader().wait_for_text(BOT, "Time's up");
}
