//! Evidence that a prompt arrived, and that an answer to it would have been read.

use super::rig::*;
use crate::table::{Floor, Output, Priority, Venue};

fn last_ping(rig: &Rig) -> String {
    let mut tokens = rig.wire.iter().filter_map(|(_, line)| line.split_once(' '));
    tokens
        .rfind(|&(verb, token)| ["PING", "WHOIS"].contains(&verb) && !token.ends_with("wheelbot"))
        .unwrap()
        .1
        .to_owned()
}

fn pong(rig: &mut Rig) {
    rig.hear(&format!(":irc.test PONG irc.test :{}", last_ping(rig)));
}

fn stalled(make: Make) -> Rig {
    let mut rig = Rig::inside(make, "");
    rig.seat(&["ann"]);
    rig.rest();
    rig.hear(":irc.test PONG irc.test 0wheelbot");
    (rig.echoes, rig.answers_pings) = (false, false);
    rig
}

#[test]
fn a_move_that_was_on_its_way_is_read_before_the_confirmation() {
    let mut rig = stalled(SIMPLE);
    rig.say(&["prompt"]);
    rig.wait(7.0);
    assert_eq!(rig.wire.len(), 1, "no line is spent before the table asks");
    rig.confirm(1);
    rig.does("ann", "PRIVMSG #wheel :t");
    pong(&mut rig);
    assert_eq!(rig.told(), ["Delivered 1", "Channel Anyone <ann> t", "Confirmed 1"]);
}

#[test]
fn an_echo_confirms_without_a_ping_only_if_its_line_left_after_the_table_asked() {
    let mut rig = Rig::inside(MODERN, "flood = { burst = 1, interval = 2 }");
    rig.say(&["result", "totals"]);
    rig.confirm(1);
    rig.wait(10.0);
    assert_eq!((rig.told(), rig.wire.len()), (vec!["Delivered 1".into(), "Confirmed 1".into()], 2));
    rig.confirm(2);
    assert_eq!((rig.told(), rig.wire.len()), (vec!["Confirmed 2".into()], 3));
}

#[test]
fn a_pong_to_an_earlier_ping_does_not_confirm_a_later_speech() {
    let mut rig = stalled(SIMPLE);
    rig.confirm(1);
    let first = last_ping(&rig);
    rig.say(&["prompt"]);
    rig.confirm(2);
    rig.hear(&format!(":irc.test PONG irc.test {first}"));
    assert_eq!(rig.told(), NOTHING);
    pong(&mut rig);
    assert_eq!(rig.told(), ["Delivered 1", "Confirmed 2"]);
}

#[test]
fn without_evidence_the_game_pauses_and_a_held_up_answer_counts_as_it_comes() {
    for make in [SIMPLE, MODERN] {
        let mut rig = stalled(make);
        rig.confirm(1);
        rig.wait(30.0);
        assert_eq!(rig.told(), ["Disconnected"]);
        rig.does("ann", "PRIVMSG #wheel :copper kettle");
        pong(&mut rig);
        assert_eq!(rig.told(), ["Channel Anyone <ann> copper kettle", "Connected [ann as ann]"]);
    }
}

#[test]
fn a_slow_link_is_no_stall() {
    let mut rig = stalled(SIMPLE);
    rig.confirm(1);
    rig.wait(5.5);
    pong(&mut rig);
    assert_eq!(rig.told(), ["Confirmed 1"]);
}

#[test]
fn one_ping_tests_a_silent_link_for_every_game() {
    let floor = Floor { game_running: true, ..Floor::default() };
    let mut rig = Rig::resuming(MODERN, "channels = ['#a', '#b']", floor, None);
    rig.register();
    ["#a", "#b"].into_iter().for_each(|name| rig.enter(name, "+", "@Wheel"));
    rig.rest();
    rig.hear(":irc.test PONG irc.test 0wheelbot");
    rig.answers_pings = false;
    rig.wait(14.0);
    assert_eq!((rig.wire.len(), rig.told()), (1, vec!["Disconnected".to_owned(); 2]));
}

#[test]
fn a_missing_echo_is_a_lost_line_but_an_altered_one_or_a_replys_is_not() {
    let mut rig = stalled(MODERN);
    rig.answers_pings = true;
    rig.reply("bob", Venue::Channel, Priority::Player, "lost");
    rig.say(&["fine", "rude"]);
    rig.does("Wheel", "PRIVMSG #wheel :fine");
    rig.does("Wheel", "PRIVMSG #wheel :<censored>");
    assert_eq!(rig.told(), ["Delivered 1"]);

    rig.say(&["lost", "found"]);
    rig.does("Wheel", "PRIVMSG #wheel :found");
    rig.wait(1.0);
    rig.say(&["lost"]);
    rig.wait(10.0);
    assert_eq!(rig.told(), ["Disconnected", "Connected [ann as ann]"].repeat(2));
}

#[test]
fn any_refusal_of_a_line_pauses_the_game_in_place_of_a_confirmation() {
    for refusal in [
        ":irc.test 415 Wheel #wheel :Cannot send message to channel (+R)",
        ":irc.test 999 Wheel #wheel :A numeric that nobody has heard of",
        ":irc.test NOTICE Wheel :*** Message to #wheel throttled due to flooding",
    ] {
        let mut rig = stalled(SIMPLE);
        rig.say(&["prompt"]);
        rig.confirm(1);
        rig.hear(refusal);
        pong(&mut rig);
        assert_eq!(rig.told(), ["Delivered 1", "Disconnected"], "{refusal}");
        rig.answers_pings = true;
        rig.wait(12.0);
        assert_eq!(rig.told(), ["Connected [ann as ann]"]);
    }
}

#[test]
fn behind_a_bouncer_only_the_server_itself_is_believed() {
    let mut rig = Rig::inside(MODERN, "");
    rig.hear(":irc.znc.in PONG irc.znc.in wheelbot");
    rig.say(&["prompt"]);
    rig.confirm(1);
    assert_eq!(rig.told(), ["Delivered 1"]);
    // soju sends this by itself when it has lost its server.
    rig.hear(&format!(":soju 318 Wheel {} :Command aborted", last_ping(&rig)));
    assert!(rig.told().is_empty());
    rig.hear(&format!(":irc.test 401 Wheel {} :No such nick", last_ping(&rig)));
    assert_eq!(rig.told(), ["Confirmed 1"]);

    rig.sent();
    rig.welcome("Wheel");
    assert_eq!((rig.told(), rig.sent()), (vec!["Disconnected".into()], vec!["JOIN #wheel".into()]));
}

#[test]
fn a_process_that_was_stopped_for_long_pings_before_it_gives_up() {
    let mut rig = stalled(SIMPLE);
    rig.now += std::time::Duration::from_secs(600);
    rig.wait(1.0);
    assert_eq!(rig.error, None);
}

#[test]
fn a_table_that_was_restarted_is_told_again_that_it_can_be_heard() {
    let mut rig = Rig::inside(MODERN, "");
    rig.seat(&["ann"]);
    rig.told();
    rig.client.output(WHEEL, Output::Restarted, rig.now);
    rig.pump();
    assert_eq!(rig.told(), ["Disconnected", "Connected [ann as ann]"]);
}
