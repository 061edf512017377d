//! Whole games between three people.

use crate::support::{BOT, Client, Players, Server, Setup, Throttle};

const CHANNEL: &str = "#wheel";
const NICKS: [&str; 3] = ["ann", "bob", "cat"];

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn a_classic_game_runs_from_the_first_toss_up_to_the_bonus_round() {
    let server = Server::ngircd(Throttle::Off);
    let bot = Setup::new(&server, &[CHANNEL]).start_as_operator(&server);
    let mut players = Players::enter(&server, CHANNEL, &NICKS);
    let mut onlooker = Client::enter(&server, "dan", CHANNEL);
    let at_rest = onlooker.channel(CHANNEL);

    players.begin("!newgame");
    let cue = players.play_until("Round 1");
    onlooker.wait_for_channel(CHANNEL, "the players to have the floor", |channel| {
        channel.modes.contains(&'m') && channel.modes.contains(&'N') && channel.voiced() == NICKS
    });
    onlooker.query(&format!("PRIVMSG {CHANNEL} :I know it!"), "404");
    players.answer(&cue);

    let cue = players.play_until("Bonus round!");
    onlooker.wait_for_channel(CHANNEL, "one voice", |channel| channel.voiced().len() == 1);
    let finalist = onlooker.channel(CHANNEL).voiced().concat();
    players.answer(&cue);
    let ending = players.finish();

    let transcript = players.transcript.join("\n");
    let mut rest = transcript.as_str();
    for milestone in [
        "Welcome ann, bob and cat!",
        "Toss-up for $1,000",
        "Toss-up for $2,000",
        "Round 1",
        "The Jackpot starts at $5,000",
        "Round 3",
        "Toss-up for $3,000",
        "Round 4",
        "Final Spin",
        "Bonus round!",
        "The envelope holds",
    ] {
        (_, rest) = rest
            .split_once(milestone)
            .unwrap_or_else(|| panic!("no {milestone:?} in\n{transcript}"));
    }
    assert!(ending.won(&finalist), "{ending:?}");
    assert!(ending.totals[&finalist] > 25_000, "{ending:?}");
    onlooker.wait_for_restored(CHANNEL, &at_rest);
    bot.database().assert_holds(&[ending]);
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn quick_games_pay_only_the_solver_and_add_up() {
    let server = Server::ngircd(Throttle::Off);
    let bot = Setup::new(&server, &[CHANNEL]).start_as_operator(&server);
    let mut players = Players::enter(&server, CHANNEL, &NICKS);
    let at_rest = players.reader().channel(CHANNEL);

    let endings = [(); 3].map(|()| {
        players.begin("!newgame quick");
        players.reader().wait_for_channel(CHANNEL, "the players to have the floor", |channel| {
            channel.modes.contains(&'m') && channel.voiced() == NICKS
        });
        let ending = players.finish();
        for (nick, &amount) in &ending.totals {
            assert_eq!(amount > 0, ending.won(nick), "{ending:?}");
        }
        players.reader().wait_for_restored(CHANNEL, &at_rest);
        ending
    });
    bot.database().assert_holds(&endings);

    let total: i64 = endings.iter().map(|ending| ending.totals["ann"]).sum();
    players.say("bob", "!stats ANN");
    let stats = players.client("bob").wait_for_text(BOT, "ann has won").replace(',', "");
    assert!(stats.contains(&format!("${total} in 3 games")), "{stats}");
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn two_channels_play_at_once_and_neither_waits_for_the_other() {
    let server = Server::ngircd(Throttle::Off);
    let bot = Setup::new(&server, &["#one", "#two"]).start_as_operator(&server);
    let mut one = Players::enter(&server, "#one", &NICKS);
    let mut two = Players::enter(&server, "#two", &["dan", "eve", "fay"]);
    let at_rest = [one.reader().channel("#one"), two.reader().channel("#two")];

    // A move in each by turns, and then #one stands still while #two finishes.
    one.begin("!newgame classic");
    two.begin("!newgame quick");
    for _ in 0..4 {
        for players in [&mut one, &mut two] {
            let cue = players.next_cue().unwrap();
            players.answer(&cue);
        }
    }
    let quick = two.finish();
    two.reader().wait_for_restored("#two", &at_rest[1]);
    one.reader().wait_for_channel("#one", "the game to have the floor still", |channel| {
        channel.modes.contains(&'m') && channel.voiced() == NICKS
    });
    let classic = one.finish();
    one.reader().wait_for_restored("#one", &at_rest[0]);

    let mut database = bot.database();
    database.assert_holds(&[quick, classic]);
    let games: Vec<(String,)> = database.rows(
        "SELECT DISTINCT network || ' ' || channel || ' ' || format FROM game_results ORDER BY 1",
    );
    assert_eq!(games, [("test #one classic".into(),), ("test #two quick".into(),)]);
}
