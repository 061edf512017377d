use super::channel::*;
use crate::game::{Format, Money};
use crate::table::{Input, RecordKind};

#[test]
fn classic_runs_in_order_and_the_start_moves_on() {
    let mut format = Format::built_in("classic");
    format.prizes.iter_mut().for_each(|prize| prize.value = Money::ZERO);
    let mut channel = Channel::new(format);
    channel.start().shows("Toss-up for $1,000");
    channel.wins("cat").shows("Toss-up for $2,000");
    channel.wins("bob").shows("Round 1, top value $2,500.").shows("bob: !spin");
    channel.wins("bob").shows("Round 2, top value $3,500. The Jackpot").shows("cat: !spin");
    channel.wins("cat").shows("Round 3, top value $3,500.").shows("ann: !spin");
    channel.wins("ann").shows("Toss-up for $3,000");
    channel.wins("cat").shows("Round 4, top value $5,000. cat: !spin");
    channel.wins("cat").shows("Round 5, top value $5,000. ann: !spin");
    channel.wins("ann").shows("Round 6").shows("There's the bell!").shows("bob: call a letter");
    channel.says("bob", "e");
    channel.wins("bob").shows("Bonus round! cat: pick");
    channel.wait(50).shows("Game over: cat wins $6,000. !newgame to play again");
    assert_eq!(channel.result(), [("ann", 2000, false), ("bob", 4000, false), ("cat", 6000, true)]);
    assert!(channel.is_at_rest());
    assert_eq!(channel.shown.len(), 10);
}

#[test]
fn unsolved_toss_ups_leave_the_start_to_seat_1_and_then_to_round_1s_starter() {
    let mut channel = Channel::classic().started();
    channel.wins("cat");
    channel.wait(63).shows("Round 1").shows("ann: !spin");

    let mut channel = Channel::classic();
    channel.says("ann", "!newgame");
    channel.says("bob", "!join");
    channel.says("bob", "!start alone");
    for who in ["ann", "bob", "bob", "ann", "bob"] {
        channel.wins(who);
    }
    channel.wait(63).shows("Round 4, top value $5,000. bob: !spin");
}

#[test]
fn the_classic_wheels_are_as_documented() {
    let mut channel = Channel::playing(&[ROUND_1, JACKPOT, MYSTERY, FINAL_SPIN]);
    for wheel in [
        "2,500|600|300|WILD|450|PRIZE|800|LOSE A TURN|300|400|600|BANKRUPT|900|FREE SPIN|500|900|GIFT|400|550|MILLION|500|300|500|600",
        "3,500|BANKRUPT|300|WILD|450|PRIZE|800|LOSE A TURN|300|400|600|BANKRUPT|900|FREE SPIN|500|900|GIFT|400|550|MILLION|500|JACKPOT|500|600",
        "3,500|BANKRUPT|300|WILD|450|PRIZE|800|LOSE A TURN|MYSTERY|400|600|BANKRUPT|900|300|500|900|GIFT|400|550|MILLION|MYSTERY|300|500|600",
        "5,000|600|300|700|450|350|800|LOSE A TURN|300|400|600|BANKRUPT|900|300|500|900|300|400|550|800|500|300|500|600",
    ] {
        channel.says("dan", "!wheel").is(&[&wheel.replace('|', " | ")]);
        channel.says("op", "!skip");
        channel.wait(3);
    }
}

#[test]
fn a_seat_and_its_winnings_follow_a_player_through_new_names() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.send(Input::Seen(person("ann/Guest1234"))).is_nothing();
    channel.solves("stranger/ann").shows("you are not in this game");
    channel.says("bob/robert", "!spin").is(&["robert, it's Guest1234's turn."]);
    channel.solves("ann/Guest1234").shows("Guest1234 wins $1,000");
    assert_eq!(channel.result(), [("ann", 1000, true), ("bob", 0, false), ("cat", 0, false)]);
}

#[test]
fn logging_in_during_a_game_moves_it_to_the_account() {
    let mut channel = Channel::playing(&[ROUND_1]);
    for who in ["ann", "bob"] {
        let mut logged_in = person(who);
        logged_in.record = person("account").record;
        logged_in.record.as_mut().unwrap().kind = RecordKind::Verified;
        channel.send(Input::Seen(logged_in));
    }
    channel.says("ann", "!pass");
    channel.solves("bob");
    // The store keeps the better of the two.
    assert_eq!(
        channel.result(),
        [("account", 0, false), ("account", 1000, true), ("cat", 0, false)]
    );
}
