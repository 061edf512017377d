use super::channel::*;
use crate::game::Format;

const CASH_500: usize = 2;
const CASH_300: usize = 5;
const BANKRUPT: usize = 14;
const FREE_PLAY: usize = 16;
const LOSE_A_TURN: usize = 18;

fn quick(text: &str) -> Channel {
    Channel::new(Format::built_in("quick")).dealing([puzzle(text)]).started()
}

#[test]
fn the_wheel_is_its_own() {
    quick("PEANUT BUTTER").says("ann", "!wheel").is(&[concat!(
        "5,000 | 500 | 900 | 700 | 300 | 800 | 550 | 400 | 500 | 600 | 350 | 500 | 900 | BANKRUPT | ",
        "650 | FREE PLAY | 700 | LOSE A TURN | 800 | 500 | 450 | 500 | 300 | BANKRUPT"
    )]);
}

#[test]
fn the_solver_keeps_their_money_with_no_minimum_or_question_and_the_game_ends() {
    let mut channel =
        Channel::new(Format::built_in("quick")).dealing([question_puzzle()]).started();
    channel.calls("ann", CASH_500, "t");
    channel.spins("ann", LOSE_A_TURN).shows("ann $1,000");
    channel
        .calls("bob", CASH_300, "c")
        .shows("bob: you have $300 this round. !spin, !buy or !solve (10s)");
    channel.solves("bob").shows("Game over: bob wins $300.").lacks("question");
    assert_eq!(channel.result(), [("ann", 0, false), ("bob", 300, true), ("cat", 0, false)]);
}

#[test]
fn a_turn_begins_with_a_spin_unless_no_consonant_is_hidden() {
    let mut channel = quick("TOTE");
    channel.solves("ann").shows("your turn begins with !spin");
    channel.calls("ann", CASH_500, "t");
    channel.says("ann", "!pass").shows("bob: !solve");
    channel.says("bob", "!pass");
    channel.says("cat", "!pass").shows("ann: !buy or !solve").lacks("on the house");
}

#[test]
fn a_cash_value_gives_ten_seconds_for_a_consonant_or_a_vowel_instead() {
    let mut channel = quick("PEANUT BUTTER");
    channel.spins("ann", CASH_500).shows("ann: a consonant for $500? (10s)");
    channel.says("ann", "!buy e").shows("you don't have it");
    channel.wait(9).is_nothing();
    channel.wait(1).shows("Time's up, ann.").shows("bob: !spin").lacks("strike");
    channel.calls("bob", CASH_500, "p");
    channel.spins("bob", CASH_500).shows("Or !buy");
    channel.says("bob", "!buy e").shows("Two E's. bob: you have $250 this round.");
}

#[test]
fn the_solve_is_one_try_on_offer_for_ten_seconds() {
    let mut channel = quick("PEANUT BUTTER");
    channel.calls("ann", CASH_500, "p");
    channel.wait(9).is_nothing();
    channel.wait(1).is(&["ann: you have $500 this round. !spin or !buy"]);
    channel.solves("ann").shows("the chance to solve has passed");
    channel.says("ann", "!buy e");
    channel.wait(9);
    channel.says("ann", "!solve").is(&["ann: your answer? (10s)"]);
    channel.wait(9).is_nothing();
    channel.wait(1).shows("bob: !spin");
    channel.calls("bob", CASH_500, "t");
    channel.says("bob", "!solve jam").shows("cat: !spin");
}

#[test]
fn a_lapsed_offer_ends_the_turn_of_one_who_can_neither_spin_nor_buy() {
    let mut channel = quick("TOTE");
    channel.calls("ann", FREE_PLAY, "t");
    channel.wait(10).shows("bob: !solve").lacks("strike");
}

#[test]
fn free_play_takes_any_letter_for_nothing_and_keeps_the_turn() {
    let mut channel = quick("PEANUT BUTTER");
    channel.calls("ann", FREE_PLAY, "e").shows("Two E's. ann: !spin or !solve");
    channel.calls("ann", FREE_PLAY, "t").shows("Three T's. ann: !spin or !solve");
    channel.calls("ann", FREE_PLAY, "z").shows("No Z. ann: !spin or !solve");
}

#[test]
fn bankrupt_takes_all_the_money_and_the_turn() {
    let mut channel = quick("PEANUT BUTTER");
    channel.calls("ann", CASH_500, "t");
    channel.spins("ann", BANKRUPT).shows("ann $0, bob $0, cat $0. bob: !spin");
}

#[test]
fn a_stalemate_ends_the_game_and_nobody_keeps_their_money() {
    let mut channel = quick("PEANUT BUTTER");
    channel.calls("ann", CASH_500, "t");
    for _ in 0..9 {
        channel.says(channel.asked(), "!pass").lacks("Stalemate");
    }
    channel.says(channel.asked(), "!pass").shows("Stalemate").shows("Game over: nobody wins.");
    assert_eq!(channel.result(), PLAYERS.map(|who| (who, 0, false)));
}
