use super::channel::*;

fn hidden_cells(said: &Said) -> usize {
    said.0.last().unwrap().matches('_').count()
}

#[test]
fn one_cell_fills_every_five_seconds_and_the_last_ends_the_puzzle() {
    let mut channel = Channel::playing(&[TOSS_UP, ROUND_1]);
    for hidden in (1..12).rev() {
        channel.wait(4).is_nothing();
        assert_eq!(hidden_cells(&channel.wait(1)), hidden);
    }
    channel.wait(5).shows("Nobody wins this one. It was PEANUT BUTTER.");
}

#[test]
fn a_buzz_stops_the_filling_and_the_prize_is_banked_at_once() {
    let mut channel = Channel::playing(&[TOSS_UP, ROUND_1]);
    channel.says("bob", "!solve").is(&["bob: your answer? (20s)"]);
    channel.wait(19).is_nothing();
    channel.says("ann", "peanut butter").is_nothing();
    channel.says("bob", "p").is(&["bob, just type your answer."]);
    channel
        .says("bob", "peanut butter")
        .is(&["bob solves it: PEANUT BUTTER for $1,000! Totals: ann $0, bob $1,000, cat $0."]);
}

#[test]
fn only_solving_works() {
    let mut channel = Channel::playing(&[TOSS_UP]);
    for (who, command) in [("ann", "!spin"), ("bob", "!buy e"), ("cat", "!pass")] {
        channel.says(who, command).shows("in a toss-up you can only !solve");
    }
}

#[test]
fn other_buzzes_cost_nothing_while_one_player_answers() {
    let mut channel = Channel::playing(&[TOSS_UP]);
    channel.says("bob", "!solve");
    channel.says("ann", "!solve").shows("somebody else buzzed first");
    channel.says("cat", "!solve peanut butter").lacks("solves it");
    channel.says("bob", "no idea");
    channel.solves("cat").shows("cat solves it");
}

#[test]
fn an_answer_sent_before_the_call_is_delivered_is_judged_first() {
    let mut channel = Channel::playing(&[TOSS_UP]);
    channel.queue = Some(Vec::new());
    channel.says("bob", "!solve");
    channel.says("cat", "!solve walnut cutter").shows("cat is locked out");
    channel.solves("ann").shows("ann solves it");
}

#[test]
fn a_wrong_early_answer_leaves_the_call_standing() {
    let mut channel = Channel::playing(&[TOSS_UP]);
    channel.queue = Some(Vec::new());
    channel.says("bob", "!solve");
    channel.says("cat", "!solve walnut cutter");
    channel.deliver();
    channel.says("bob", "peanut butter").shows("bob solves it");
}

#[test]
fn a_wrong_or_late_answer_locks_out_and_is_no_strike() {
    let mut channel = Channel::playing(&[TOSS_UP, TOSS_UP]);
    channel
        .says("ann", "!solve p.*")
        .is(&["Sorry ann, that's not it. ann is locked out of this one."]);
    assert_eq!(hidden_cells(&channel.wait(5)), 11);
    channel.solves("ann").shows("locked out of this toss-up, because your answer was wrong");

    channel.says("bob", "!solve");
    channel.wait(20).is(&["Time's up, bob. bob is locked out of this one."]);
    channel.solves("bob").shows("because you ran out of time");

    channel.says("cat", "!solve jam").shows("Nobody wins this one. It was PEANUT BUTTER.");
    channel.wait(3);
    channel.solves("ann").shows("ann solves it");
}

#[test]
fn an_answer_that_comes_after_its_puzzle_does_not_count_against_the_next() {
    let mut channel = Channel::playing(&[TOSS_UP, TOSS_UP]);
    channel.solves("ann");
    channel.says("bob", "!solve too slow").is(&["bob, one moment."]);
    channel.wait(3);
    channel.solves("bob").shows("bob solves it");
}
