use super::channel::wedge::*;
use super::channel::*;
use crate::table::Input;

fn pairs(rounds: &[&str]) -> Channel {
    let mut channel = Channel::new(format_of(rounds));
    channel.says("ann", "!newgame teams").shows("5 places left");
    channel.says("bob", "!join");
    channel.says("amy", "!join ANN").shows("amy makes it ann+amy.");
    channel.says("cat", "!join");
    channel.says("ben", "!join");
    channel.says("cal", "!join").shows("Welcome ann+amy, bob+ben and cat+cal!");
    channel
}

#[test]
fn players_can_switch_until_the_start() {
    let mut channel = Channel::classic();
    channel.says("ann", "!newgame teams quick");
    channel.says("bob", "!join");
    channel.says("cat", "!join ann");
    channel.says("dan", "!join ann").shows("that team is full");
    channel.says("dan", "!join eve").shows("nobody of that name");
    channel.says("cat", "!join ann").shows("you have a seat already");
    channel.says("cat", "!join bob").shows("bob+cat");
    channel.says("ann", "!start").shows("Welcome ann, bob+cat and Chip (CPU)! One puzzle");
}

#[test]
fn either_partner_moves_and_they_split_the_winnings() {
    let mut channel = pairs(&[ROUND_1, BONUS]);
    assert_eq!(channel.voiced().len(), 6);
    channel.spins("ann", CASH_450);
    channel.says("amy", "t").shows("ann+amy: you have $1,350 this round.");
    channel.says("ann", "t").lacks("called already");
    channel.wins("amy");
    assert_eq!(channel.voiced(), ["ann", "amy"]);
    channel.says("ann", "cd");
    channel.says("amy", "ma").shows("Here come");
    channel.wait(20).shows("ann+amy wins $1,350. ann takes $675. amy takes $675.");
    assert_eq!(channel.result()[..3], [("ann", 675, true), ("bob", 0, false), ("amy", 675, true)]);
}

#[test]
fn a_partners_chat_is_not_the_answer_that_the_other_asked_to_give() {
    let mut channel = pairs(&[ROUND_1]);
    channel.says("amy", "!solve").is(&["amy: your answer? (20s)"]);
    channel.says("ann", "go on, you know it").is_nothing();
    channel.solves("ann").shows("ann+amy solves it");
}

#[test]
fn a_pair_shares_lock_outs_and_strikes() {
    let mut channel = pairs(&[TOSS_UP, ROUND_1]);
    channel.says("ann", "!solve jam");
    channel.solves("amy").shows("you are locked out");
    channel.wins("bob");
    channel.wait(120).shows("strike 1 of 2 for ann+amy");
    channel.says("ben", "!pass");
    channel.says("cal", "!pass");
    channel.wait(120).shows("ann+amy is disqualified");
    assert_eq!(channel.voiced(), ["bob", "cat", "ben", "cal"]);
}

#[test]
fn one_partner_leaving_does_not_end_a_team() {
    let mut channel = pairs(&[ROUND_1]);
    channel.says("ann", "!resign").is(&["ann resigns."]);
    channel.solves("ann").shows("not in this game");
    channel.solves("amy").shows("Game over: amy wins $1,000.");
    assert_eq!(channel.result()[..3], [("ann", 0, false), ("bob", 0, false), ("amy", 1000, true)]);
}

#[test]
fn a_partners_second_letter_does_not_spend_the_final_spins_try() {
    let mut channel = pairs(&[FINAL_SPIN]);
    channel.says("ann", "t").shows("your answer, or pass?");
    channel.says("amy", "s").is(&["amy, just type your answer."]);
    channel.says("amy", "peanut butter").shows("ann+amy solves it");
}

#[test]
fn a_partner_who_has_gone_blocks_no_vote() {
    let mut channel = pairs(&[ROUND_1]);
    for who in ["ann", "bob", "ben", "cat", "cal"] {
        channel.says(who, "!audience").shows("amy").lacks("may talk");
    }
    channel.send(Input::Left(identity("amy"))).shows("The audience may talk");
}
