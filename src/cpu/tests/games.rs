//! Whole games, in which every move must be legal and in time.

use proptest::prelude::*;

use super::*;
use crate::game::{Alphabet, Event, Limit};

const ENGLISH: [&str; 5] = [
    "A BREATH OF FRESH AIR",
    "GRANDMA'S APPLE PIE",
    "ROCK & ROLL",
    "WALKING THE DOG",
    "JIGSAW PUZZLE",
];

/// Plays to the end with a computer of each level, and returns all that happened.
fn play_out(mut game: Game, seed: u64) -> Vec<Event> {
    let mut rng = SeededRng::new(seed);
    let mut events = Vec::new();
    while let Some(prompt) = game.prompt() {
        assert!(events.len() < 20_000, "the game does not end");
        let view = game.view();
        let seats = (0..).map(Seat).zip(LEVELS);
        let decisions = seats.filter_map(|(seat, level)| {
            Some((seat, decide(&view, seat, level, &Lexicon::default(), &mut rng)?))
        });
        let Some((seat, Decision { play, after })) = decisions.min_by_key(|(_, d)| d.after) else {
            assert!(!matches!(prompt.limit, Limit::Strike(_)), "a strike at {prompt:?}");
            events.extend(game.expire());
            continue;
        };
        let (Limit::Short(limit) | Limit::Strike(limit)) = prompt.limit else { panic!() };
        assert!(!after.is_zero() && after < limit, "{after:?} at {prompt:?}");
        if let Move::Answer(guess) = &play {
            assert!(!view.wrong_guesses.contains(guess), "{guess} again");
        }
        events.extend(game.play(seat, play).unwrap());
    }
    events
}

/// How many puzzles were solved in a few games, and how many there were.
fn solved(format: &Format, answers: &[&str]) -> (usize, usize) {
    let games = (0..5).flat_map(|seed| play_out(game(format.clone(), answers, seed), seed));
    let events: Vec<_> = games.collect();
    let solved = events.iter().filter(|event| matches!(event, Event::Solved { .. }));
    let unsolved = events.iter().filter(|event| matches!(event, Event::Unsolved { .. }));
    (solved.clone().count(), solved.chain(unsolved).count())
}

/// Classic's main rounds alone: a toss-up or a bonus round may fairly go unsolved.
fn main_rounds() -> Format {
    let mut format = Format::built_in("classic");
    format.rounds = [&format.rounds[2..5], &format.rounds[6..9]].concat();
    format
}

#[test]
fn everyday_english_is_solved_in_both_formats() {
    for format in ["classic", "quick"] {
        let (solved, begun) = solved(&Format::built_in(format), &ENGLISH);
        assert!(solved * 10 >= begun * 9, "{solved} of {begun} in {format}");
    }
}

#[test]
fn rounds_of_unknown_words_are_finished() {
    let (solved, begun) =
        solved(&main_rounds(), &["ZBIGNEW QUOXLEY", "VRRGH PLONTIFEX", "O'FLURBLE"]);
    assert_eq!(solved, begun);
}

#[test]
fn rounds_in_another_alphabet_are_finished() {
    for (letters, vowels, answer) in [
        ("АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ", "АЕИОУЫЭЮЯ", "ПОЛЕ ЧУДЕС"),
        ("AĄBCĆDEĘFGHIJKLŁMNŃOÓPRSŚTUWYZŹŻ", "AĄEĘIOÓUY", "KOŁO FORTUNY KRĘCI SIĘ"),
    ] {
        let mut format = main_rounds();
        format.alphabet =
            Alphabet { letters: letters.into(), vowels: vowels.into(), ..Alphabet::default() };
        let (solved, begun) = solved(&format, &[answer]);
        assert!(solved * 10 >= begun * 8, "{solved} of {begun}: {answer}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn any_puzzle_is_played_by_the_rules(
        answer in "[A-ZÉ'&?2 -]{0,40}[A-Z]['. ]{0,2}",
        format in prop::sample::select(&["classic", "quick"][..]),
        wild_card_after_miss: bool,
        seed: u64,
    ) {
        let mut format = Format::built_in(format);
        format.rules.wild_card_after_miss = wild_card_after_miss;
        let events = play_out(game(format, &[&answer], seed), seed);
        prop_assert!(matches!(events.last(), Some(Event::Over(_))));
    }
}
