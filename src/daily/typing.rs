//! What a line means to somebody who may be playing the daily puzzle.

use super::{DailyMove, DailyView};
use crate::game::{Alphabet, Move};
use crate::table::letters::one_letter;
use crate::table::records::Day;
use crate::text::{Command, Line, Theme, Word, has_words, undecorated};

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    Today,
    Yesterday,
    Day(Day),
    Move(DailyMove),
    Recap,
    Letters,
    Share,
    Report(String),
    /// It was meant as a move, but is none.
    Mistyped(Line),
}

/// `None` if the line is not about the daily puzzle. The prefix may be left off.
pub fn read(
    text: &str,
    theme: &Theme,
    alphabet: &Alphabet,
    view: Option<&DailyView>,
) -> Option<Meaning> {
    let play = |play| Some(Meaning::Move(DailyMove::Play(play)));
    let awaits_answer = view.is_some_and(DailyView::awaits_answer);
    let fits_board = view.is_some_and(|it| !it.is_over() && it.game.board.has_shape_of(text));
    // Where an answer may be meant, `spin the bottle` and `top hat` are no commands.
    let is_command = |&(command, argument): &(Command, &str)| match command {
        Command::Solve => !(awaits_answer && fits_board),
        _ if awaits_answer => argument.is_empty() && !fits_board,
        _ => argument.chars().nth(1).is_none() || !fits_board,
    };
    let parsed = theme.parse(text).or_else(|| theme.parse_bare(text).filter(is_command));
    let Some((command, argument)) = parsed else {
        return match one_letter(text, alphabet) {
            Some(letter) => play(Move::Call(letter)),
            None if theme.looks_like_command(text) || !has_words(text) => None,
            None if awaits_answer => play(Move::Answer(text.to_owned())),
            // To judge it would either cost a life for chat, or allow guesses for nothing.
            None if fits_board => Some(Meaning::Mistyped(theme.want_solve())),
            None if view.is_some_and(|it| !it.is_over()) => play(Move::Pass),
            None => None,
        };
    };
    let letter = one_letter(argument, alphabet);
    match command {
        Command::Daily => Some(day(argument, theme)),
        Command::Spin => {
            play(letter.filter(|&it| !alphabet.is_vowel(it)).map_or(Move::Spin, Move::Call))
        }
        Command::Buy if letter.is_none() && view.is_some_and(|it| !it.is_over()) => {
            Some(Meaning::Mistyped(theme.want_vowel()))
        }
        Command::Buy => play(Move::Buy(letter)),
        Command::Solve if has_words(argument) => play(Move::Answer(argument.to_owned())),
        Command::Solve => play(Move::Solve),
        Command::Pass => play(Move::Pass),
        Command::Resign if argument.is_empty() => Some(Meaning::Move(DailyMove::Resign)),
        Command::Puzzle | Command::Scores | Command::RoundScores => Some(Meaning::Recap),
        Command::Letters => Some(Meaning::Letters),
        Command::Share => Some(Meaning::Share),
        Command::Report => Some(Meaning::Report(argument.to_owned())),
        _ => None,
    }
}

fn day(argument: &str, theme: &Theme) -> Meaning {
    let word = undecorated(argument);
    match (theme.meaning(word), word.parse()) {
        (Some(Word::Yesterday), _) => Meaning::Yesterday,
        (_, Ok(day)) => Meaning::Day(day),
        _ if word.contains(|c: char| c.is_ascii_digit()) => {
            Meaning::Mistyped(theme.daily_no_such_day())
        }
        _ => Meaning::Today,
    }
}
