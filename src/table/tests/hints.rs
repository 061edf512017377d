//! What people type before they have read the rules.

use super::channel::wedge::CASH_300;
use super::channel::*;

#[test]
fn a_move_without_its_prefix_gets_a_hint_and_is_not_made() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.says("ann", "spin").is(&["ann, type it as !spin"]);
    channel.says("ann", "solve jam").is(&["ann, type it as !solve"]);
    channel.says("ann", "t").is(&["ann, right now you can !spin or !solve"]);
    for (who, chat) in [("ann", "spin me round"), ("ann", "buy low"), ("bob", "spin")] {
        channel.says(who, chat).is_nothing();
    }
    assert_eq!(channel.asked(), "ann");
}

#[test]
fn an_answer_without_solve_gets_the_same_hint_right_or_wrong() {
    for round in [TOSS_UP, ROUND_1] {
        for guess in ["peanut butter", "walnut batter"] {
            let mut channel = Channel::playing(&[round]);
            channel.says("ann", "no idea").is_nothing();
            channel.says("dan", guess).is_nothing();
            let hint = "ann, if that is your answer, type !solve in front of it.";
            channel.says("ann", guess).is(&[hint]);
            channel.solves("ann").shows("ann solves it");
        }
    }
}

#[test]
fn another_bots_command_is_never_a_letter_or_a_choice() {
    let mut channel = Channel::playing(&[MYSTERY]);
    channel.calls("ann", wedge::MYSTERY, "!w").shows("type one consonant");
    channel.says("ann", "t");
    channel.says("ann", "!no").is(&["ann, type y or n first."]);
}

#[test]
fn only_players_are_told_of_an_unknown_command() {
    let mut channel = Channel::classic();
    channel.says("ann", "!weather").is_nothing();
    channel = Channel::playing(&[ROUND_1]);
    channel.spins("ann", CASH_300);
    channel.says("ann", "!guess t").is(&["ann, type one consonant, on a line of its own."]);
    channel.says("bob", "!t").is(&["bob, there is no such command. !help lists them"]);
    channel.says("dan", "!weather").is_nothing();
}

#[test]
fn a_player_who_has_buzzed_is_asked_for_the_answer_and_not_another_buzz() {
    let mut channel = Channel::playing(&[TOSS_UP]);
    channel.says("ann", "!buzz").shows("ann: your answer?");
    channel.says("ann", "!pass").is(&["ann, just type your answer."]);
}

#[test]
fn opening_a_lobby_twice_is_not_answered_with_join() {
    let mut channel = Channel::classic();
    channel.says("ann", "!newgame");
    channel.says("ann", "!newgame").is(&["ann, you have a seat already."]);
    channel.says("ann", "!leave").shows("The lobby is closed.");
}

#[test]
fn bonus_picks_may_be_listed_with_and() {
    let mut channel = Channel::playing(&[TOSS_UP, BONUS]);
    channel.wins("ann");
    channel.says("ann", "B, D, P AND U").shows("Here come B, D, P and U.");
}

#[test]
fn a_solve_sent_twice_does_not_spend_the_bonus_question() {
    let mut channel = Channel::new(format_of(&[ROUND_1])).dealing([question_puzzle()]).started();
    channel.solves("ann").shows("Bonus question");
    channel.solves("ann").is(&["ann, the puzzle is solved. Now answer the bonus question."]);
    channel.says("ann", "paris").shows("Right!");
}
