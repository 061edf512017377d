//! A letter bigram model, for the words that are not in the list.

use super::letters::LetterIndex;

/// The chance of a letter that the language does not have, wherever it stands.
const FOREIGN_CHANCE: f64 = 0.02;
/// Added to every count, so that no spelling is impossible.
const SMOOTHING: f64 = 5.0;

/// What stands in one place of a word, or just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbour {
    Edge,
    Hidden,
    Letter(char),
}

/// The chance of each letter, or of a word's end, after each other. After the rows of the letters
/// come one for a word's start and one for an unknown letter.
pub struct Spelling(Vec<Vec<f64>>);

impl Spelling {
    pub fn learn<'a>(letters: &LetterIndex, words: impl Iterator<Item = &'a str>) -> Self {
        let (edge, unknown) = (letters.count(), letters.count() + 1);
        let mut rows = vec![vec![SMOOTHING; edge + 1]; unknown + 1];
        for word in words {
            let mut before = edge;
            for next in word.chars().filter_map(|letter| letters.place(letter)).chain([edge]) {
                rows[before][next] += 1.0;
                rows[unknown][next] += 1.0;
                before = next;
            }
        }
        for row in &mut rows {
            let total: f64 = row.iter().sum();
            row.iter_mut().for_each(|count| *count /= total);
        }
        Self(rows)
    }

    /// The chance that `next` comes after `before`. It is 1 if `next` is hidden.
    pub fn chance(&self, letters: &LetterIndex, before: Neighbour, next: Neighbour) -> f64 {
        let (edge, unknown) = (letters.count(), letters.count() + 1);
        let index = |neighbour| match neighbour {
            Neighbour::Letter(letter) => letters.place(letter),
            Neighbour::Edge => Some(edge),
            Neighbour::Hidden => Some(unknown),
        };
        let row = &self.0[index(before).unwrap_or(unknown)];
        index(next).map_or(FOREIGN_CHANCE, |next| row.get(next).copied().unwrap_or(1.0))
    }
}
