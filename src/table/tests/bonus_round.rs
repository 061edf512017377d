use super::channel::wedge::*;
use super::channel::*;

/// Ann goes to the bonus round with $1,000, the token of `wedge`, and the `nth` envelope.
fn final_with(wedge: usize, nth: usize) -> (Channel, Said) {
    let puzzles = [puzzle("PEANUT BUTTER"), puzzle("HOCKEY GAMES")];
    let mut channel = Channel::new(format_of(&[ROUND_1, BONUS])).dealing(puzzles).started();
    channel.calls("ann", wedge, "p");
    channel.solves("ann");
    channel.rng().rig(24, nth);
    let said = channel.wait(3);
    (channel, said)
}

fn final_round() -> Channel {
    final_with(CASH_300, 0).0
}

#[test]
fn the_leader_plays_with_rstlne_shown_and_the_others_lose_voice() {
    let (mut channel, said) = final_with(CASH_300, 0);
    said.is(&[
        "[THING]  _ _ _ _ E _ / _ _ _ E S",
        "Bonus round! ann: pick 3 consonants and a vowel (30s)",
    ]);
    assert_eq!(channel.voiced(), ["ann"]);
    channel.says("bob", "c d m a").is_nothing();
    channel.says("ann", "a,hgm").is(&[
        "[THING]  H _ _ _ E _ / G A M E S",
        "Here come A, H, G and M. ann: your answer? Guess as often as you like (20s)",
    ]);
    channel.wait(10);
    channel.says("ann", "hokey games").is(&["Sorry ann, that's not it."]);
    channel
        .says("ann", "hockey games")
        .shows("HOCKEY GAMES. The envelope holds $25,000!")
        .shows("ann wins $26,000");
}

#[test]
fn a_line_of_picks_is_taken_whole_or_not_at_all() {
    let mut channel = final_round();
    channel.says("ann", "c h").is(&["ann: pick a consonant and a vowel"]);
    channel.says("ann", "give me 1 second").shows("type letters only");
    channel.says("ann", "k e").shows("you have E already");
    channel.says("ann", "o c").shows("you have C already");
    channel.says("ann", "k g").shows("only one consonant");
    channel.says("ann", "k o a").shows("only one vowel");
    channel.solves("ann").shows("pick your letters first");
    channel.says("ann", "o");
    channel.says("ann", "y").shows("Here come C, H, O and Y.");
}

#[test]
fn defaults_complete_the_picks_after_30_seconds_in_all() {
    let mut channel = final_round();
    channel.wait(20);
    channel.says("ann", "d");
    channel.wait(9).is_nothing();
    channel.wait(1).shows("Here come D, C, M and A.");
}

#[test]
fn guesses_do_not_stop_the_clock_and_a_lost_envelope_is_opened() {
    let (mut channel, _) = final_with(CASH_300, 20);
    channel.says("ann", "cdma");
    for _ in 0..19 {
        channel.wait(1);
        channel.says("ann", "no idea").lacks("Game over");
    }
    channel.wait(1).shows("It was HOCKEY GAMES. The envelope held a new car ($30,000).");
    assert_eq!(channel.result()[0], ("ann", 1000, true));
}

#[test]
fn a_torrent_of_guesses_still_lets_the_right_one_win() {
    let mut channel = final_round();
    channel.says("ann", "cdma");
    let replies: usize = (0..100).map(|_| channel.says("ann", "no idea").0.len()).sum();
    assert_eq!(replies, 12);
    channel.says("ann", "hockey games").shows("ann solves it");
}

#[test]
fn the_wild_card_picks_one_more_consonant() {
    let (mut channel, said) = final_with(WILD_CARD, 0);
    said.shows("pick 4 consonants and a vowel");
    channel.wait(30).shows("Here come C, D, M, P and A.");
}

#[test]
fn the_million_wedge_changes_only_the_best_envelope() {
    for (wedge, nth, held) in
        [(MILLION, 23, "$1,000,000"), (CASH_300, 23, "$100,000"), (MILLION, 19, "$50,000")]
    {
        final_with(wedge, nth).0.wait(50).shows(&format!("The envelope held {held}."));
    }
}

#[test]
fn if_the_finalist_goes_the_best_remaining_total_wins() {
    let mut channel = Channel::playing(&[ROUND_1, ROUND_1, BONUS]);
    channel.calls("ann", CASH_900, "t");
    channel.wins("ann");
    channel.wins("bob").shows("Bonus round! ann");
    channel.says("ann", "!resign").shows("Game over: bob wins $1,000.");
    assert_eq!(channel.result(), [("ann", 0, false), ("bob", 1000, true), ("cat", 0, false)]);
}

#[test]
fn with_every_total_at_nothing_there_is_no_bonus_round() {
    let mut channel = Channel::playing(&[TOSS_UP, BONUS]);
    channel.wait(60).shows("Game over: nobody wins.").lacks("Bonus");
}

#[test]
fn the_envelope_is_opened_however_the_round_ends() {
    for (who, ending) in [("op", "!skip"), ("op", "!stop"), ("ann", "!resign")] {
        let mut channel = Channel::playing(&[TOSS_UP, BONUS]);
        channel.wins("ann");
        channel.says(who, ending).shows("PEANUT BUTTER").shows("The envelope held");
    }
}

#[test]
fn the_24_envelopes_are_the_documented_mix() {
    let opened: Vec<Said> = (0..24).map(|nth| final_with(CASH_300, nth).0.wait(50)).collect();
    for (count, prize) in [
        (6, "$25,000"),
        (5, "$30,000"),
        (3, "$35,000"),
        (2, "$40,000"),
        (2, "$45,000"),
        (2, "$50,000"),
        (3, "a new car ($30,000)"),
        (1, "$100,000"),
    ] {
        let held = opened.iter().filter(|said| said.has(&format!("envelope held {prize}.")));
        assert_eq!(held.count(), count, "{prize}");
    }
}
