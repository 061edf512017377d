//! How English tends to be spelt, for words that are not in the list.

use super::place;

const TABOO: &[u8] = include_bytes!("taboo.bin");

const LETTERS: usize = 26;
/// The chance of a letter that English does not have, wherever it stands.
const FOREIGN: f64 = 0.02;

/// What stands in one place of a word, or just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbour {
    Edge,
    Hidden,
    Letter(char),
}

impl Neighbour {
    fn index(self) -> Option<usize> {
        match self {
            Self::Letter(letter) => place(letter),
            Self::Edge => Some(LETTERS),
            Self::Hidden => Some(LETTERS + 1),
        }
    }
}

/// The chance of each letter after each other.
pub struct Spelling([[f64; LETTERS + 1]; LETTERS + 2]);

impl Spelling {
    pub(super) fn learn<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        // Counting from above zero leaves nothing impossible.
        let mut counts = [[5.0; LETTERS + 1]; LETTERS + 2];
        for word in words {
            let mut before = LETTERS;
            for next in word.chars().filter_map(place).chain([LETTERS]) {
                counts[before][next] += 1.0;
                counts[LETTERS + 1][next] += 1.0;
                before = next;
            }
        }
        Self(counts.map(|row| {
            let total: f64 = row.iter().sum();
            row.map(|count| count / total)
        }))
    }

    /// The chance that `next` comes after `before`. Something hidden is sure to.
    pub fn chance(&self, before: Neighbour, next: Neighbour) -> f64 {
        let row = &self.0[before.index().unwrap_or(LETTERS + 1)];
        next.index().map_or(FOREIGN, |next| row.get(next).copied().unwrap_or(1.0))
    }
}

/// Whether a word is unfit to be said. The list holds only hashes, so the program spells out none.
pub fn is_taboo(word: &str) -> bool {
    let fnv1a = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let hash = word.bytes().fold(0x811c_9dc5, fnv1a);
    TABOO.as_chunks().0.binary_search_by_key(&hash, |&bytes| u32::from_le_bytes(bytes)).is_ok()
}
