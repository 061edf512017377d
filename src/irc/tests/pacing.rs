use std::time::Instant;

use super::rig::*;
use crate::irc::action::TableId;
use crate::irc::error::ConnectError;
use crate::table::Venue;
use crate::text::Line;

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
fn pong_and_modes_go_first_then_games_in_turn_then_players_then_onlookers() {
    let mut rig =
        Rig::inside(SIMPLE, "channels = ['#wheel', '#b']\nflood = { burst = 1, interval = 1 }");
    rig.enter("#b", "+", "@Wheel");
    rig.rest();
    rig.say(&["a1", "a2", "a3"]);
    rig.reply("dan", Venue::Channel, false, "onlooker");
    rig.reply("ann", Venue::Channel, true, "player");
    rig.say_at(TableId(1), vec![Line::plain("b1"), Line::plain("b2")]);
    rig.seat(&["ann"]);
    rig.hear("PING :cookie");
    rig.wait(10.0);
    let sent = rig.sent();
    let ends: Vec<_> = sent.iter().filter_map(|line| line.rsplit(' ').next()).collect();
    assert_eq!(ends, ["a1", "cookie", "ann", "a2", "b1", "a3", "b2", "player", "onlooker"]);
}

#[test]
fn a_crowd_of_onlookers_never_delays_a_game_or_floods_the_bot_off() {
    let mut rig = Rig::inside(MODERN, "flood = 'auto'");
    rig.seat(&["ann"]);
    rig.rest();
    for second in 0..300 {
        (0..20).for_each(|n| rig.reply(&format!("n{n}"), Venue::Channel, false, "help"));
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
    (0..50).for_each(|_| rig.reply("eve", Venue::Private, false, "help"));
    rig.reply("dan", Venue::Private, false, "help");
    rig.wait(20.0);
    assert_eq!(rig.sent(), [["NOTICE eve help"; 4].as_slice(), &["NOTICE dan help"]].concat());
}

#[test]
fn an_answer_that_has_waited_too_long_is_dropped() {
    let mut rig = Rig::inside(LIBERA, "flood = 'auto'");
    rig.say(&["game"; 20]);
    rig.reply("dan", Venue::Channel, false, "help");
    rig.wait(100.0);
    assert_eq!(rig.sent(), ["PRIVMSG #wheel game"; 20]);
}

#[test]
fn with_no_pace_nothing_waits_and_nothing_is_rationed() {
    let mut rig = Rig::inside(SIMPLE, "");
    (0..500).for_each(|_| rig.reply("eve", Venue::Channel, false, "help"));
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
