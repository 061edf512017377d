//! Open puzzles and the daily puzzle, in a busy channel whose bot is killed.

use std::time::Duration;

use crate::support::bot::PACK;
use crate::support::{BOT, Client, Server, Setup, Throttle};

const CHANNEL: &str = "#lounge";
const CHAT: [&str; 5] =
    ["morning", "anyone had lunch?", ":D", "!weather", "that build is red again"];

/// Each puzzle of the pack has a category of its own.
pub fn answer(board: &str) -> &'static str {
    let category = board.split(['[', ']']).nth(1).unwrap();
    let mut rows = PACK.lines().map(|row| row.split(',').collect::<Vec<_>>());
    rows.find(|row| row[0].to_uppercase() == category).unwrap()[1]
}

fn everyone_chats(crowd: &mut [Client]) {
    for (nth, client) in crowd.iter_mut().enumerate() {
        CHAT.iter().cycle().skip(nth).take(3).for_each(|line| client.say(CHANNEL, line));
    }
}

fn in_private(client: &mut Client, text: &str) -> String {
    client.say(BOT, text);
    next_in_private(client)
}

fn next_in_private(client: &mut Client) -> String {
    client
        .wait_for("a private line", |line| line.is_said_by(BOT) && line.param(0) != CHANNEL)
        .text()
}

#[test]
#[ignore = "needs InspIRCd: run scripts/test"]
fn twenty_chat_through_an_open_series_while_three_play_the_daily_and_the_bot_is_killed() {
    let server = Server::inspircd(Throttle::Off);
    // A puzzle lasts 25 s, and the break after it 2 s.
    let mut bot = Setup::new(&server, &[CHANNEL])
        .at_noon()
        .game("timer_scale = 0.25")
        .start_as_operator(&server);
    let enter = |nick: String| Client::enter(&server, &nick, CHANNEL);
    let mut reader = enter("reader".into());
    let mut crowd: Vec<_> = (0..20).map(|nth| enter(format!("idler{nth}"))).collect();
    let mut solvers = ["ann", "bob", "cat"].map(|nick| enter(nick.into()));

    let boards = solvers.each_mut().map(|solver| {
        solver.say(CHANNEL, "!daily");
        next_in_private(solver)
    });
    let daily = answer(&boards[0]);
    // Another client's automatic answer gets a NOTICE, so the two cannot keep each other going.
    for (text, command) in [("I am away", "NOTICE"), ("puzzle", "PRIVMSG")] {
        solvers[0].say(BOT, text);
        let reply = solvers[0].wait_for("a private line", |line| line.param(0) == "ann");
        assert_eq!(reply.command, command, "{reply:?}");
    }
    let spins = solvers.each_mut().map(|solver| in_private(solver, "spin"));
    let wedge = |line: &str| line.split(['>', '<']).nth(1).unwrap().to_owned();
    assert!(boards.iter().all(|board| answer(board) == daily), "{boards:?}");
    assert!(spins.iter().all(|spin| wedge(spin) == wedge(&spins[0])), "{spins:?}");

    crowd[0].say(CHANNEL, "!open 3");
    for (number, winner) in [(1, 7), (2, 7), (3, 12)] {
        reader.wait_for_text(BOT, &format!("Open puzzle {number} of 3"));
        let puzzle = answer(&reader.wait_for_text(BOT, "["));
        assert_ne!(puzzle, daily);
        everyone_chats(&mut crowd);
        if number == 2 {
            bot.kill();
            reader.wait_for("the bot to go", |line| line.from == BOT && line.command == "QUIT");
            bot.restart();
            reader.wait_for_text(BOT, "Open puzzle 2 of 3");
            assert_eq!(answer(&reader.wait_for_text(BOT, "[")), puzzle);
        }
        crowd[winner].say(CHANNEL, &puzzle.to_lowercase());
        everyone_chats(&mut crowd);
        // Until the result, the bot says nothing but boards.
        let result = reader
            .wait_for("a result", |line| line.is_said_by(BOT) && !line.text().starts_with('['));
        assert!(
            result.text().starts_with(&format!("idler{winner} solves it: {puzzle}")),
            "{result:?}"
        );
        assert_eq!(result.text().contains("2 in a row"), number == 2);
        assert_eq!(result.text().contains("Standings: "), number == 3);
    }

    for solver in &mut solvers {
        if in_private(solver, "daily").contains("a consonant for") {
            assert!(in_private(solver, "x").contains("lives left"));
        }
        assert!(in_private(solver, &format!("solve {daily}")).contains("Streak: 1 day"));
    }
    let mut posts = String::new();
    while !["ann ", "bob ", "cat "].iter().all(|nick| posts.contains(nick)) {
        posts += &reader.wait_for_text(BOT, "olved the daily");
    }
    assert!(!posts.contains(daily), "{posts}");
    reader.say(CHANNEL, "!top daily");
    let top = reader.wait_for_text(BOT, "Today. Top scores: 1. ann $");
    assert!(top.contains("1. bob $") && top.contains("1. cat $"), "{top}");
    assert!(!reader.channel(CHANNEL).modes.contains(&'m'));
    while let Some(line) = reader.next_within(Duration::from_millis(200)) {
        assert!(!line.is_said_by(BOT), "{line:?}");
    }

    let mut database = bot.database();
    let open: Vec<(String, i64, i64)> =
        database.rows("SELECT player, solves, best_run FROM open_stats ORDER BY player");
    assert_eq!(open, [("idler12".into(), 1, 1), ("idler7".into(), 2, 2)]);
    let counts: Vec<(i64, i64)> = database
        .rows("SELECT (SELECT count(*) FROM daily_results), (SELECT count(*) FROM player_stats)");
    assert_eq!(counts, [(3, 0)]);
}
