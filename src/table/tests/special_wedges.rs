use super::channel::wedge::{self, *};
use super::channel::{JACKPOT, MYSTERY, *};
use crate::game::{Money, Prize};

fn with_one_prize(rounds: &[&str]) -> Channel {
    let mut format = format_of(rounds);
    format.prizes = vec![Prize { name: Some("a boat".into()), value: Money(5000) }];
    Channel::new(format)
}

#[test]
fn a_token_takes_a_right_consonant_pays_no_cash_and_stays_off_later_wheels() {
    let mut channel = Channel::playing(&[ROUND_1, JACKPOT]);
    channel.calls("ann", WILD_CARD, "z").lacks("picks up");
    channel
        .calls("bob", WILD_CARD, "t")
        .shows("Three T's. bob picks up the Wild Card. bob: !spin or");
    channel.spins("bob", WILD_CARD).shows(">$700<");
    channel.says("bob", "p");
    channel.wins("bob");
    channel.says("bob", "!wheel").lacks("WILD").shows("300 | 700 | 450 | PRIZE");
}

#[test]
fn prizes_count_towards_a_total_but_buy_no_vowels() {
    let mut channel = with_one_prize(&[ROUND_1]).started();
    channel.calls("ann", PRIZE, "t").shows("ann picks up a boat ($5,000).");
    channel
        .calls("ann", GIFT_TAG, "p")
        .shows("a $1,000 gift tag. ann: you have $6,000 this round. !spin or");
    channel.says("ann", "!buy e").shows("you don't have it");
    channel.solves("ann").shows("ann wins $6,000");
}

#[test]
fn a_free_spin_is_offered_after_each_kind_of_lost_turn() {
    let losses: [fn(&mut Channel) -> Said; 5] = [
        |channel| channel.says("ann", "!solve jam"),
        |channel| channel.calls("ann", CASH_300, "z"),
        |channel| channel.says("ann", "!buy o"),
        |channel| channel.spins("ann", BANKRUPT),
        |channel| channel.spins("ann", LOSE_A_TURN),
    ];
    for lose in losses {
        let mut channel = Channel::playing(&[ROUND_1]);
        channel.calls("ann", CASH_300, "p");
        channel.calls("ann", FREE_SPIN, "t");
        lose(&mut channel).shows("Use your Free Spin? ann: y/n (15s)");
        channel.says("ann", "Yes").shows("ann uses the Free Spin. ann:");
        channel.says("ann", "!solve jam").lacks("Free Spin").shows("bob:");
    }
}

#[test]
fn a_free_spin_is_kept_by_default_and_does_not_undo_a_bankrupt() {
    let mut channel = Channel::playing(&[ROUND_1, ROUND_1]);
    channel.calls("ann", FREE_SPIN, "t");
    channel.spins("ann", LOSE_A_TURN);
    channel.wait(14).is_nothing();
    channel.wait(1).shows("bob: !spin").lacks("strike");
    channel.wins("bob");
    channel.says("bob", "!pass");
    channel.says("cat", "!pass");
    channel.calls("ann", CASH_900, "t");
    channel.spins("ann", BANKRUPT);
    channel.says("ann", "y").is(&["ann uses the Free Spin. ann: !spin or !solve"]);
}

#[test]
fn a_free_spin_saves_no_strike_no_pass_and_no_final_spin_turn() {
    let mut channel = Channel::playing(&[ROUND_1, FINAL_SPIN]);
    channel.calls("ann", FREE_SPIN, "t");
    channel.wait(60).shows("strike 1").lacks("Free Spin");
    channel.says("bob", "!pass");
    channel.says("cat", "!pass");
    channel.says("ann", "!pass").lacks("Free Spin");
    channel.wins("bob");
    channel.says("bob", "x");
    channel.says("cat", "q");
    channel.says("ann", "z").lacks("Free Spin").shows("bob: call a letter");
}

#[test]
fn the_wild_card_buys_another_consonant_at_the_last_cash_value() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.says("ann", "!wildcard t").shows("you have no Wild Card");
    channel.calls("ann", WILD_CARD, "n");
    channel.says("ann", "!wildcard t").shows("follows a right consonant on a cash wedge");
    channel.calls("ann", CASH_900, "p").shows("!spin, !wildcard, !buy or !solve");
    channel.says("ann", "!buy e");
    channel.says("ann", "!wildcard a").shows("A is a vowel");
    channel.says("ann", "!wildcard").shows("ann: a consonant for $900?");
    channel.says("ann", "t").shows("Three T's, +$2,700").lacks("!wildcard");
}

#[test]
fn the_wild_card_carries_between_rounds_and_a_miss_with_it_ends_the_turn() {
    let mut channel = Channel::playing(&[ROUND_1, ROUND_1]);
    channel.calls("ann", WILD_CARD, "n");
    channel.calls("ann", CASH_300, "z").lacks("Use your Wild Card");
    channel.wins("bob");
    channel.says("bob", "!pass");
    channel.says("cat", "!pass").lacks("!wildcard");
    channel.calls("ann", CASH_300, "p");
    channel.says("ann", "!wildcard z").shows("plays the Wild Card. No Z.").shows("bob:");
}

#[test]
fn an_option_offers_the_wild_card_after_a_miss() {
    let mut format = format_of(&[ROUND_1]);
    format.rules.wild_card_after_miss = true;
    let mut channel = Channel::new(format).started();
    channel.calls("ann", WILD_CARD, "n");
    channel.calls("ann", CASH_900, "z").shows("another consonant at $900? ann: y/n");
    channel.says("ann", "y");
    channel.says("ann", "p").shows("One P, +$900");
}

#[test]
fn the_jackpot_grows_with_each_spin_and_goes_to_a_solve_straight_after_it() {
    let mut channel = Channel::new(format_of(&[JACKPOT]));
    channel.start().shows("The Jackpot starts at $5,000.");
    channel.calls("ann", CASH_900, "z");
    channel.spins("bob", LOSE_A_TURN);
    channel
        .calls("cat", wedge::JACKPOT, "t")
        .shows("+$1,500. Solve right now for the $6,400 Jackpot!");
    channel.says("cat", "!solve");
    channel.says("cat", "peanut butter").shows("for $7,900! That includes the $6,400 Jackpot!");
}

#[test]
fn any_other_move_lets_the_jackpot_go() {
    let mut channel = Channel::playing(&[JACKPOT]);
    channel.calls("ann", wedge::JACKPOT, "t");
    channel.says("ann", "!buy e");
    channel.solves("ann").shows("for $1,250!").lacks("Jackpot");
}

#[test]
fn an_unflipped_mystery_wedge_pays_1000_a_letter_and_stays() {
    let mut channel = Channel::playing(&[MYSTERY]);
    channel.calls("ann", wedge::MYSTERY, "t").shows("Give up $3,000 to flip it").shows("y/n (15s)");
    channel.wait(14).is_nothing();
    channel.wait(1).shows("ann: you have $3,000 this round.");
    channel.calls("ann", wedge::MYSTERY, "p");
    channel.says("ann", "n").shows("ann: you have $4,000 this round.");
}

#[test]
fn a_flipped_mystery_wedge_is_a_prize_or_bankrupt_and_the_other_turns_plain() {
    for (roll, result) in [
        (49, "a $10,000 prize! ann: you have $10,300 this round."),
        (50, "ann is Bankrupt! This round: ann $0"),
    ] {
        let mut channel = Channel::playing(&[MYSTERY]);
        channel.calls("ann", CASH_300, "p");
        channel.calls("ann", wedge::MYSTERY, "t");
        channel.rng().rig(100, roll);
        channel.says("ann", "y").shows(result);
        let next = channel.asked();
        channel.calls(next, OTHER_MYSTERY, "n").shows("One N, +$1,000.").lacks("flip");
        channel.spins(next, wedge::MYSTERY).shows(">$300<");
    }
}

#[test]
fn the_million_is_one_peg_between_two_of_bankrupt() {
    let mut channel = Channel::playing(&[ROUND_1]);
    for (who, peg, landing) in
        [("ann", 57, ">BANKRUPT<"), ("bob", 59, ">BANKRUPT<"), ("cat", 58, ">MILLION<")]
    {
        channel.rng().rig(72, peg);
        channel.says(who, "!spin").shows(landing);
    }
    channel.says("cat", "t").shows("picks up the Million wedge");
    channel.rng().rig(72, 57);
    channel.says("cat", "!spin").shows(">$800<");
}

#[test]
fn the_million_is_kept_only_by_solving_and_lost_to_a_later_bankrupt() {
    let mut channel = Channel::playing(&[ROUND_1, ROUND_1]);
    channel.calls("ann", MILLION, "t");
    channel.says("ann", "!pass");
    channel.wins("bob");
    channel.says("ann", "!scores").lacks("Million");

    let mut channel = Channel::playing(&[ROUND_1, ROUND_1, ROUND_1]);
    channel.calls("ann", MILLION, "t");
    channel.wins("ann");
    channel.wins("bob");
    channel.says("cat", "!pass");
    channel.says("ann", "!scores").shows("ann $1,000 (Million)");
    channel.spins("ann", BANKRUPT);
    channel.says("ann", "!scores").lacks("Million");
}

#[test]
fn one_of_the_marked_rounds_is_the_prize_puzzle() {
    let marked = "{ kind = 'main', wheel = 'last', prize_puzzle = true }";
    let mut chosen = Vec::new();
    for seed in 0..12 {
        let mut channel = with_one_prize(&[marked, marked, marked, ROUND_1]);
        channel.seed = seed;
        let mut opening = channel.start();
        for (round, who) in PLAYERS.into_iter().enumerate() {
            let is_prize_puzzle = opening.has("It's the Prize Puzzle!");
            let won =
                if is_prize_puzzle { "for $6,000! That includes a boat" } else { "for $1,000!" };
            channel.solves(who).shows(won);
            chosen.extend(is_prize_puzzle.then_some(round));
            opening = channel.wait(3);
        }
    }
    assert_eq!(chosen.len(), 12);
    assert!((0..3).all(|round| chosen.contains(&round)), "{chosen:?}");
}
