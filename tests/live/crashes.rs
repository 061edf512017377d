//! No game and no dollar is lost to a crash, a locked database or a second bot.

use std::thread;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::support::process::Process;
use crate::support::{BOT, Bot, Client, Cue, Ending, Players, Server, Setup, Throttle};

const CHANNEL: &str = "#wheel";
const NICKS: [&str; 3] = ["ann", "bob", "cat"];

/// A channel whose owner gives the bot ops whenever it joins.
struct Venue {
    players: Players,
    owner: Client,
    bot: Bot,
    kills: usize,
}

impl Venue {
    /// One player has voice already, which is not the bot's to take.
    fn open(server: &Server) -> Self {
        let mut owner = Client::enter(server, "owner", CHANNEL);
        let players = Players::enter(server, CHANNEL, &NICKS);
        owner.send(format!("MODE {CHANNEL} +tv bob"));
        let mut venue =
            Self { players, owner, bot: Setup::new(server, &[CHANNEL]).start(), kills: 0 };
        venue.admit_bot();
        venue
    }

    fn admit_bot(&mut self) {
        self.owner.wait_for("the bot to join", |message| {
            message.from == BOT && message.command == "JOIN"
        });
        self.owner.send(format!("MODE {CHANNEL} +o {BOT}"));
        self.owner.wait_for("the bot's ops", |message| message.param(1) == "+o");
    }

    /// The moment falls before the last move is read, while it is saved, or after it is announced.
    /// Returns the next prompt, if the bot got as far as giving it.
    fn kill_and_restart(&mut self, moments: &mut ChaCha8Rng) -> Option<Cue> {
        thread::sleep(Duration::from_micros(1 << moments.random_range(6..16)));
        self.bot.kill();
        self.kills += 1;
        let mut cue = None;
        loop {
            let message =
                self.players.reader().wait_for("the bot to go", |message| message.from == BOT);
            if message.command == "QUIT" {
                break;
            }
            cue = self.players.read(&message).or(cue);
        }
        self.bot.restart();
        self.admit_bot();
        cue
    }

    /// The last `!join` may be lost with the bot, so it is typed again once the bot speaks.
    fn kill_as_the_game_starts(&mut self, moments: &mut ChaCha8Rng) {
        if moments.random() {
            self.owner.wait_for_channel(CHANNEL, "+m", |channel| channel.modes.contains(&'m'));
        }
        self.kill_and_restart(moments);
        let recap = self.players.reader().wait_for("a recap", |message| message.is_said_by(BOT));
        self.players.read(&recap);
        self.players.say("cat", "!join");
    }

    /// Kills are likeliest where modes and money change hands: at the start and at the end.
    fn play_through_kills(&mut self, format: &str, moments: &mut ChaCha8Rng) -> Ending {
        self.players.begin(&format!("!newgame {format}"));
        self.kill_as_the_game_starts(moments);
        let mut interrupted = None;
        while let Some(cue) = self.players.next_cue() {
            if let Some(before) = interrupted.take() {
                assert_eq!(cue, before, "a restart changed the prompt");
            }
            let typed = self.players.answer(&cue);
            let may_end = match &cue {
                Cue::Asked { question, .. } if question.contains("as often as you like") => true,
                _ => format == "quick" && typed.starts_with("!solve"),
            };
            if moments.random_bool(if may_end { 0.7 } else { 0.25 }) {
                interrupted = self.kill_and_restart(moments);
            }
        }
        self.players.ending().unwrap()
    }
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn fifty_kills_lose_no_game_no_dollar_and_no_mode() {
    let server = Server::ngircd(Throttle::Off);
    let mut venue = Venue::open(&server);
    let at_rest = venue.owner.channel(CHANNEL);
    let mut moments = ChaCha8Rng::seed_from_u64(26);

    let mut endings = Vec::new();
    for format in ["classic", "quick", "quick", "quick"].into_iter().cycle() {
        let ending = venue.play_through_kills(format, &mut moments);
        assert_eq!(ending.totals.len(), NICKS.len(), "{ending:?}");
        endings.push(ending);
        venue.owner.wait_for_restored(CHANNEL, &at_rest);
        venue.bot.database().assert_holds(&endings);
        if venue.kills >= 50 {
            break;
        }
    }
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_long_read_disturbs_nothing_and_a_write_lock_only_pauses() {
    let server = Server::ngircd(Throttle::Off);
    let bot = Setup::new(&server, &[CHANNEL]).start_as_operator(&server);
    let mut players = Players::enter(&server, CHANNEL, &NICKS);
    let (mut reader, mut writer) = (bot.database(), bot.database());
    reader.execute("BEGIN");
    reader.assert_holds(&[]);

    players.begin("!newgame");
    let cue = players.play_until("Round 1");
    assert!(!players.transcript.concat().contains("paused"));

    writer.execute("BEGIN IMMEDIATE");
    players.answer(&cue);
    let next = players.reader().wait_for("a pause", |message| message.is_said_by(BOT)).text();
    assert!(next.contains("cannot be saved"), "a move was announced before it was saved: {next}");

    writer.execute("ROLLBACK");
    let ending = players.finish();
    reader.execute("COMMIT");
    reader.assert_holds(&[ending]);
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_second_bot_on_the_same_database_is_refused() {
    let server = Server::ngircd(Throttle::Off);
    let bot = Setup::new(&server, &[CHANNEL]).start_as_operator(&server);
    let mut players = Players::enter(&server, CHANNEL, &NICKS);
    players.begin("!newgame quick");

    let mut second = Process::spawn(bot.command().arg("run"), &bot.path("second.log"));
    assert!(!second.wait_for_exit().success());
    assert!(second.log().contains("another wheelbot is using this database"));

    let ending = players.finish();
    bot.database().assert_holds(&[ending]);
}
