use std::time::Duration;

use super::channel::wedge::*;
use super::channel::*;
use crate::game::Ask;
use crate::table::{Floor, Input, Receipt, Speech};

#[test]
fn a_turn_has_two_minutes_with_one_warning() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.wait(99).is_nothing();
    channel.says("ann", "!letters");
    channel.says("ann", "hmm, tricky");
    channel.says("ann", "!buy e");
    channel.wait(1).is(&["20s left before a strike, ann!"]);
    channel.wait(19).is_nothing();
    channel.wait(1).shows("Time's up: strike 1 of 2 for ann.").shows("bob: !spin");
}

#[test]
fn each_later_step_has_one_minute() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.wait(90);
    channel.spins("ann", CASH_300);
    channel.wait(59).lacks("strike 1");
    channel.says("ann", "t");
    channel.wait(59).lacks("strike 1");
    channel.wait(1).shows("strike 1");
}

#[test]
fn a_second_strike_in_the_game_disqualifies() {
    let mut channel = Channel::playing(&[ROUND_1, ROUND_1, ROUND_1]);
    channel.calls("ann", CASH_900, "t");
    channel.wins("ann");
    channel.says("bob", "!pass");
    channel.says("cat", "!pass");
    channel.wait(120).shows("strike 1 of 2 for ann");
    channel.wins("bob");
    channel.says("cat", "!pass");
    channel.wait(120).shows("ann is disqualified");
    assert_eq!(channel.voiced(), ["bob", "cat"]);
    channel.send(Input::Seen(person("ann")));
    assert_eq!(channel.voiced(), ["bob", "cat"]);

    channel.says("bob", "!pass");
    channel.says("cat", "!pass").shows("bob: !spin");
    channel.says("ann", "!spin").shows("you are not in this game");
    channel.solves("bob").shows("bob wins $2,000");
    assert_eq!(channel.result(), [("ann", 0, false), ("bob", 2000, true), ("cat", 0, false)]);
}

#[test]
fn one_remaining_player_plays_on() {
    let mut channel = Channel::playing(&[ROUND_1, BONUS]);
    channel.says("ann", "!resign").shows("ann resigns.").shows("bob: !spin");
    channel.says("cat", "!resign").is(&["cat resigns."]);
    channel.says("bob", "!pass").shows("bob: !spin");
    channel.wins("bob").shows("Bonus round! bob");
}

#[test]
fn a_player_who_leaves_keeps_the_seat_and_the_clock_runs() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.send(Input::Left(identity("ann"))).is(&["ann has left the channel."]);
    channel.wait(30).shows("strike 1 of 2 for ann");
    channel.says("bob", "!pass");
    channel.says("cat", "!pass");
    channel.solves("ann").shows("ann solves it");
}

#[test]
fn a_game_that_everyone_walks_away_from_ends_and_pays_nothing() {
    for format in ["classic", "quick"] {
        let mut channel = Channel::new(crate::game::Format::built_in(format)).started();
        channel.wait(1000).shows("PEANUT BUTTER. Game over: it is abandoned");
        assert_eq!((&channel.floor, channel.table.deadline()), (&Floor::default(), None));
        assert!(channel.results.is_empty() && channel.is_at_rest());
    }
}

#[test]
fn a_clock_starts_when_its_prompt_is_delivered() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.queue = Some(Vec::new());
    channel.says("ann", "!solve");
    channel.send(Input::Delivered(Receipt(1)));
    channel.wait(500).is_nothing();
    channel.deliver();
    channel.wait(19).is_nothing();
    channel.wait(1).shows("Time's up, ann.");
}

#[test]
fn the_receipt_of_an_answered_prompt_starts_no_clock() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.queue = Some(Vec::new());
    channel.spins("ann", CASH_300);
    let answered = channel.queue.as_ref().unwrap()[0].clone();
    channel.says("ann", "t").shows("Three T's");
    channel.send(answered);
    channel.send(crate::table::HostInput::Tick).is_nothing();
    channel.wait(3000).is_nothing();
    assert_eq!(channel.probes, 0);
}

#[test]
fn a_fast_player_loses_no_move_while_speeches_are_held_back() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.queue = Some(Vec::new());
    for letter in ["p", "n", "t", "b", "r"] {
        channel.calls("ann", CASH_300, letter);
    }
    assert_eq!(channel.queue.as_ref().unwrap().len(), Speech::MAX_UNDELIVERED);
    channel.deliver().shows("P _ _ N _ T / B _ T T _ R").shows("you have $2,100");
}

#[test]
fn watchers_see_a_letter_only_once_it_is_delivered() {
    let mut channel = Channel::playing(&[ROUND_1]);
    let called =
        |channel: &Channel| channel.scene.clone().unwrap().view.clone().unwrap().called.len();
    channel.spins("ann", CASH_300);
    channel.queue = Some(Vec::new());
    channel.says("ann", "t");
    assert_eq!(called(&channel), 0);
    channel.deliver();
    assert_eq!(called(&channel), 1);
    let countdown = channel.scene.as_ref().unwrap().countdown.unwrap();
    assert_eq!(countdown.ends, channel.now + Duration::from_secs(60));
}

#[test]
fn timer_scale_multiplies_every_timer() {
    let mut channel = Channel::new(format_of(&[ROUND_1])).with(|s| s.timer_scale = 0.5).started();
    channel.wait(49).is_nothing();
    channel.wait(1).shows("10s left");
    channel.says("ann", "!solve").shows("(10s)");
    channel.wait(10).shows("Time's up");
}

#[test]
fn a_spin_time_delays_the_result_and_takes_nothing_from_the_player() {
    let mut channel = Channel::playing(&[ROUND_1]).with(|settings| {
        settings.spin_time = Duration::from_secs(3);
        settings.spin_variation = Duration::from_secs(1);
    });
    let mut lengths = Vec::new();
    for letter in ["p", "n", "t", "b"] {
        let spun = channel.now;
        channel.spins("ann", CASH_450).is_nothing();
        let scene = channel.scene.clone().unwrap();
        assert_eq!(scene.view.as_ref().unwrap().prompt.as_ref().unwrap().ask, Ask::Spinning);
        channel.says("ann", letter).is(&["ann, one moment."]);
        channel.wait_for_deadline().shows(">$450<");
        assert_eq!(scene.countdown.unwrap().ends, channel.now);
        lengths.push((channel.now - spun).as_millis());
        channel.wait(59).lacks("Time's up");
        channel.says("ann", letter);
    }
    assert!(lengths.iter().all(|length| (2000..=4000).contains(length)), "{lengths:?}");
    assert_ne!(lengths[0], lengths[1]);
}

#[test]
fn notimer_from_everyone_gives_fifteen_minutes_a_step() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.says("ann", "!notimer").shows("It needs !notimer from bob and cat too.");
    channel.says("ann", "!notimer").shows("already counted");
    channel.says("dan", "!notimer").shows("not in this game");
    channel.says("bob", "!notimer");
    channel.says("cat", "!notimer").shows("you have 15 minutes for each step");
    channel.wait(899).lacks("strike 1");
    channel.wait(1).shows("strike 1");
    channel.says("bob", "!solve").shows("(20s)");
}
