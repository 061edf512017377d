use std::time::{Duration, Instant};

use super::rig::*;
use crate::irc::action::TableId;
use crate::irc::error::ConnectError;
use crate::table::{Floor, Output, Priority, Receipt, Speech, Venue};
use crate::text::{Brief, Line, Look};

/// How many of a long speech's lines leave at once, and how many in the next 20 seconds.
fn burst_and_rate(rig: &mut Rig, line: &str) -> (usize, usize) {
    rig.say(&[line; 100]);
    let burst = rig.sent().len();
    rig.wait(20.0);
    (burst, rig.sent().len())
}

/// The most that a server which forgives a line a second was ever owed.
fn worst_penalty(wire: &[(Instant, String)]) -> f64 {
    let mut penalty = 0.0_f64;
    let mut last = wire[0].0;
    let penalties = wire.iter().map(|(at, line)| {
        let cost = if line.starts_with("JOIN") { 2.0 } else { 1.0 };
        penalty = (penalty - (*at - last).as_secs_f64()).max(0.0) + cost;
        last = *at;
        penalty
    });
    penalties.fold(0.0, f64::max)
}

#[test]
fn auto_picks_by_network_and_software() {
    let limit = |make| burst_and_rate(&mut Rig::inside(make, "flood = 'auto'"), "x");
    assert_eq!(limit(LIBERA), (5, 10));
    assert_eq!(limit(Make { isupport: "NETWORK=Other", ..LIBERA }), (5, 36));
    assert_eq!(limit(MODERN), (7, 19));
    assert_eq!(limit(SIMPLE), (3, 57));
    assert_eq!(limit(Make { version: "unheard-of", ..SIMPLE }), (5, 10));
}

#[test]
fn bytes_count_where_the_server_counts_them() {
    let limit = |line: &str| burst_and_rate(&mut Rig::inside(SIMPLE, "flood = 'unrealircd'"), line);
    assert_eq!((limit("x"), limit(&"x".repeat(250))), ((7, 17), (3, 5)));
}

#[test]
fn an_excess_flood_slows_the_next_connection() {
    let mut rig = Rig::inside(MODERN, "flood = 'auto'");
    rig.hear("ERROR :Closing link: (Wheel@h) [Excess Flood]");
    assert_eq!(rig.error, Some(ConnectError::Flooded));
    rig.client.connected(rig.now);
    rig.register();
    rig.enter("#wheel", "+", "@Wheel");
    rig.rest();
    assert_eq!(burst_and_rate(&mut rig, "x"), (4, 13));
}

#[test]
fn pong_goes_first_then_each_channel_in_turn_with_its_modes_first_and_then_onlookers() {
    let mut rig =
        Rig::inside(SIMPLE, "channels = ['#wheel', '#b']\nflood = { burst = 1, interval = 1 }");
    rig.enter("#b", "+", "@Wheel");
    rig.rest();
    rig.give(Floor { game_running: true, ..Floor::default() });
    rig.say(&["a1", "a2", "a3"]);
    rig.reply("dan", Venue::Channel, Priority::Onlooker, "onlooker");
    rig.reply("ann", Venue::Channel, Priority::Player, "player");
    rig.say_at(TableId(1), vec![Line::plain("b1"), Line::plain("b2")]);
    rig.seat(&["ann"]);
    rig.hear("PING :cookie");
    rig.wait(10.0);
    let sent = rig.sent();
    let ends: Vec<_> = sent.iter().filter_map(|line| line.rsplit(' ').next()).collect();
    assert_eq!(ends, ["a1", "cookie", "ann", "b1", "a2", "b2", "a3", "player", "onlooker"]);
}

#[test]
fn a_crowd_of_onlookers_never_delays_a_game_or_floods_the_bot_off() {
    let mut rig = Rig::inside(MODERN, "flood = 'auto'");
    rig.seat(&["ann"]);
    rig.rest();
    for second in 0..300 {
        (0..20)
            .for_each(|n| rig.reply(&format!("n{n}"), Venue::Channel, Priority::Onlooker, "help"));
        if second % 6 == 0 {
            rig.say(&["a", "b", "c", "d"]);
            assert_eq!(rig.told().len(), 1, "delivered at once in second {second}");
        }
        rig.wait(1.0);
    }
    assert!(worst_penalty(&rig.wire) <= 7.0);
    assert!(rig.sent().iter().filter(|line| line.ends_with("help")).count() > 50);
}

#[test]
fn one_onlooker_gets_a_few_answers_and_others_still_get_theirs() {
    let mut rig = Rig::inside(SIMPLE, "flood = 'auto'");
    (0..50).for_each(|_| rig.reply("eve", Venue::Private, Priority::Onlooker, "help"));
    rig.reply("dan", Venue::Private, Priority::Onlooker, "help");
    rig.wait(20.0);
    let mut sent = rig.sent();
    sent.retain(|line| line.starts_with("NOTICE"));
    sent.sort();
    assert_eq!(sent, [&["NOTICE dan help"], ["NOTICE eve help"; 4].as_slice()].concat());
}

#[test]
fn an_answer_that_has_waited_too_long_is_dropped() {
    let mut rig = Rig::inside(LIBERA, "flood = 'auto'");
    rig.give(Floor { game_running: true, ..Floor::default() });
    rig.say(&["game"; 20]);
    rig.reply("dan", Venue::Channel, Priority::Onlooker, "help");
    rig.wait(100.0);
    assert_eq!(rig.sent(), ["PRIVMSG #wheel game"; 20]);
}

#[test]
fn with_no_pace_nothing_waits_and_nothing_is_rationed() {
    let mut rig = Rig::inside(SIMPLE, "");
    (0..500).for_each(|_| rig.reply("eve", Venue::Channel, Priority::Onlooker, "help"));
    assert_eq!(rig.sent().len(), 500);
}

#[test]
fn joining_many_channels_is_paced_and_leaves_a_running_game_every_other_line() {
    let channels: Vec<_> =
        ["#wheel".into()].into_iter().chain((0..40).map(|n| format!("#c{n}"))).collect();
    let mut rig = Rig::new(MODERN, &format!("flood = 'auto'\nchannels = {channels:?}"));
    rig.register();
    rig.wire.retain(|(_, line)| line.starts_with("JOIN"));
    rig.enter("#wheel", "+", "@Wheel");
    rig.say(&["a", "b", "c"]);
    rig.wait(10.0);
    assert_eq!(rig.told().last().unwrap(), "Delivered 1");
    rig.wait(100.0);
    assert!(worst_penalty(&rig.wire) <= 8.0);
}

const OTHER: TableId = TableId(1);

/// In `#wheel`, where ann is playing, and in `#b`, at Libera.Chat's pace.
fn two_channels() -> Rig {
    let mut rig = Rig::inside(LIBERA, "flood = 'auto'\nchannels = ['#wheel', '#b']");
    rig.enter("#b", "+", "@Wheel");
    rig.seat(&["ann"]);
    rig.rest();
    rig
}

fn count(sent: &[String], start: &str) -> usize {
    sent.iter().filter(|line| line.starts_with(start)).count()
}

/// Says a move's news, board and prompt.
fn say_move(rig: &mut Rig, number: u64) {
    let [news, board, prompt] =
        ["news", "board", "prompt"].map(|it| Line::plain(&format!("{it}{number}")));
    let lines = vec![news.clone(), board.clone(), prompt.clone()];
    let brief = Brief::new(news, Some(board), Some(prompt), Look::Colour);
    rig.client.output(
        WHEEL,
        Output::Say(Speech {
            receipt: Receipt(number),
            lines,
            brief,
            expires: None,
            needs_evidence: false,
        }),
        rig.now,
    );
    rig.pump();
}

#[test]
fn a_player_who_keeps_rejoining_is_voiced_seldom_and_costs_another_game_little() {
    let mut rig = two_channels();
    rig.say_at(OTHER, vec![Line::plain("b"); 100]);
    for _ in 0..45 {
        rig.does("ann", "PART #wheel");
        rig.wait(0.1);
        rig.does("ann", "JOIN #wheel");
        rig.wait(1.9);
    }
    let sent = rig.sent();
    assert!(count(&sent, "MODE") <= 13 && count(&sent, "PRIVMSG #b") >= 37, "{sent:#?}");
    rig.wait(20.0);
    rig.give(Floor::default());
    rig.wait(2.0);
    assert_eq!(rig.modes().last().unwrap(), "-mv ann", "her voice came back in the end");
}

#[test]
fn a_move_is_said_in_full_with_lines_to_spare_and_otherwise_in_one_with_the_latest_board() {
    let mut rig = two_channels();
    (1..=5).for_each(|number| say_move(&mut rig, number));
    rig.wait(10.0);
    let texts: Vec<_> =
        rig.sent().iter().map(|line| line[15..].trim_start_matches(':').to_owned()).collect();
    let brief = ["news2 board2 prompt2", "news3 board3 prompt3", "news4 news5 board5 prompt5"];
    assert_eq!(texts, [["news1", "board1", "prompt1"], brief].concat());
    assert_eq!(rig.told().last().unwrap(), "Delivered 5");
}

#[test]
fn a_speech_longer_than_the_burst_is_said_in_full_when_nothing_else_needs_the_lines() {
    for make in [SIMPLE, LIBERA] {
        let mut rig = Rig::inside(make, "flood = 'auto'");
        rig.seat(&["ann"]);
        let brief = Brief::new(Line::plain("brief"), None, None, Look::Colour);
        let lines = vec![Line::plain("grid"); 7];
        rig.client.output(
            WHEEL,
            Output::Say(Speech {
                receipt: Receipt(1),
                lines,
                brief,
                expires: None,
                needs_evidence: false,
            }),
            rig.now,
        );
        rig.wait(10.0);
        assert_eq!(count(&rig.sent(), "PRIVMSG #wheel grid"), 7);
    }
}

#[test]
fn a_warning_that_has_had_to_wait_is_not_sent() {
    let mut rig = two_channels();
    rig.say(&["game"; 5]);
    let (lines, expires) = (vec![Line::plain("10 s left")], Some(Duration::from_secs(1)));
    rig.client.output(
        WHEEL,
        Output::Say(Speech {
            receipt: Receipt(2),
            lines,
            brief: Brief::default(),
            expires,
            needs_evidence: false,
        }),
        rig.now,
    );
    rig.wait(10.0);
    assert_eq!(rig.sent(), ["PRIVMSG #wheel game"; 5]);
    assert_eq!(rig.told(), ["Delivered 1", "Delivered 2"]);
}

#[test]
fn a_players_question_is_answered_however_busy_the_games_are() {
    let mut rig = two_channels();
    rig.say_at(OTHER, vec![Line::plain("b"); 200]);
    for number in 0..10 {
        say_move(&mut rig, 10 + 2 * number);
        rig.reply("ann", Venue::Channel, Priority::Player, &format!("letters{number}"));
        say_move(&mut rig, 11 + 2 * number);
        rig.wait(9.0);
    }
    assert_eq!(count(&rig.sent(), "PRIVMSG #wheel letters"), 10);
}

#[test]
fn private_games_together_get_one_channels_share_and_private_questions_a_small_one() {
    let mut rig = two_channels();
    for nick in ["eve", "dan", "fay", "gus"] {
        rig.does(nick, "JOIN #wheel");
    }
    rig.say(&["game"; 100]);
    (0..50).for_each(|n| rig.reply("eve", Venue::Private, Priority::PrivateGame, &format!("e{n}")));
    for nick in ["dan", "fay"] {
        rig.reply(nick, Venue::Private, Priority::PrivateGame, "move");
    }
    rig.reply("gus", Venue::Private, Priority::Onlooker, "help");
    rig.wait(16.0);
    let sent = rig.sent();
    let counts =
        ["PRIVMSG eve", "PRIVMSG dan", "PRIVMSG fay", "NOTICE gus"].map(|it| count(&sent, it));
    assert!(counts == [1; 4] && count(&sent, "PRIVMSG #wheel") >= 8, "{sent:?}");
    rig.wait(100.0);
    let sent = rig.sent();
    assert_eq!(count(&sent, "PRIVMSG eve"), 7, "her lines are bounded");
    assert!(sent.contains(&"PRIVMSG eve e49".into()), "and the latest is among them");
}

#[test]
fn tables_are_told_when_lines_are_scarce_and_when_there_is_no_room_for_another_game() {
    let loads = |games: u64| {
        let names: Vec<_> = (0..games).map(|number| format!("#c{number}")).collect();
        let floor = Floor { game_running: true, ..Floor::default() };
        let mut rig =
            Rig::resuming(LIBERA, &format!("flood = 'auto'\nchannels = {names:?}"), floor, None);
        rig.register();
        names.iter().for_each(|name| rig.enter(name, "+", "@Wheel"));
        rig.wait(200.0);
        rig.rest();
        (0..games).for_each(|id| rig.say_at(TableId(id), vec![Line::plain("line"); 10]));
        rig.wait(300.0);
        let mut loads: Vec<_> =
            rig.told().into_iter().filter(|it| it.starts_with("Load")).collect();
        loads.dedup();
        loads
    };
    assert_eq!(loads(1), NOTHING);
    assert_eq!(loads(4), ["Load(Heavy)", "Load(Light)"]);
    assert_eq!(loads(5), ["Load(Heavy)", "Load(Full)", "Load(Heavy)", "Load(Light)"]);
}
