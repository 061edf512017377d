use std::sync::Arc;

use super::*;
use crate::game::Money;
use crate::term::tests::{names, scene};

fn command(seat: usize, command: Command, argument: &str) -> Intent {
    Intent::Command(Seat(seat), command, argument.into())
}

fn text(seat: usize, text: &str) -> Intent {
    Intent::Text(Seat(seat), text.into())
}

#[test]
fn a_line_belongs_to_the_person_who_is_asked_with_or_without_the_prefix() {
    let turn = scene("___", Some(1), Ask::Turn);
    let typed = |line| interpret(line, &names(2), &turn);
    assert_eq!(typed("spin"), command(1, Command::Spin, ""));
    assert_eq!(typed(" !BUY e "), command(1, Command::Buy, "e"));
    assert_eq!(typed("t"), text(1, "t"));
    assert_eq!(typed("Ann: resign"), command(0, Command::Resign, ""));
    assert_eq!(typed("notimer"), Intent::Vote(vec![Seat(0), Seat(1)], Command::NoTimer));
    assert_eq!(typed("stop and smell the roses"), text(1, "stop and smell the roses"));
    assert_eq!(typed("newgame teams quick"), Intent::NewGame("quick".into()));
}

#[test]
fn an_answer_may_begin_with_a_command_word() {
    let typed = |board, line| interpret(line, &names(1), &scene(board, Some(0), Ask::Answer));
    assert_eq!(typed("___ ___", "top gun"), text(0, "top gun"));
    assert_eq!(typed("_____", "wheel"), text(0, "wheel"));
    assert_eq!(typed("____", "exit"), text(0, "exit"));
    assert_eq!(typed("_____ __", "solve it"), text(0, "solve it"));
    assert_eq!(typed("_____ __", "solve solve it"), command(0, Command::Solve, "solve it"));
    assert_eq!(typed("_____", "!wheel"), command(0, Command::Wheel, ""));
    assert_eq!(typed("___ ___", "letters"), command(0, Command::Letters, ""));

    let question = scene("A", Some(0), Ask::Question { text: "Which?".into(), prize: Money(1) });
    assert_eq!(interpret("stop", &names(1), &question), text(0, "stop"));
    let picks = scene("_", Some(0), Ask::BonusLetters { consonants: 3, vowels: 1 });
    assert_eq!(interpret("skip", &names(1), &picks), text(0, "skip"));
}

#[test]
fn q_is_a_letter_until_the_game_is_over() {
    let mut scene = scene("___", Some(0), Ask::Consonant(None));
    assert_eq!(interpret("q", &names(1), &scene), text(0, "q"));
    assert_eq!(interpret("quit", &names(1), &scene), Intent::Quit);
    Arc::make_mut(scene.view.as_mut().unwrap()).prompt = None;
    assert_eq!(interpret("q", &names(1), &scene), Intent::Quit);
}

#[test]
fn in_a_toss_up_it_must_be_clear_who_buzzed() {
    let mut toss_up = scene("___", None, Ask::Buzz);
    assert_eq!(interpret("solve", &names(1), &toss_up), command(0, Command::Solve, ""));
    assert_eq!(interpret("solve", &names(2), &toss_up), Intent::Unsigned("solve".into()));
    assert_eq!(interpret("2", &names(2), &toss_up), command(1, Command::Solve, ""));
    assert_eq!(interpret("bob: solve owl", &names(2), &toss_up), command(1, Command::Solve, "owl"));
    assert_eq!(buzzer('3', &names(2), &toss_up), None, "that is a computer's seat");
    assert_eq!(buzzer(' ', &names(2), &toss_up), None);

    Arc::make_mut(toss_up.view.as_mut().unwrap()).seats[0].legal.clear();
    assert_eq!(interpret("solve", &names(2), &toss_up), command(1, Command::Solve, ""));
}
