//! Games that are not three people against each other.

use crate::support::{BOT, Players, Server, Setup, Throttle};

const CHANNEL: &str = "#wheel";

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn one_person_plays_two_computers() {
    let server = Server::ngircd(Throttle::Off);
    let bot = Setup::new(&server, &[CHANNEL]).game("timer_scale = 0.01").start_as_operator(&server);
    let mut players = Players::enter(&server, CHANNEL, &["ann"]);
    let at_rest = players.reader().channel(CHANNEL);

    players.begin("!newgame");
    players.say("ann", "!start hard");
    let mut ending = players.finish();

    let transcript = players.transcript.join("\n");
    assert!(transcript.contains("(CPU) spins:"), "{transcript}");
    assert!(transcript.contains("Bonus round!"), "{transcript}");
    assert_eq!(
        ending.totals.keys().filter(|seat| seat.ends_with("(CPU)")).count(),
        2,
        "{ending:?}"
    );
    players.reader().wait_for_restored(CHANNEL, &at_rest);

    // Computers have no stats.
    ending.totals.retain(|seat, _| seat == "ann");
    bot.database().assert_holds(&[ending]);
}

#[test]
#[ignore = "needs ngIRCd: run scripts/test"]
fn six_people_play_in_pairs_and_split_their_winnings() {
    let nicks = ["ann", "bob", "cat", "dan", "eve", "fay"];
    let server = Server::ngircd(Throttle::Off);
    let bot = Setup::new(&server, &[CHANNEL]).start_as_operator(&server);
    let mut players = Players::enter(&server, CHANNEL, &nicks);
    let at_rest = players.reader().channel(CHANNEL);

    for (nick, command) in [
        ("ann", "!newgame teams"),
        ("bob", "!join"),
        ("cat", "!join"),
        ("dan", "!join cat"),
        ("eve", "!join ann"),
    ] {
        players.say(nick, command);
        players.reader().wait_for_text(BOT, nick);
    }
    players.say("fay", "!join");
    players.reader().wait_for_channel(CHANNEL, "six voices", |channel| channel.voiced() == nicks);
    let ending = players.finish();
    players.reader().wait_for_restored(CHANNEL, &at_rest);

    assert!(ending.totals.keys().eq(["ann+eve", "bob+fay", "cat+dan"]), "{ending:?}");
    let mut shares = Vec::new();
    for (team, total) in &ending.totals {
        shares.extend(team.split('+').map(|nick| (nick.to_owned(), total / 2, ending.won(team))));
    }
    shares.sort();
    let stored: Vec<(String, i64, bool)> =
        bot.database().rows("SELECT player, winnings, won FROM game_results ORDER BY player");
    assert_eq!(stored, shares);
    assert_eq!(stored.iter().filter(|(_, _, won)| *won).count(), 2);
}
