use super::channel::wedge::*;
use super::channel::*;
use crate::game::Alphabet;

fn round_with(text: &str) -> Channel {
    Channel::new(format_of(&[ROUND_1, ROUND_1])).dealing([puzzle(text)]).started()
}

#[test]
fn a_spin_gets_one_line_and_a_letter_at_most_two() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel
        .spins("ann", CASH_450)
        .is(&["300 | WILD | >$450< | PRIZE | 800   ann: a consonant for $450?"]);
    channel.says("ann", "t").is(&[
        "[THING]  _ _ _ _ _ T / _ _ T T _ _",
        "Three T's, +$1,350. ann: you have $1,350 this round. !spin, !buy or !solve",
    ]);
    channel
        .says("ann", "!buy o")
        .is(&["No O. This round: ann $1,100, bob $0, cat $0. bob: !spin or !solve"]);
}

#[test]
fn a_miss_or_a_letter_called_before_ends_the_turn() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.calls("ann", CASH_300, "z").shows("No Z.").shows("bob: !spin");
    channel.calls("bob", CASH_300, "t");
    channel
        .calls("bob", CASH_300, "T")
        .shows("T was called already. This round: ann $0, bob $900, cat $0. cat:");
}

#[test]
fn only_one_consonant_on_its_own_answers_a_spin() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.spins("ann", CASH_300);
    channel.says("ann", "e").is(&["ann, E is a vowel. It has to be a consonant."]);
    channel.says("ann", "t please").shows("type one consonant");
    channel.says("bob", "t").is_nothing();
    channel.says("ann", "!buy e").shows("type one consonant");
    channel.says("ann", "y").shows("No Y.");
}

#[test]
fn a_vowel_needs_and_costs_250_of_this_rounds_cash() {
    let mut channel = Channel::playing(&[TOSS_UP, ROUND_1]);
    channel.wins("ann");
    channel.says("ann", "!buy e").shows("a vowel takes $250 of this round's cash");
    channel.calls("ann", CASH_300, "t");
    channel.says("ann", "!buy t").shows("T is a consonant");
    channel.says("ann", "!buy some").shows("give one letter");
    channel.says("ann", "!buy").is(&["ann: which vowel?"]);
    channel.says("ann", "e").shows("Two E's. ann: you have $650 this round.");
    channel.says("ann", "!buy");
    channel
        .says("ann", "!buy e")
        .shows("E was called already. This round: ann $400, bob $0, cat $0. bob:");
}

#[test]
fn only_the_solver_banks_and_at_least_the_minimum() {
    let mut channel = Channel::playing(&[ROUND_1, ROUND_1, ROUND_1]);
    channel.calls("ann", CASH_900, "t");
    channel.says("ann", "!pass").shows("ann passes.").lacks("strike");
    channel.calls("bob", CASH_300, "p");
    channel.solves("bob").shows("Totals: ann $0, bob $1,000, cat $0.");
    channel.wait(3);
    channel.calls("bob", CASH_900, "t").shows("you have $2,700");
    channel.solves("bob").shows("Totals: ann $0, bob $3,700, cat $0.");
}

#[test]
fn a_wrong_or_late_solve_ends_the_turn_with_no_strike() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.says("ann", "!solve peanut buter").shows("that's not it").shows("bob: !spin");
    channel.says("bob", "!solve").is(&["bob: your answer? (20s)"]);
    channel.wait(19).is_nothing();
    channel.wait(1).shows("Time's up, bob.").shows("cat: !spin").lacks("strike");
}

#[test]
fn a_command_is_never_taken_as_an_answer() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.says("ann", "!solve");
    channel.says("ann", "!puzzle").shows("[THING]");
    channel.says("ann", "!weather").is(&["ann, just type your answer."]);
    channel.says("ann", "!spin").is(&["ann, just type your answer."]);
    channel.says("ann", "!solve peanut butter").shows("ann solves it");
}

#[test]
fn a_solve_is_compared_as_text() {
    let mut channel = round_with("CAFÉ & CHEF'S NO. 5");
    channel.says("ann", "!puzzle").is(&["[THING]  _ _ _ _ / & / _ _ _ _ ' _ / _ _ . / 5"]);
    channel.says("ann", "!solve c.*").shows("not it");
    channel.says("bob", "!solve cafe and  Chef’s no 5").shows("bob solves it");
    round_with("AND").says("ann", "!solve &").lacks("solves it");
}

#[test]
fn calling_a_letter_shows_its_accented_forms_unless_they_are_letters_too() {
    let mut format = format_of(&[ROUND_1]);
    format.alphabet =
        Alphabet { letters: "ABCDEFGHIJKLMNÑOPQRSTUVWXYZ".into(), ..format.alphabet };
    let mut channel = Channel::new(format).dealing([puzzle("niño café")]).started();
    channel.calls("ann", CASH_900, "n").shows("N _ _ _ / _ _ _ _");
    channel.calls("ann", CASH_900, "ñ").shows("N _ Ñ _ / _ _ _ _");
    channel.says("ann", "!buy e").shows("N _ Ñ _ / _ _ _ É");
}

#[test]
fn bankrupt_takes_the_round_but_not_the_bank() {
    let mut channel = Channel::playing(&[TOSS_UP, ROUND_1]);
    channel.wins("ann");
    channel.calls("ann", CASH_900, "t");
    channel.calls("ann", GIFT_TAG, "p");
    channel.calls("ann", WILD_CARD, "n");
    channel.calls("ann", MILLION, "b");
    channel.says("ann", "!rscores").shows("ann $3,700 (Wild Card, Million), bob $0");
    channel
        .spins("ann", BANKRUPT)
        .shows("ann is Bankrupt! This round: ann $0, bob $0, cat $0. bob:");
    channel.says("ann", "!scores").is(&["Totals: ann $1,000, bob $0, cat $0."]);
}

#[test]
fn lose_a_turn_only_ends_the_turn() {
    let mut channel = Channel::playing(&[ROUND_1]);
    channel.calls("ann", CASH_900, "t");
    channel
        .spins("ann", LOSE_A_TURN)
        .shows("ann loses a turn. This round: ann $2,700, bob $0, cat $0. bob:");
}

#[test]
fn buying_stops_with_the_last_vowel() {
    let mut channel = round_with("TENT PEG");
    channel.calls("ann", CASH_900, "t");
    channel
        .says("ann", "!buy e")
        .shows("No more vowels. ann: you have $1,550 this round. !spin or !solve");
    channel.says("ann", "!buy a").shows("there are no more vowels");
}

#[test]
fn spinning_stops_with_the_last_consonant_and_a_deadlock_gets_a_free_vowel() {
    let mut channel = round_with("TOTE");
    channel
        .calls("ann", CASH_300, "t")
        .shows("Only vowels are left. ann: you have $600 this round. !buy or !solve");
    channel.says("ann", "!spin").shows("there are no more consonants");
    channel.says("ann", "!buy a").lacks("on the house");
    channel.says("bob", "!pass").lacks("on the house");
    let free = channel.says("cat", "!solve tutu");
    free.shows("is on the house").shows("ann:");
    assert_eq!(free.0[0].matches('_').count(), 1);
}

#[test]
fn nine_turns_without_a_new_letter_are_a_stalemate() {
    let mut channel = Channel::playing(&[ROUND_1, ROUND_1]);
    for who in PLAYERS.iter().cycle().take(6) {
        channel.says(who, "!pass");
    }
    channel.calls("ann", CASH_900, "t");
    channel.says("ann", "!pass");
    for who in PLAYERS.iter().cycle().skip(1).take(8) {
        channel.says(who, "!pass").lacks("Stalemate");
    }
    channel.says("ann", "!pass").shows("Stalemate: nobody wins this one. It was PEANUT BUTTER.");
    channel.wait(3).shows("Round 2");
    for who in PLAYERS.iter().cycle().skip(1).take(8) {
        channel.says(who, "!pass").lacks("Stalemate");
    }
    channel.says("ann", "!pass").shows("Stalemate").shows("Game over: nobody wins.");
    assert_eq!(channel.result(), [("ann", 0, false), ("bob", 0, false), ("cat", 0, false)]);
}

#[test]
fn a_move_out_of_turn_is_explained_once_for_each_prompt() {
    let mut channel = Channel::playing(&[ROUND_1]);
    let before = channel.saved.clone();
    channel.says("bob", "!spin").is(&["bob, it's ann's turn."]);
    channel.solves("bob").is_nothing();
    channel.says("cat", "!buy e").is(&["cat, it's ann's turn."]);
    assert_eq!(channel.saved, before);
    channel.spins("ann", CASH_300);
    channel.says("bob", "!spin").is(&["bob, it's ann's turn."]);
}

#[test]
fn a_bonus_question_is_one_try_in_twenty_seconds_for_3000() {
    let rounds = format_of(&[ROUND_1; 4]);
    let mut channel = Channel::new(rounds).dealing([question_puzzle()]).started();
    channel.solves("ann").shows("Bonus question for $3,000: Where are we? ann: your answer? (20s)");
    channel.says("bob", "paris").is_nothing();
    channel.says("ann", "paris france").shows("Totals: ann $4,000, bob $0");
    channel.wait(3);
    channel.solves("bob");
    channel.says("bob", "rome").shows("The answer was Paris. Totals: ann $4,000, bob $1,000");
    channel.wait(3);
    channel.solves("cat");
    channel.wait(19).is_nothing();
    channel.wait(1).shows("The answer was Paris.").lacks("strike");
}
