use super::channel::wedge::*;
use super::channel::*;
use crate::game::{Heading, Money, Seconds};

const WHEN_DUE: &str = "{ kind = 'main', wheel = 'last', bell = 'when_due' }";

fn bell_after_30_seconds(rounds: &[&str]) -> Channel {
    let mut format = format_of(rounds);
    format.final_spin.bell_after = Seconds::whole(30);
    Channel::new(format).started()
}

fn value(channel: &Channel) -> Money {
    let view = channel.view().unwrap();
    let Heading::FinalSpin { value: Some(value) } = view.heading else { panic!("{view:?}") };
    assert_eq!(value, view.wheel.landing().cash().unwrap() + Money(1000));
    value
}

#[test]
fn the_bell_rings_after_22_minutes_of_play_and_pauses_do_not_count() {
    let mut channel = Channel::playing(&[WHEN_DUE, WHEN_DUE]);
    for who in PLAYERS {
        channel.says(who, "!notimer");
    }
    channel.wait(800).is_nothing();
    channel.says("op", "!pause");
    channel.wait(3000).is_nothing();
    channel.says("op", "!resume");
    channel.wait(519).is_nothing();
    channel.wait(2).shows("There's the bell!").shows("ann: call a letter");
}

#[test]
fn the_bell_waits_for_its_rounds_and_ends_them() {
    let mut channel = bell_after_30_seconds(&[ROUND_1, WHEN_DUE, WHEN_DUE, FINAL_SPIN, BONUS]);
    channel.wait(60).is_nothing();
    channel.wins("ann").shows("Round 2").shows("There's the bell!");
    channel.says("bob", "t");
    channel.wins("bob").shows("Bonus round!");
}

#[test]
fn the_bell_waits_for_a_pending_letter_or_answer_and_cash_stays() {
    let mut channel = bell_after_30_seconds(&[WHEN_DUE]);
    channel.spins("ann", CASH_900);
    channel.wait(35).is_nothing();
    channel.says("ann", "t").shows("+$2,700. There's the bell!").shows("ann: call a letter");
    let total = Money(2700) + value(&channel);
    channel.says("ann", "p");
    channel.says("ann", "peanut butter");
    assert_eq!(channel.result()[0], ("ann", total.0, true));

    let mut channel = bell_after_30_seconds(&[WHEN_DUE]);
    channel.wait(25);
    channel.says("ann", "!solve");
    channel.wait(10).is_nothing();
    channel.says("ann", "jam").shows("There's the bell!").shows("bob: call a letter");
}

#[test]
fn a_turn_is_one_letter_and_a_hit_gives_one_try() {
    let mut channel = Channel::playing(&[FINAL_SPIN]);
    let each = value(&channel);
    channel.solves("ann").shows("type one letter");
    channel.says("ann", "z").shows("No Z.").shows("bob: call a letter");
    channel.says("bob", "e").shows("Two E's. bob: your answer, or pass? (20s)");
    channel
        .says("bob", "pass")
        .shows("bob passes. This round: ann $0, bob $0, cat $0. cat: call a letter");
    channel.says("cat", "t");
    channel.says("cat", "!letters").shows("Vowels: A I O U");
    channel.wait(20).shows("ann: call a letter").lacks("strike");
    assert_eq!(channel.view().unwrap().seats[2].contestant.cash, each * 3);
    channel.says("ann", "p");
    channel.says("ann", "peanut batter").shows("not it").shows("bob: call a letter");
    channel.wait(119).lacks("strike 1");
    channel.wait(1).shows("strike 1 of 2 for bob").shows("cat: call a letter");
}

#[test]
fn with_the_board_full_a_turn_is_just_the_try_until_a_stalemate() {
    let mut channel = Channel::new(format_of(&[FINAL_SPIN])).dealing([puzzle("MM")]).started();
    channel.says("ann", "m").shows("The board is full.");
    channel.says("ann", "no").shows("bob: your answer");
    channel.wait(9 * 20 - 1).lacks("Stalemate").lacks("strike");
    channel.wait(1).shows("Stalemate");
}
