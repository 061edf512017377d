//! Game nights, and what a series is worth.

use std::time::Duration;

use super::channel::*;

fn night() -> Channel {
    let mut channel = Channel::classic();
    channel.says("op", "!night now").shows("Game night!").shows("1 of 10");
    channel
}

/// The last line is the series' end.
fn series(channel: &mut Channel, solvers: [&str; 10]) -> Said {
    for who in &solvers[..9] {
        channel.solves(who).shows("$10,000");
        channel.wait(8);
    }
    channel.solves(solvers[9])
}

const FOUR_SCORERS: [&str; 10] =
    ["ann", "ann", "ann", "ann", "bob", "bob", "bob", "cat", "cat", "dan"];

#[test]
fn every_puzzle_of_a_series_is_worth_the_same_at_the_same_step() {
    let mut channel =
        Channel::classic().dealing([puzzle("TIC TAC TOE"), puzzle("A STITCH IN TIME SAVES NINE")]);
    channel.says("ann", "!open 4");
    for (wait, worth) in [(0, "$10,000"), (0, "$10,000"), (40, "$6,000"), (40, "$6,000")] {
        channel.wait(wait);
        channel.solves("ann").shows(&format!("for {worth}!"));
        channel.wait(8);
    }
}

#[test]
fn the_finals_seats_go_to_the_best_who_ask_and_it_mutes_nobody() {
    let mut channel = night();
    series(&mut channel, FOUR_SCORERS)
        .shows("The final! ann, bob and cat: type !join")
        .lacks("!open");
    channel.says("eve", "!join").shows("best scorers");
    channel.says("eve", "!open").shows("lobby");
    for who in ["dan", "cat", "bob"] {
        channel.says(who, "!join").shows("In the final so far");
    }
    channel.says("dan", "!start").shows("by itself");
    channel.says("ann", "!join").shows("Welcome cat, bob and ann!");
    assert!(channel.floor.game_running && !channel.floor.moderated);
    channel.calls("cat", 1, "t");
    channel.solves("cat").shows("cat is its champion");
    assert!(channel.is_at_rest());
}

#[test]
fn the_final_begins_with_two_and_with_fewer_the_leader_is_champion() {
    for (willing, words) in
        [(&["bob", "dan"][..], "Welcome bob and dan!"), (&["bob"], "ann is its champion")]
    {
        let mut channel = night();
        series(&mut channel, FOUR_SCORERS);
        willing.iter().for_each(|who| _ = channel.says(who, "!join"));
        channel.wait(60).shows(words);
    }
    series(&mut night(), ["bob"; 10]).shows("bob is its champion").lacks("final");
}

#[test]
fn a_night_outlasts_an_untried_puzzle_but_not_an_empty_channel() {
    let mut channel = night();
    channel.solves("ann");
    channel.wait(20 * 60).shows("10 of 10").shows("ann is its champion");
    night().wait(20 * 60).shows("3 of 10").lacks("4 of 10").shows("no champion");
}

#[test]
fn a_restart_at_every_step_changes_nothing() {
    let mut channel = Channel::playing(&[TOSS_UP]);
    channel.says("op", "!night now").shows("after this game");
    channel.restart(&PLAYERS);
    channel.solves("ann").shows("Game night!");
    for who in ["ann", "bob", "cat", "ann", "bob", "cat", "ann", "bob", "cat", "ann"] {
        channel.restart(&PLAYERS).shows(" of 10");
        channel.solves(who);
        channel.restart(&PLAYERS);
        channel.wait(8);
    }
    for who in PLAYERS {
        channel.restart(&PLAYERS).shows("The final!");
        channel.says(who, "!join");
    }
    channel.restart(&PLAYERS);
    channel.calls("ann", 1, "t");
    channel.queue = Some(Vec::new());
    channel.solves("ann");
    channel.restart(&PLAYERS).shows("ann is its champion");
    channel.restart(&PLAYERS).lacks("champion");
    assert_eq!(channel.results.len(), 12);
}

#[test]
fn a_lobby_that_has_stalled_makes_way_for_an_open_puzzle_and_comes_back() {
    let mut channel = Channel::classic();
    channel.says("ann", "!newgame quick 4");
    channel.says("bob", "!open").shows("a lobby is open");
    channel.wait(60);
    channel.says("bob", "!open").shows("seats held").shows("Open puzzle");
    channel.solves("bob").shows("ann wants to play quick! 3 seats left");
}

#[test]
fn the_cooldown_applies_to_starting_open_puzzles() {
    let mut channel = Channel::classic().with(|it| it.waits.cooldown = Duration::from_secs(300));
    channel.says("ann", "!open");
    channel.solves("bob");
    channel.says("ann", "!open").shows("give the others a go");
    channel.says("bob", "!open").shows("Open puzzle");
}
