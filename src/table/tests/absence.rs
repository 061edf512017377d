//! One person who leaves does not hold up the rest.

use super::channel::wedge::*;
use super::channel::*;
use crate::table::{Floor, Input};

fn leaves(channel: &mut Channel, who: &str) -> Said {
    channel.send(Input::Left(identity(who)))
}

#[test]
fn a_turn_waits_30_seconds_for_somebody_who_has_left() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.says("bob", "!notimer");
    channel.says("cat", "!notimer");
    leaves(&mut channel, "ann").shows("ann has left the channel. A relaxed game");
    leaves(&mut channel, "bob");
    for who in ["ann", "bob"] {
        channel.wait(29).is_nothing();
        channel.wait(1).shows(&format!("strike 1 of 2 for {who}"));
    }
    channel.wait(800).is_nothing();
}

#[test]
fn coming_and_going_wins_no_time_and_is_mentioned_once_a_minute() {
    let mut channel = Channel::playing(&[ROUND_1]);
    let mut mentions = 0;
    for _ in 0..59 {
        mentions += leaves(&mut channel, "ann").0.len();
        channel.wait(1).lacks("Time's up");
        channel.send(Input::Seen(person("ann"))).is_nothing();
        channel.wait(1).lacks("Time's up");
    }
    assert_eq!(mentions, 2);
    channel.wait(2).shows("strike 1 of 2 for ann");
}

#[test]
fn with_everyone_gone_the_game_waits_in_silence_and_is_then_abandoned() {
    let mut channel = Channel::new(format_of(&[TOSS_UP]));
    channel.says("ann", "!newgame");
    channel.says("ann", "!start");
    leaves(&mut channel, "ann").shows("ann has left").shows("up to 10 minutes");
    channel.wait(300).is_nothing();
    channel.send(Input::Seen(person("ann"))).shows("Back to the game!");
    leaves(&mut channel, "ann");
    channel.wait(599).is_nothing();
    channel.wait(1).shows("Nobody came back. Game over: it is abandoned");
    assert_eq!((&channel.floor, channel.results.len()), (&Floor::default(), 0));
}

#[test]
fn somebody_back_from_a_new_address_is_told_why_and_the_others_can_seat_them() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.calls("ann", CASH_300, "t");
    channel.says("bob", "!seat ann dan").shows("that player is here");
    leaves(&mut channel, "ann");
    channel.members[0] = "phone/ann";
    channel.send(Input::Namesake(person("phone/ann")));
    assert!(channel.private[0].contains("can give it to you with !seat ann"));
    channel.says("phone/ann", "!spin").shows("by its account or address");
    channel.says("phone/ann", "!seat ann").shows("you are not in this game");
    channel.says("bob", "!seat ann nobody").shows("nobody of that name is in the channel");
    channel.says("bob", "!seat ann cat").shows("had a seat in this game");
    channel.says("bob", "!seat ann dan").shows("from cat too");
    channel.says("cat", "!seat ann: @ann").shows("from bob too");
    channel.says("bob", "!seat ann").shows("ann takes over ann's seat").shows("ann: you have $900");
    assert_eq!(channel.voiced(), ["phone", "bob", "cat"]);
    channel.restart(&["phone/ann", "bob", "cat"]);
    channel.solves("phone/ann").shows("ann wins $1,000");
}

#[test]
fn an_operator_hands_a_seat_over_alone_and_its_winnings_go_with_it() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.says("op", "!seat ann").shows("had a seat in this game");
    channel.says("op", "!seat ann dan").shows("dan takes over ann's seat. dan: !spin");
    channel.solves("ann").shows("you are not in this game");
    channel.solves("dan");
    assert_eq!(channel.result()[0], ("dan", 1000, true));
}
