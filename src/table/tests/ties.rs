use super::channel::*;
use crate::game::Ties;

/// Ann and Bob end the main game on $1,000 each.
fn tied(ties: Ties) -> (Channel, Said) {
    let mut format = format_of(&[ROUND_1, ROUND_1, BONUS]);
    format.rules.ties = ties;
    let mut channel = Channel::new(format).started();
    channel.wins("ann");
    let mut said = channel.solves("bob");
    said.0.extend(channel.wait(3).0);
    (channel, said)
}

#[test]
fn a_toss_up_among_the_tied_pays_nothing_and_picks_the_finalist() {
    let (mut channel, said) = tied(Ties::TossUp);
    said.shows("ann and bob are tied! Tiebreak toss-up");
    channel.solves("cat").shows("only the tied players");
    channel.wins("bob").shows("Bonus round! bob: pick");
    channel.wait(50).shows("Game over: bob wins $1,000.");
    assert_eq!(channel.result(), [("ann", 1000, false), ("bob", 1000, true), ("cat", 0, false)]);
}

#[test]
fn a_speed_up_is_one_more_final_spin_among_the_tied() {
    let (mut channel, said) = tied(Ties::SpeedUp);
    said.shows("Final Spin").shows("ann: call a letter");
    channel.says("ann", "z").shows("bob: call a letter");
    channel.says("bob", "q").shows("ann: call a letter");
    channel.says("ann", "t");
    channel.wins("ann").shows("Bonus round! ann: pick");
}

#[test]
fn a_shared_win_has_no_bonus_round() {
    let (channel, said) = tied(Ties::Shared);
    said.shows("ann and bob share the win, with $1,000 each.").lacks("Bonus");
    assert_eq!(channel.result(), [("ann", 1000, true), ("bob", 1000, true), ("cat", 0, false)]);
}

#[test]
fn three_tiebreaks_without_a_winner_share_the_win() {
    let (mut channel, _) = tied(Ties::TossUp);
    for _ in 0..2 {
        channel.wait(63).shows("Nobody wins this one").shows("Tiebreak toss-up");
    }
    channel.wait(60).shows("ann and bob share the win");
}

#[test]
fn a_tie_ends_when_one_of_the_two_leaves() {
    for ties in [Ties::TossUp, Ties::SpeedUp] {
        let (mut channel, _) = tied(ties);
        channel.says("ann", "!resign").shows("PEANUT BUTTER");
        channel.wait(3).shows("Bonus round! bob: pick");
    }
}
