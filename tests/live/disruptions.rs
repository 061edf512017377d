//! The bot keeps a game going through crowds, kicks, awkward channels and a server's death.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use crate::support::{BOT, Client, Players, Server, Setup, Throttle};

const CHANNEL: &str = "#wheel";
const NICKS: [&str; 3] = ["ann", "bob", "cat"];

/// Ends the onlookers' threads, even if the test fails.
struct Curtain<'a>(&'a AtomicBool);

impl Drop for Curtain<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Asks for things as fast as the server lets a client.
fn pester(mut onlooker: Client, over: &AtomicBool) {
    let requests = [
        (CHANNEL, "!help"),
        (BOT, "!top"),
        (CHANNEL, "!wheel"),
        (BOT, "\x01VERSION\x01"),
        (CHANNEL, "!spin"),
    ];
    for (target, text) in requests.into_iter().cycle().take_while(|_| !over.load(Ordering::Relaxed))
    {
        onlooker.say(target, text);
        while onlooker.next_within(Duration::from_millis(1)).is_some() {}
    }
}

#[test]
#[ignore = "needs InspIRCd: run scripts/test"]
fn twenty_onlookers_neither_flood_the_bot_off_nor_cost_a_player_time() {
    let server = Server::inspircd(Throttle::Strict);
    // The shipped timers, which give 10 seconds for a letter, in a channel where anyone may speak.
    let setup = Setup::new(&server, &[CHANNEL]).game("formats = []");
    let bot = setup.network("flood = 'auto'\nmoderate = false").start_as_operator(&server);
    let mut players = Players::enter(&server, CHANNEL, &NICKS);
    let over = AtomicBool::new(false);

    let ending = thread::scope(|scope| {
        let _curtain = Curtain(&over);
        players.begin("!newgame quick");
        let cue = players.next_cue().unwrap();
        for number in 0..20 {
            let (server, over) = (&server, &over);
            scope.spawn(move || {
                pester(Client::enter(server, &format!("fan{number}"), CHANNEL), over)
            });
        }
        players.reader().wait_for("a crowd", |message| message.is_said_by("fan19"));
        players.answer(&cue);
        players.finish()
    });

    let heard = &players.reader().heard;
    assert!(
        heard
            .iter()
            .filter(|message| message.from.starts_with("fan") && message.command == "PRIVMSG")
            .count()
            > 100
    );
    assert!(!heard.iter().any(|message| message.from == BOT && message.command == "QUIT"));
    assert!(
        !players.transcript.iter().any(|line| line.contains("Time's up")),
        "{:#?}",
        players.transcript
    );
    assert_eq!(bot.log().matches("connected as").count(), 1, "{}", bot.log());
    bot.database().assert_holds(&[ending]);
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_game_outlives_its_server() {
    let mut server = Server::ngircd(Throttle::Strict);
    let bot = Setup::new(&server, &[CHANNEL]).network("flood = 'auto'").start_as_operator(&server);
    let mut players = Players::enter(&server, CHANNEL, &NICKS);
    let at_rest = players.reader().channel(CHANNEL);
    players.begin("!newgame quick");
    let cue = players.play_until("+$");

    server.restart();
    let mut stranger = Client::connect_as(&server, "ann", "eve");
    stranger.wait_for_operator(CHANNEL, BOT);
    stranger.join(CHANNEL);
    players.clients = ["bob", "cat"].map(|nick| Client::enter(&server, nick, CHANNEL)).into();
    stranger.wait_for_channel(CHANNEL, "two voices", |channel| channel.voiced() == ["bob", "cat"]);
    stranger.quit();
    players.clients.push(Client::enter(&server, "ann", CHANNEL));

    assert_eq!(players.play_until("Back to the game!"), cue);
    players.answer(&cue);
    let ending = players.finish();
    players.reader().wait_for_restored(CHANNEL, &at_rest);
    bot.database().assert_holds(&[ending]);
}

#[test]
#[ignore = "needs InspIRCd: run scripts/test"]
fn a_keyed_colourless_channel_with_history_and_no_ops_still_has_its_game() {
    let server = Server::inspircd(Throttle::Off);
    let mut op = Client::enter(&server, "op", CHANNEL);
    let mut players = Players::enter(&server, CHANNEL, &NICKS);
    op.send("MODE #wheel +cHk 10:600 sesame");
    op.say(CHANNEL, "!newgame");
    op.query("VERSION", "351");
    let mut bot = Setup::new(&server, &[CHANNEL]).network("keys = { '#wheel' = 'sesame' }").start();
    bot.wait_for_log("joined #wheel");

    players.begin("!newgame quick");
    let cue = players.play_until("+$");
    op.send(format!("KICK {CHANNEL} {BOT}"));
    assert_eq!(players.play_until("Back to the game!"), cue);
    players.answer(&cue);
    let ending = players.finish();

    let notices = players.transcript.iter().filter(|line| line.contains("unmoderated"));
    assert_eq!(notices.count(), 1, "{:#?}", players.transcript);
    assert!(!bot.log().contains("refused") && !bot.log().contains("sesame"), "{}", bot.log());
    bot.database().assert_holds(&[ending]);
}

#[test]
#[ignore = "needs InspIRCd: run scripts/test"]
fn stopping_undoes_the_bots_own_modes_and_starting_sets_them_again() {
    let server = Server::inspircd(Throttle::Strict);
    let mut op = Client::enter(&server, "op", CHANNEL);
    let mut players = Players::enter(&server, CHANNEL, &NICKS);
    let mut bot = Setup::new(&server, &[CHANNEL]).network("flood = 'auto'").start();
    op.wait_for("the bot", |message| message.from == BOT);
    op.send(format!("MODE {CHANNEL} +ov {BOT} bob"));
    let mut at_rest = op.channel(CHANNEL);
    players.begin("!newgame quick");
    op.wait_for_channel(CHANNEL, "the floor", |channel| {
        channel.modes.contains(&'m') && channel.voiced() == NICKS
    });

    bot.signal("TERM");
    assert!(bot.wait_for_exit().success());
    at_rest.names.remove("@Wheel");
    op.wait_for_restored(CHANNEL, &at_rest);
    assert_eq!(
        op.wait_for("the bot to quit", |message| message.command == "QUIT").text(),
        "Shutting down"
    );

    bot.restart();
    op.wait_for("the bot", |message| message.command == "JOIN");
    op.send(format!("MODE {CHANNEL} +o {BOT}"));
    op.wait_for_channel(CHANNEL, "the floor", |channel| {
        channel.modes.contains(&'m') && channel.voiced() == NICKS
    });
    op.say(CHANNEL, "!stop");
    at_rest.names.insert("@Wheel".into());
    op.wait_for_restored(CHANNEL, &at_rest);
}

#[test]
#[ignore = "needs InspIRCd: run scripts/test"]
fn with_no_pace_every_request_of_a_burst_is_answered() {
    const REQUESTS: usize = 2000;
    let server = Server::inspircd(Throttle::Off);
    let mut bot = Setup::new(&server, &[CHANNEL]).start();
    bot.wait_for_log("joined #wheel");
    let mut ann = Client::enter(&server, "ann", CHANNEL);
    ann.send(["PRIVMSG #wheel :!about"; REQUESTS].join("\r\n"));
    for _ in 0..REQUESTS {
        ann.wait_for_text(BOT, env!("CARGO_PKG_VERSION"));
    }
}
