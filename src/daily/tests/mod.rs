//! The rules and the words, as a person types and reads them.

mod simulation;

use super::{DailyPuzzle, Meaning, Occasion, Try, read};
use crate::game::{Alphabet, DailyRules, Money, Puzzle, Wedge};
use crate::table::GameId;
use crate::text::{Look, Theme};

struct Ann {
    attempt: Try,
    theme: Theme,
}

impl Ann {
    /// Every spin stops on this wedge.
    fn on(wedge: Wedge) -> Self {
        let wheel = vec![wedge].try_into().unwrap();
        Self::with(DailyRules { wheel, ..DailyRules::new(Alphabet::default()) })
    }

    fn with(rules: DailyRules) -> Self {
        let puzzle = Puzzle::new("Thing", "PEANUT BUTTER", None).unwrap();
        let day = Occasion::Scored("2026-01-31".parse().unwrap());
        let attempt = Try::new(GameId(1), day, DailyPuzzle { puzzle, seed: 1, rules });
        Self { attempt, theme: Theme::default() }
    }

    fn types(&mut self, text: &str) -> String {
        let (theme, view) = (&self.theme, self.attempt.view("ann"));
        // Every move is made on a try that has been stored.
        self.attempt =
            serde_json::from_str(&serde_json::to_string(&self.attempt).unwrap()).unwrap();
        match read(text, theme, &Alphabet::default(), Some(&view)) {
            Some(Meaning::Move(play)) => match self.attempt.play_unrecorded("ann", play, None) {
                Ok(view) => view.line(theme, Look::Mono).to_string(),
                Err(refusal) => refusal.reason(theme).to_string(),
            },
            Some(Meaning::Mistyped(hint)) => hint.to_string(),
            Some(Meaning::Share) => view.share(theme).unwrap().to_string(),
            other => format!("{other:?}"),
        }
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
    }

    #[track_caller]
    fn reads(&mut self, typed: &str, expected: &str) -> &mut Self {
        let line = self.types(typed);
        assert!(line.contains(expected), "{typed}: {line}");
        self
    }

    fn lives(&self) -> u8 {
        self.attempt.game().lives().left
    }
}

const CASH: Wedge = Wedge::Cash(Money(400));

#[test]
fn a_turn_is_one_line_and_solving_pays_for_what_is_hidden() {
    let mut ann = Ann::on(CASH);
    assert_eq!(
        ann.types("T."),
        ">$400< Three T's, +$1,200. [THING] _ _ _ _ _ T / _ _ T T _ _ \
         ann: a consonant, a free vowel or !solve for $12,700"
    );
    ann.reads("e", "Two E's.").reads("o", "No O. 4 lives left.").reads(
        "solve peanut butter",
        "ann solves it: PEANUT BUTTER for $9,950! \
         That is $7,000 for 7 hidden letters, $2,000 for lives and $950 in cash.",
    );
    assert_eq!(
        ann.types("!share"),
        "wheelbot daily 2026-01-31 · ann ▸●●○★ $9,950, seen with 58% hidden"
    );
    ann.reads("b", "you have had today's try");
}

#[test]
fn the_commands_of_a_seated_game_work_too() {
    Ann::on(CASH)
        .reads("!spin", "ann: a consonant for $400?")
        .reads("e", "type one consonant")
        .reads("p", "One P")
        .reads("spin b", "One B")
        .reads("!buy", "type one vowel")
        .reads("!buy t", "T is a consonant")
        .reads("buy u", "Two U's")
        .reads("pass", "type a consonant, a vowel for $250 or !solve for")
        .reads("peanut butter", "type !solve in front")
        .reads("solve", "ann: your answer?")
        .reads("top hat", "that's not it")
        .reads("solve", "ann: your answer?")
        .reads("peanut butter", "solves it");
}

#[test]
fn only_the_first_vowel_needs_no_cash() {
    Ann::on(CASH).reads("a", "One A.").reads("e", "$250").reads("n", "One N").reads("e", "Two E's");
}

#[test]
fn bankrupt_takes_the_cash_but_no_life_and_no_letter() {
    let mut ann = Ann::on(Wedge::Bankrupt);
    for _ in 0..20 {
        ann.reads("t", "ann is Bankrupt! [THING] _ _ _ _ _ _ /");
    }
    assert_eq!(ann.lives(), 5);

    let mut ann = Ann::with(DailyRules {
        wheel: vec![CASH, Wedge::Bankrupt].try_into().unwrap(),
        ..DailyRules::new(Alphabet::default())
    });
    let mut cash = Vec::new();
    for letter in ["t", "p", "n", "b", "r"] {
        while ann.types(letter).contains("Bankrupt") {
            cash.push(ann.attempt.game().worth().cash);
        }
    }
    assert!(!cash.is_empty() && cash.iter().all(|&cash| cash == Money::ZERO), "{cash:?}");
}

#[test]
fn a_mistake_costs_one_life_however_often_it_is_typed() {
    let mut ann = Ann::on(CASH);
    ann.reads("z", "4 lives left.").reads("z", "Z was called already.");
    ann.reads("solve walnut batter", "3 lives left.").reads("solve Walnut-Batter!", "have tried");
    assert_eq!(ann.lives(), 3);
    ann.reads("solve a", "2 lives").reads("solve b", "One life left.");
    let end = ann.types("solve c");
    assert!(end.contains("That was your last life. The daily got the better of ann"), "{end}");
    let view = ann.attempt.view("ann");
    assert!(!format!("{end} {view:?}").contains("PEANUT") && view.game.board.hidden() == 12);
}

#[test]
fn a_board_that_is_full_needs_no_typing_out() {
    let mut ann = Ann::on(CASH);
    for letter in "p n t b r e a".split(' ') {
        ann.reads(letter, "[THING]");
    }
    ann.reads("u", "ann solves it");
}

#[test]
fn everybody_gets_the_same_run_of_spins_whatever_else_they_do() {
    let run = |between: &[&str]| {
        let mut ann = Ann::with(DailyRules::new(Alphabet::default()));
        ["t", "p", "n", "b"].map(|letter| {
            let line = ann.types(letter);
            between.iter().for_each(|line| _ = ann.types(line));
            line.split(['>', '<']).nth(1).unwrap().to_owned()
        })
    };
    let spins = run(&[]);
    assert_eq!(spins, run(&["e", "buy a", "solve jam", "hello"]));
    assert!(spins.iter().any(|wedge| *wedge != spins[0]), "{spins:?}");
}

#[test]
fn a_move_for_an_earlier_prompt_is_refused() {
    let Ann { mut attempt, .. } = Ann::on(CASH);
    let prompt = Some(attempt.view("ann").prompt_id);
    let spin = || super::DailyMove::Play(crate::game::Move::Spin);
    assert!(attempt.play_unrecorded("ann", spin(), prompt).is_ok());
    assert_eq!(attempt.play_unrecorded("ann", spin(), prompt), Err(super::DailyRefusal::Stale));
}
