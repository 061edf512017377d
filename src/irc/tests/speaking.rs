use super::rig::*;
use crate::table::{Priority, Venue};
use crate::text::{Colour, Line, Style};

fn say_in_red(rig: &mut Rig) {
    let red = Style { fg: Some(Colour::Red), ..Style::default() };
    rig.say_at(WHEEL, vec![Line::styled("board", red)]);
}

#[test]
fn a_speech_is_delivered_when_its_last_line_leaves_the_queue() {
    let mut rig = Rig::inside(SIMPLE, "flood = { burst = 1, interval = 2 }");
    rig.say(&["again", "again"]);
    rig.say(&[]);
    rig.wait(1.9);
    assert_eq!(rig.told(), NOTHING);
    rig.wait(0.1);
    assert_eq!(rig.told(), ["Delivered 2"]);
    assert_eq!(rig.sent(), ["PRIVMSG #wheel again"; 2], "a repeated line is no loop");
}

#[test]
fn where_the_server_echoes_the_echo_delivers() {
    let mut rig = Rig::inside(MODERN, "");
    rig.echoes = false;
    rig.reply("cat", Venue::Channel, Priority::Onlooker, "help");
    rig.say(&["board", "prompt"]);
    rig.wait(5.0);
    rig.does("Wheel", "PRIVMSG #wheel :help");
    rig.does("Wheel", "PRIVMSG #wheel :board");
    assert_eq!(rig.told(), NOTHING);
    rig.does("Wheel", "PRIVMSG #wheel :prompt");
    assert_eq!(rig.told(), ["Delivered 1"]);
}

#[test]
fn a_long_line_fits_once_the_server_has_added_the_sender() {
    let mut rig = Rig::inside(SIMPLE, "");
    rig.say(&[&"é".repeat(600)]);
    let sent = rig.sent();
    let prefix = format!(":Wheel!~wheelbot@{} ", "h".repeat(63));
    assert!(sent.iter().all(|line| prefix.len() + line.len() <= 510));
    assert_eq!(sent.concat().matches('é').count(), 600);
}

#[test]
fn colour_stops_under_c_and_comes_back_after_it() {
    let mut rig = Rig::inside(MODERN, "");
    rig.does("op", "MODE #wheel +c");
    say_in_red(&mut rig);
    rig.does("op", "MODE #wheel -c");
    say_in_red(&mut rig);
    assert_eq!(rig.sent(), ["PRIVMSG #wheel board", "PRIVMSG #wheel \x034board"]);
}

#[test]
fn a_refused_line_is_recapped_without_colour_and_a_second_refusal_pauses_the_game() {
    const REFUSAL: &str = ":irc.test 404 Wheel #wheel :Cannot send to channel";
    let mut rig = Rig::inside(MODERN, "");
    rig.hear(REFUSAL);
    rig.hear(REFUSAL);
    rig.wait(2.0);
    assert_eq!(rig.told(), ["Disconnected", "Connected []"]);
    say_in_red(&mut rig);
    assert_eq!(rig.sent(), ["PRIVMSG #wheel board"]);

    rig.hear(REFUSAL);
    rig.wait(30.0);
    assert_eq!(rig.told(), ["Delivered 1", "Disconnected"]);
    rig.does("op", "MODE #wheel -b Wheel!*@*");
    assert_eq!(rig.told(), ["Connected []"]);
    say_in_red(&mut rig);
    assert_eq!(rig.sent(), ["PRIVMSG #wheel \x034board"]);
}

#[test]
fn a_muted_bot_pauses_the_game_and_forgets_what_it_had_not_said() {
    let mut rig = Rig::inside(SIMPLE, "flood = { burst = 1, interval = 2 }");
    rig.seat(&["ann"]);
    rig.rest();
    rig.say(&["said", "stale"]);
    rig.does("op", "MODE #wheel -o Wheel");
    rig.does("bob", "PART #wheel");
    rig.wait(10.0);
    assert_eq!(rig.told(), ["Disconnected", "Muted in #wheel: tell ann"]);
    rig.does("op", "MODE #wheel +o Wheel");
    rig.wait(10.0);
    assert_eq!(rig.told(), ["Connected [ann as ann]"]);
    assert_eq!(rig.sent(), ["PRIVMSG #wheel said"]);
}
