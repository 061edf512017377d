//! Which words tend to follow which, read in place from the format of `english/pairs.bin`.

use std::sync::LazyLock;

/// The data gives a chance as its rarity, which has this many steps for each halving.
const STEPS_PER_HALVING: f64 = 8.0;
/// The data comes from speech, whose pairs are more predictable than those of puzzles.
const BIGRAM_WEIGHT: f64 = 0.85;

/// A word's place in the list, which is in order of length and then from common to rare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WordId(pub(super) u16);

impl WordId {
    /// The empty word, which ends every phrase.
    pub const END: Self = Self(0);
}

/// A word's id and a rarity.
type Record = [u8; 3];

fn id_of(&[low, high, _]: &Record) -> WordId {
    WordId(u16::from_le_bytes([low, high]))
}

pub fn chance_of(rarity: u8) -> f64 {
    static CHANCES: LazyLock<[f64; 256]> =
        LazyLock::new(|| std::array::from_fn(|steps| (-(steps as f64) / STEPS_PER_HALVING).exp2()));
    CHANCES[usize::from(rarity)]
}

/// The words that are likelier after one word, in order of id.
#[derive(Clone, Copy, Debug, Default)]
pub struct Followers(&'static [Record]);

impl Followers {
    /// Each word of a pairs file, with its followers.
    pub(super) fn all_in(file: &'static [u8]) -> impl Iterator<Item = (WordId, Self)> {
        let lists = file.as_chunks().0.chunk_by(|_, &[_, _, rarity]: &Record| rarity != 0);
        lists.filter_map(<[Record]>::split_first).map(|(head, rest)| (id_of(head), Self(rest)))
    }

    /// Those from `first` to `last`, each with what the word before adds to its chance.
    pub fn between(self, first: WordId, last: WordId) -> impl Iterator<Item = (WordId, f64)> {
        let skipped = self.0.partition_point(|record| id_of(record) < first);
        let records = self.0[skipped..].iter().take_while(move |record| id_of(record) <= last);
        records.map(|record| (id_of(record), BIGRAM_WEIGHT * chance_of(record[2])))
    }

    /// The backoff weight: the chance that the next word owes nothing to this one.
    pub(super) fn backoff(self) -> f64 {
        1.0 - self.between(WordId::END, WordId(u16::MAX)).map(|(_, gain)| gain).sum::<f64>()
    }
}
