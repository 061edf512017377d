//! What anyone watching knows about the answer.

use super::words::WordModel;
use crate::game::{Alphabet, Ask, Cell, Letter, MoveKind, SeatView, View};

/// One word of the board. A hidden cell is `None`.
pub type Pattern = Vec<Option<char>>;

pub struct Clues<'a> {
    view: &'a View,
    pub model: &'a WordModel,
    /// The letters that a hidden cell could hold.
    pub open: Vec<Letter>,
}

impl<'a> Clues<'a> {
    pub fn new(view: &'a View, seat: &SeatView, model: &'a WordModel) -> Self {
        // The game announces when no consonant or no vowel is left, and the legal moves show it.
        let may = |kind| seat.legal.contains(&kind);
        let choosing = view.ask() == Some(&Ask::Turn);
        let could_buy =
            may(MoveKind::Answer) && seat.contestant.cash >= view.format.rules.vowel_price;
        let no_consonants = choosing && !may(MoveKind::Spin);
        let no_vowels = choosing && could_buy && !may(MoveKind::Buy);
        let gone =
            |letter| if view.format.alphabet.is_vowel(letter) { no_vowels } else { no_consonants };
        Self { view, model, open: view.uncalled().filter(|&letter| !gone(letter)).collect() }
    }

    fn alphabet(&self) -> &Alphabet {
        &self.view.format.alphabet
    }

    /// Whether the format has letters that the model's language lacks.
    pub fn has_foreign_letters(&self) -> bool {
        self.alphabet()
            .letters
            .iter()
            .any(|letter| self.model.letters.place(letter.as_char()).is_none())
    }

    /// The words in order, without accents or any punctuation but an apostrophe inside one.
    pub fn patterns(&self) -> Vec<Pattern> {
        let mut plain = Vec::new();
        for &cell in &self.view.board.cells {
            match cell.character() {
                None if cell == Cell::Hidden => plain.push(None),
                Some('&') => plain.extend(self.model.customs.ampersand.chars().map(Some)),
                Some('\'' | '’') => plain.push(Some('\'')),
                other => {
                    let letter = other.and_then(|c| self.alphabet().letter(c));
                    plain.push(Some(letter.map_or(' ', Letter::as_char)));
                }
            }
        }
        let unquoted = |word: &[Option<char>]| {
            let is_letter = |&cell: &Option<char>| cell != Some('\'');
            Some(
                word[word.iter().position(is_letter)?..=word.iter().rposition(is_letter)?].to_vec(),
            )
        };
        plain.split(|&cell| cell == Some(' ')).filter_map(unquoted).collect()
    }

    /// The board with these letters in its hidden cells.
    pub fn filled(&self, mut letters: impl Iterator<Item = char>) -> String {
        let written = |&cell| match cell {
            Cell::Gap => Some(' '),
            Cell::Hidden => letters.next(),
            Cell::Shown(c) | Cell::Fresh(c) => Some(c),
        };
        self.view.board.cells.iter().filter_map(written).collect()
    }

    pub fn is_known_wrong(&self, answer: &str) -> bool {
        let spelling = |text| self.alphabet().spelling(text);
        self.view.wrong_guesses.iter().any(|wrong| spelling(wrong) == spelling(answer))
    }
}
