//! A puzzle in play, and what may be shown of it.

use serde::{Deserialize, Serialize};

use super::{Alphabet, Letter, Puzzle, SeededRng};

/// The bonus round allows any number of guesses; only so many are remembered.
const MAX_WRONG_GUESSES: usize = 12;
const MAX_GUESS_CHARS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Board {
    pub puzzle: Puzzle,
    /// Each hidden cell's position, and the letter that shows it.
    hidden: Vec<(usize, Letter)>,
    fresh: Vec<usize>,
    called: Vec<Letter>,
    wrong_guesses: Vec<String>,
}

impl Board {
    pub fn new(puzzle: Puzzle, alphabet: &Alphabet) -> Self {
        let cells = puzzle.text().chars().enumerate();
        let hidden = cells.filter_map(|(at, c)| Some((at, alphabet.letter(c)?))).collect();
        Self { puzzle, hidden, ..Self::default() }
    }

    pub fn called(&self) -> &[Letter] {
        &self.called
    }

    pub fn wrong_guesses(&self) -> &[String] {
        &self.wrong_guesses
    }

    pub fn hidden_letters(&self) -> impl Iterator<Item = Letter> {
        self.hidden.iter().map(|&(_, letter)| letter)
    }

    pub fn is_full(&self) -> bool {
        self.hidden.is_empty()
    }

    /// Marks the letters as called, and returns how many cells they show.
    pub fn call(&mut self, letters: &[Letter]) -> usize {
        self.called.extend(letters);
        self.show(|letter| letters.contains(&letter))
    }

    pub fn fill_random_cells(&mut self, count: usize, rng: &mut SeededRng) {
        self.fresh.clear();
        for _ in 0..count.min(self.hidden.len()) {
            let (at, _) = self.hidden.remove(rng.below(self.hidden.len()));
            self.fresh.push(at);
        }
    }

    pub fn show_all(&mut self) {
        self.show(|_| true);
    }

    fn show(&mut self, wanted: impl Fn(Letter) -> bool) -> usize {
        let shown = self.hidden.extract_if(.., |&mut (_, letter)| wanted(letter));
        self.fresh = shown.map(|(at, _)| at).collect();
        self.fresh.len()
    }

    pub fn is_solved_by(&self, guess: &str, alphabet: &Alphabet) -> bool {
        let text = self.puzzle.text();
        let words = self.puzzle.question().filter(|_| self.puzzle.has_blanks());
        let filled = words.iter().flat_map(|it| &it.answers).map(|word| text.replace('?', word));
        guess.chars().any(char::is_alphabetic)
            && filled.chain([text.to_owned()]).any(|right| alphabet.is_same_spelling(guess, &right))
    }

    /// Where no question follows the puzzle, the answer to it shows that the puzzle was seen.
    pub fn is_seen_through_by(&self, guess: &str, alphabet: &Alphabet) -> bool {
        self.is_solved_by(guess, alphabet)
            || self.puzzle.question().is_some_and(|it| it.is_answered_by(guess, alphabet))
    }

    /// Returns whether there was room to remember the guess.
    pub fn note_wrong(&mut self, guess: &str) -> bool {
        let room = self.wrong_guesses.len() < MAX_WRONG_GUESSES;
        if room {
            self.wrong_guesses.push(clip_guess(guess));
        }
        room
    }

    pub fn view(&self) -> BoardView {
        let shown = |c| if c == ' ' { Cell::Gap } else { Cell::Shown(c) };
        let mut cells: Vec<Cell> = self.puzzle.text().chars().map(shown).collect();
        for &at in &self.fresh {
            if let Some(cell) = cells.get_mut(at) {
                *cell = cell.character().map_or(*cell, Cell::Fresh);
            }
        }
        for &(at, _) in &self.hidden {
            if let Some(cell) = cells.get_mut(at) {
                *cell = Cell::Hidden;
            }
        }
        BoardView { category: self.puzzle.category().to_owned(), cells }
    }
}

/// As much of a guess as is worth keeping.
pub fn clip_guess(guess: &str) -> String {
    guess.chars().take(MAX_GUESS_CHARS).collect()
}

/// The board as everyone sees it. It has no place for a hidden letter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardView {
    pub category: String,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cell {
    /// The space between two words.
    Gap,
    Hidden,
    /// A letter, digit or punctuation mark.
    Shown(char),
    /// A letter that the latest move showed.
    Fresh(char),
}

impl Cell {
    pub fn character(self) -> Option<char> {
        match self {
            Self::Shown(c) | Self::Fresh(c) => Some(c),
            Self::Gap | Self::Hidden => None,
        }
    }
}

impl BoardView {
    /// As a game would first show it.
    pub fn blank(puzzle: Puzzle, alphabet: &Alphabet) -> Self {
        Board::new(puzzle, alphabet).view()
    }

    pub fn words(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.split(|&cell| cell == Cell::Gap)
    }

    pub fn hidden(&self) -> usize {
        self.cells.iter().filter(|&&cell| cell == Cell::Hidden).count()
    }

    /// How many letters it has, hidden or not.
    pub fn letters(&self) -> usize {
        let shown = self.cells.iter().filter_map(|cell| cell.character());
        self.hidden() + shown.filter(|c| c.is_alphabetic()).count()
    }

    /// The share of its letters that are hidden, from 0 to 1.
    pub fn hidden_share(&self) -> f64 {
        self.hidden() as f64 / self.letters().max(1) as f64
    }

    pub fn hidden_percent(&self) -> u8 {
        (self.hidden_share() * 100.0).round() as u8
    }

    /// Whether a text has as many words and letters as the board, whatever they are.
    pub fn has_shape_of(&self, text: &str) -> bool {
        self.letters() == text.matches(char::is_alphabetic).count()
            && self.words().count() == text.split_whitespace().count()
    }
}
