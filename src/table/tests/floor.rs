//! Moderation serves a game that people are playing, and nothing else.

use super::channel::*;
use crate::table::{Input, Venue};

fn started_by(people: &[&str], rounds: &[&str]) -> Channel {
    let mut channel = Channel::new(format_of(rounds));
    channel.says(people[0], "!newgame");
    people[1..].iter().for_each(|who| _ = channel.says(who, "!join"));
    channel.says(people[0], "!start");
    assert!(channel.floor.game_running);
    channel
}

#[test]
fn it_takes_two_people_and_nobody_on_a_bridge() {
    assert!(!started_by(&["ann"], &[ROUND_1]).floor.moderated);
    assert!(!started_by(&["ann", "bob", "relay/maria"], &[ROUND_1]).floor.moderated);
    let mut channel = started_by(&["ann", "bob"], &[ROUND_1]);
    assert!(channel.floor.moderated);
    channel.says("bob", "!resign");
    assert!(!channel.floor.moderated);
}

#[test]
fn it_lifts_while_no_player_is_in_the_channel() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.send(Input::Left(identity("ann")));
    channel.send(Input::CutOff(identity("bob")));
    assert!(channel.floor.moderated);
    channel.send(Input::Left(identity("cat")));
    assert!(!channel.floor.moderated);
    channel.send(Input::Seen(person("bob")));
    assert!(channel.floor.moderated);
}

#[test]
fn a_relaxed_game_is_not_moderated() {
    let mut channel = Channel::playing(&[ROUND_1]);
    PLAYERS.iter().for_each(|who| _ = channel.says(who, "!notimer"));
    assert!(!channel.floor.moderated);
}

#[test]
fn it_lifts_after_an_hour_counted_across_restarts() {
    let mut format = format_of(&[ROUND_1]);
    format.timers.turn = crate::game::Seconds::whole(9000);
    let mut channel = Channel::new(format).started();
    channel.wait(1800);
    channel.says("ann", "!pass");
    channel.restart(&PLAYERS);
    channel.wait(1799);
    assert!(channel.floor.moderated);
    channel.wait(2);
    assert!(!channel.floor.moderated);
}

#[test]
fn nobody_is_devoiced_for_a_computers_bonus_round() {
    let mut channel = started_by(&["ann", "bob"], &[TOSS_UP, BONUS]);
    channel.says("ann", "!solve jam");
    channel.says("bob", "!solve jam");
    while !channel.wait_for_deadline().has("Bonus round") {}
    assert_eq!(channel.voiced(), ["ann", "bob"]);
}

#[test]
fn an_admin_moderates_in_private_by_naming_the_channel() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.says_in(Venue::Private, "dan", "stop #wheel").shows("for channel operators");
    channel.says_in(Venue::Private, "root", "pause #wheel").shows("Done.").shows("is paused");
    channel.says_in(Venue::Private, "root", "!resume #wheel").shows("Back to the game");
    channel.says_in(Venue::Private, "root", "remove #wheel bob").shows("bob is removed");
    let stopped = channel.says_in(Venue::Private, "root", "stop #wheel");
    stopped.shows("Game over: it is stopped, and nobody is paid. The puzzle was PEANUT BUTTER.");
    assert!(channel.log.contains(&"root used stop".into()), "{:?}", channel.log);
}
