//! Nothing typed in a channel can stop the bot, move out of turn, or reach the server as a command.

use crate::support::cue::Board;
use crate::support::{BOT, Client, Cue, Players, Server, Setup, Throttle};

const CHANNEL: &str = "#wheel";
const NICKS: [&str; 3] = ["ann", "bob", "cat"];

/// Each follows each command.
const ARGUMENTS: &[&[u8]] = &[
    b"",
    b".*",
    b"'; DROP TABLE results; --",
    b"{player} {!spin} %s%n ${amount}",
    b"\\r\\nQUIT :bye",
    b"\x01ACTION cheats\x01",
    b"\x03\x0399,\x02\x1d\x04",
    b"caf\xe9 \xff\xfe",
    "\u{202e}ß İ ﬃ e\u{301}\u{301} \u{85}QUIT\u{2028}QUIT".as_bytes(),
    b"-99999999999999999999999999",
];

const COMMANDS: &str = "! !spin !buy !solve !wildcard !pass !join !unjoin !start !newgame !stats \
    !top !help !stop !skip !pause !remove !reload \x01VERSION";

/// Lets the bot catch up after each command, since one that is far behind drops onlookers' older lines.
fn type_nonsense(client: &mut Client, target: &str, commands: impl Iterator<Item = &'static str>) {
    let long = "🎡".repeat(100);
    for command in commands {
        for argument in ARGUMENTS.iter().copied().chain([long.as_bytes()]) {
            client.send([format!("PRIVMSG {target} :{command} ").as_bytes(), argument].concat());
        }
        client.say(target, "!about");
        client.wait_for_text(BOT, "a spin-the-wheel word game");
    }
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn hostile_text_changes_nothing() {
    let server = Server::ngircd(Throttle::Off);
    let bot = Setup::new(&server, &[CHANNEL]).start_as_operator(&server);
    let mut players = Players::enter(&server, CHANNEL, &NICKS);
    let mut stranger = Client::enter(&server, "eve", CHANNEL);
    let at_rest = stranger.channel(CHANNEL);
    type_nonsense(
        &mut stranger,
        CHANNEL,
        COMMANDS.split(' ').filter(|&command| command != "!newgame"),
    );

    players.begin("!newgame");
    let Cue::Asked { nicks, .. } = players.play_until("Round 1") else { panic!("a toss-up") };
    let asked = nicks[0].as_str();
    let waiting = NICKS.into_iter().find(|&nick| nick != asked).unwrap();
    type_nonsense(players.client(waiting), CHANNEL, COMMANDS.split(' '));
    type_nonsense(players.client(asked), BOT, COMMANDS.split(' '));
    type_nonsense(&mut stranger, BOT, COMMANDS.split(' '));

    // The board is untouched, the turn is still theirs, and a pattern is only a wrong answer.
    players.say(asked, "!puzzle");
    let shown = players.reader().wait_for_text(BOT, "[");
    assert_eq!(Board::read(&shown).unwrap().cells, players.strategy.board.cells);
    players.say(asked, "!solve [A-Z ]*");
    let cue = players.next_cue().unwrap();
    let verdict = players.transcript.last().unwrap();
    assert!(verdict.starts_with(&format!("Sorry {asked}, that's not it.")), "{verdict}");
    players.answer(&cue);
    let ending = players.finish();

    stranger.wait_for_restored(CHANNEL, &at_rest);
    for message in stranger.heard.iter().filter(|message| message.from == BOT) {
        assert!(["PRIVMSG", "NOTICE", "MODE"].contains(&message.command.as_str()), "{message:?}");
        let is_ctcp = message.text().contains('\x01');
        assert!(
            !is_ctcp || (message.command == "NOTICE" && message.param(0) == "eve"),
            "{message:?}"
        );
    }
    assert!(!bot.log().contains("panicked"));
    bot.database().assert_holds(&[ending]);
}
