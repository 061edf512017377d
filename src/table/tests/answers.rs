//! Right answers that are not the puzzle's own text, and replies that play has overtaken.

use super::channel::*;
use crate::game::{Puzzle, Question};

fn asking(text: &str, answer: &str) -> Puzzle {
    let question = Question { text: "Which?".into(), answers: vec![answer.into()] };
    Puzzle::new("Riddle", text, Some(question)).unwrap()
}

#[test]
fn a_puzzle_with_blanks_is_solved_with_them_filled_in_every_mode() {
    for (text, word, filled) in [
        ("? PLACE ? WORKS ? FIGHTER", "FIRE", "fireplace fireworks firefighter"),
        ("JELLY ? STAR ?", "FISH", "Jellyfish, star fish"),
    ] {
        let mut open = Channel::classic().dealing([asking(text, word)]);
        open.says("ann", "!open");
        open.says("bob", filled).shows(&format!("solves it: {text} ({word})"));
        let mut seated =
            Channel::new(format_of(&[TOSS_UP])).dealing([asking(text, word)]).started();
        seated.says("ann", &format!("!solve {word}")).lacks("solves it");
        seated.says("bob", &format!("!solve {filled}")).shows("solves it");
        let mut skipped =
            Channel::new(format_of(&[ROUND_1])).dealing([asking(text, word)]).started();
        skipped.says("op", "!skip").shows(&format!("({word})"));
    }
}

#[test]
fn the_answer_to_its_question_solves_an_open_puzzle_and_both_are_named() {
    let mut channel = Channel::classic().dealing([asking("HE COMPOSED THE MAGIC FLUTE", "Mozart")]);
    channel.says("ann", "!open");
    channel.says("bob", "mozart").shows("HE COMPOSED THE MAGIC FLUTE (MOZART)");
    channel.says("ann", "!open");
    channel.wait(100).shows("(MOZART)");
}

#[test]
fn every_category_can_be_reached_by_a_page_or_a_word() {
    let puzzles =
        (0..60).map(|nth| Puzzle::new(&format!("Category {nth:02}"), "HAT", None).unwrap());
    let mut channel = Channel::classic().dealing(puzzles);
    channel.says("ann", "!categories").shows("Category 00").shows("!categories 2");
    channel.says("ann", "!categories 3").shows("Category 59").lacks("!categories");
    channel.says("ann", "!categories gory 41").is(&["Categories: Category 41"]);
    channel.says("ann", "!categories 9").shows("no such");
}
