//! Computers at work: on single boards, and through whole games.

mod games;
mod moves;
mod words;

use super::{Decision, Level, Lexicon, decide};
use crate::game::{
    Ask, Cell, Controller, Deck, Format, Game, Money, Move, MoveKind, Puzzle, Seat, SeededRng,
    Setup, View,
};

const LEVELS: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];
const ME: Seat = Seat(0);

/// A game of three computers, whose puzzles are these in turn.
fn game(format: Format, answers: &[&str], seed: u64) -> Game {
    let puzzles = answers.iter().cycle().map(|answer| Puzzle::new("", answer, None).unwrap());
    let deck = Deck(format.needs().iter().map(|need| need.pool).zip(puzzles).collect());
    let setup =
        Setup { format: format.check().unwrap(), deck, seats: vec![Controller::Computer; 3] };
    Game::start(setup, SeededRng::new(seed)).0
}

/// A view to put a computer in front of. It starts as its turn in a classic round, with no cash.
struct Situation(View);

impl Situation {
    /// The letters on the board have been called, and so have the `misses`.
    fn new(board: &str, misses: &str) -> Self {
        let mut format = Format::built_in("classic");
        format.rounds.drain(..2);
        let mut view = game(format, &["ANYTHING"], 0).view();
        let cell = |c| match c {
            ' ' => Cell::Gap,
            '_' => Cell::Hidden,
            _ => Cell::Shown(c),
        };
        view.board.cells = board.chars().map(cell).collect();
        let called = board.chars().chain(misses.chars());
        view.called = called.filter_map(|c| view.format.alphabet.letter(c)).collect();
        Self(view)
    }

    fn asked(mut self, ask: Ask, legal: &[MoveKind]) -> Self {
        self.0.prompt.as_mut().unwrap().ask = ask;
        self.0.seats[ME.0].legal = legal.to_vec();
        self
    }

    fn with_cash(mut self, cash: u64) -> Self {
        self.0.seats[ME.0].contestant.cash = Money(cash);
        self.0.seats[ME.0].legal.push(MoveKind::Buy);
        self
    }

    fn after_wrong(mut self, guess: &str) -> Self {
        self.0.wrong_guesses.push(guess.to_owned());
        self
    }

    fn decision(&self, level: Level, seed: u64) -> Option<Decision> {
        decide(&self.0, ME, level, &Lexicon::default(), &mut SeededRng::new(seed))
    }

    fn hard(&self) -> Option<Move> {
        self.decision(Level::Hard, 0).map(|decision| decision.play)
    }
}

fn answer(text: &str) -> Option<Move> {
    Some(Move::Answer(text.to_owned()))
}
