//! Ways to get enough people to a lobby at one time.

use super::channel::*;
use crate::game::Puzzle;
use crate::table::{Input, Venue};

#[test]
fn those_who_asked_are_called_on_one_line() {
    let mut channel = Channel::classic();
    channel.subscribers = ["dan", "eve"].map(|who| person(who).record.unwrap()).into();
    channel.says("ann", "!newgame").shows("dan, eve: a game is about to start. Type !join");
}

#[test]
fn next_holds_a_seat_through_a_restart_and_the_lobby_opens_by_itself() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.says_in(Venue::Private, "dan", "next").is(&["dan has a seat in the next game."]);
    channel.says("eve", "!next").is(&["eve is number 2 for the next game."]);
    channel.says("eve", "!next").shows("number 2");
    for who in ["fay", "gus", "hal"] {
        channel.says(who, "!next");
    }
    channel.says("fay", "!unjoin").shows("no longer");
    channel.send(Input::Left(identity("gus")));
    channel.restart(&["ann", "bob", "cat", "dan", "eve"]);
    let said = channel.solves("ann");
    assert!(said.0[1].contains("Game over"), "{said:?}");
    assert!(said.0[2].starts_with("dan and eve: your game of classic is next. One seat left"));
    channel.says("ann", "!next").shows("Welcome dan, eve and ann!");
}

#[test]
fn more_who_wait_than_there_are_seats_play_in_turn() {
    let mut channel = Channel::playing(&[ROUND_1]);
    for who in ["dan", "eve", "fay", "gus"] {
        channel.says(who, "!next");
    }
    channel.solves("ann").shows("ann wins").shows("Welcome dan, eve and fay!");
    channel.says("op", "!stop").shows("gus wants to play");
}

#[test]
fn a_rematch_is_the_same_game_and_calls_the_same_people() {
    let mut channel = Channel::classic();
    channel.says("ann", "!rematch").shows("no game to play again");
    channel.says("ann", "!newgame quick 2");
    channel.says("bob", "!join").shows("Welcome ann and bob!");
    channel.says("op", "!stop");
    channel.restart(&[]);
    channel
        .says("bob", "!rematch")
        .shows("bob wants to play quick! One seat left")
        .shows("A rematch, ann?");
    assert!(channel.wire[0].contains("ann"));
    channel.says("ann", "!rematch").shows("Welcome bob and ann! One puzzle");
}

#[test]
fn a_number_sets_the_seats() {
    let mut channel = Channel::classic();
    for refused in ["!newgame 1", "!newgame 7"] {
        channel.says("ann", refused).shows("a game has 2 to 6 seats");
    }
    channel.says("ann", "!newgame 6").shows("5 seats left");
    channel.restart(&["ann"]).shows("5 seats left");
    channel.says("ann", "!start");
    assert_eq!(channel.view().unwrap().seats.len(), 6);
}

#[test]
fn join_opens_a_lobby_and_a_late_one_extends_the_wait() {
    let mut channel = Channel::classic();
    channel.says("ann", "!join").shows("ann wants to play classic!");
    channel.wait(590);
    channel.says("bob", "!join");
    channel.wait(299).is_nothing();
    channel.wait(1).shows("the lobby is closed");
}

#[test]
fn a_category_makes_a_themed_game() {
    let food = Puzzle::new("Food & Drink", "TEA", None).unwrap();
    let mut channel = Channel::classic().dealing([puzzle("HAT"), puzzle("CAP"), food]);
    channel.says("ann", "!categories").is(&["Categories: Thing, Food & Drink"]);
    channel
        .says("ann", "!newgame sport")
        .shows("Try classic or quick. Or name one of the !categories");
    channel.says("ann", "!newgame food and drink quick").shows("play quick (Food & Drink)!");
    channel.restart(&["ann"]);
    channel.says("ann", "!start").shows("[FOOD & DRINK]");
}
