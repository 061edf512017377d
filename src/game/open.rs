//! An open puzzle: its letters appear in a few steps, and anybody may answer.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::{Alphabet, BoardView, Money, Puzzle, SeededRng, Wheel};

/// The share of the letters that is on the board at each step. A blank board invites no guess.
const SHOWN_PERCENT: [usize; 5] = [15, 35, 50, 65, 80];
const SERIES_WORTH: [u64; 5] = [10_000, 8000, 6000, 4000, 2000];
/// A near miss is one slip from the answer, or two if the answer has this many letters.
const LETTERS_FOR_TWO_SLIPS: usize = 12;
/// A line whose length is this near the answer's, with as many words, is taken for a try.
const TRY_TOLERANCE: usize = 2;

/// At least one letter stays hidden, so solving it is always worth something.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OpenPuzzle {
    board: Board,
    /// Zero in a series, where each step has one worth for every puzzle.
    letter_value: Money,
    step: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guess {
    Chat,
    /// Wrong, but of about the right shape.
    Try,
    Close,
    Right,
}

impl OpenPuzzle {
    /// Spins for the value of a letter, and shows the first few.
    pub fn begin(
        puzzle: Puzzle,
        alphabet: &Alphabet,
        wheel: &mut Wheel,
        rng: &mut SeededRng,
    ) -> Self {
        wheel.spin_for_cash(rng, 0, 1);
        let letter_value = wheel.landing().cash().unwrap_or(Money::ZERO);
        let mut open = Self { board: Board::new(puzzle, alphabet), letter_value, step: 0 };
        open.fill(rng);
        open
    }

    /// With no spin, so that only skill decides the series.
    pub fn in_series(puzzle: Puzzle, alphabet: &Alphabet, rng: &mut SeededRng) -> Self {
        let board = Board::new(puzzle, alphabet);
        let mut open = Self { board, letter_value: Money::ZERO, step: 0 };
        open.fill(rng);
        open
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.board.puzzle
    }

    pub fn uncredit(&mut self, texts: &[String]) -> bool {
        self.board.puzzle.uncredit(texts)
    }

    pub fn board(&self) -> BoardView {
        self.board.view()
    }

    pub fn solved_board(&self) -> BoardView {
        let mut board = self.board.clone();
        board.show_all();
        board.view()
    }

    pub fn letter_value(&self) -> Money {
        self.letter_value
    }

    pub fn worth(&self) -> Money {
        match self.letter_value {
            Money::ZERO => Money(SERIES_WORTH[self.step.min(SERIES_WORTH.len() - 1)]),
            value => value * self.board.hidden_letters().count(),
        }
    }

    pub fn is_at_last_step(&self) -> bool {
        self.step >= SHOWN_PERCENT.len() - 1 || self.board.hidden_letters().count() <= 1
    }

    pub fn reveal(&mut self, rng: &mut SeededRng) {
        self.step = self.step.saturating_add(1);
        self.fill(rng);
    }

    fn fill(&mut self, rng: &mut SeededRng) {
        let view = self.board.view();
        let percent = SHOWN_PERCENT[self.step.min(SHOWN_PERCENT.len() - 1)];
        let wanted =
            (view.letters() * percent / 100).saturating_sub(view.letters() - view.hidden());
        self.board.fill_random_cells(wanted.max(1).min(view.hidden().saturating_sub(1)), rng);
    }

    pub fn judge(&self, text: &str, alphabet: &Alphabet) -> Guess {
        if self.board.is_seen_through_by(text, alphabet) {
            return Guess::Right;
        }
        let answer = self.puzzle().text();
        let [typed, right] = [text, answer].map(|text| alphabet.spelling(text));
        let letters = right.chars().count();
        let slips = if letters < LETTERS_FOR_TWO_SLIPS { 1 } else { 2 };
        if typed.chars().count().abs_diff(letters) > TRY_TOLERANCE {
            Guess::Chat
        } else if strsim::osa_distance(&typed, &right) <= slips {
            Guess::Close
        } else if text.split_whitespace().count() == answer.split(' ').count() {
            Guess::Try
        } else {
            Guess::Chat
        }
    }
}
