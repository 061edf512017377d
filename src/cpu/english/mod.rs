//! The English that computers know: how common each word is, and which words go together.
//!
//! The README beside this file describes the data. None of it is touched until a computer thinks.

mod spelling;

use std::ops::Range;
use std::sync::LazyLock;

pub use spelling::{Neighbour, Spelling, is_taboo};

const WORDS: &str = include_str!("words.txt");
const PAIRS: &[u8] = include_bytes!("pairs.bin");

/// The data gives a chance as its rarity: this many steps for each halving.
const STEPS_PER_HALVING: f64 = 8.0;

// The data comes from speech. A puzzle has rarer words, in odder company, and is over sooner.
const FLATTENING: f64 = 0.85;
const TRUST_IN_PAIRS: f64 = 0.85;
const END_CHANCE: f32 = 0.25;

pub static ENGLISH: LazyLock<English> = LazyLock::new(English::load);

/// A word's place in the list, which is in order of length and then from common to rare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WordId(u16);

impl WordId {
    /// The word of no letters that ends every phrase.
    pub const END: Self = Self(0);
}

/// Some of the letters from A to Z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LetterSet(u32);

impl LetterSet {
    pub fn contains(self, letter: char) -> bool {
        place(letter).is_some_and(|place| self.0 >> place & 1 == 1)
    }

    /// Returns whether the letter is new to the set.
    pub fn insert(&mut self, letter: char) -> bool {
        let before = *self;
        self.0 |= Self::from_iter([letter]).0;
        *self != before
    }

    /// Whether this set has all of `wanted`, and nothing else from outside `allowed`.
    fn is_between(self, wanted: Self, allowed: Self) -> bool {
        self.0 & (wanted.0 | !allowed.0) == wanted.0
    }
}

impl FromIterator<char> for LetterSet {
    fn from_iter<I: IntoIterator<Item = char>>(letters: I) -> Self {
        Self(letters.into_iter().filter_map(place).fold(0, |set, place| set | 1 << place))
    }
}

/// A letter's place from A to Z.
pub fn place(letter: char) -> Option<usize> {
    letter.is_ascii_uppercase().then(|| letter as usize - 'A' as usize)
}

#[derive(Clone, Copy, Debug)]
pub struct Word {
    pub text: &'static str,
    pub followers: Followers,
    pub chance: f32,
    /// The chance that what comes next is no likelier for coming after this word.
    pub looseness: f32,
}

/// The words that are apt to come after one word, in order.
#[derive(Clone, Copy, Debug, Default)]
pub struct Followers(&'static [Pair]);

/// A record of the pairs file: a word's id and a rarity.
type Pair = [u8; 3];

fn id_of(&[low, high, _]: &Pair) -> WordId {
    WordId(u16::from_le_bytes([low, high]))
}

fn chance_of(rarity: u8) -> f64 {
    static CHANCES: LazyLock<[f64; 256]> =
        LazyLock::new(|| std::array::from_fn(|steps| (-(steps as f64) / STEPS_PER_HALVING).exp2()));
    CHANCES[usize::from(rarity)]
}

impl Followers {
    /// Those from `first` to `last`, each with what the word before adds to its chance.
    pub fn between(self, first: WordId, last: WordId) -> impl Iterator<Item = (WordId, f64)> {
        let skipped = self.0.partition_point(|pair| id_of(pair) < first);
        let pairs = self.0[skipped..].iter().take_while(move |pair| id_of(pair) <= last);
        pairs.map(|pair| (id_of(pair), TRUST_IN_PAIRS * chance_of(pair[2])))
    }
}

pub struct English {
    words: Vec<Word>,
    /// The letters of each word, kept apart so that a search runs through little memory.
    letters: Vec<LetterSet>,
    pub spelling: Spelling,
}

impl English {
    fn load() -> Self {
        let mut words = Vec::new();
        for (rarity, texts) in WORDS.lines().filter_map(|line| line.split_once(' ')) {
            let chance = chance_of(rarity.parse().unwrap_or(u8::MAX)).powf(FLATTENING) as f32;
            let word =
                |text| Word { text, followers: Followers::default(), chance, looseness: 1.0 };
            words.extend(texts.split(' ').map(word));
        }
        let total: f32 = words.iter().map(|word| word.chance).sum();
        words.iter_mut().for_each(|word| word.chance /= total);
        if let Some(end) = words.first_mut() {
            end.chance = END_CHANCE;
        }

        let lists = PAIRS.as_chunks().0.chunk_by(|_, &[_, _, rarity]: &Pair| rarity != 0);
        for (head, pairs) in lists.filter_map(<[Pair]>::split_first) {
            if let Some(word) = words.get_mut(usize::from(id_of(head).0)) {
                word.followers = Followers(pairs);
                let all = word.followers.between(WordId::END, WordId(u16::MAX));
                word.looseness = (1.0 - all.map(|(_, gain)| gain).sum::<f64>()) as f32;
            }
        }
        Self {
            letters: words.iter().map(|word| word.text.chars().collect()).collect(),
            spelling: Spelling::learn(words.iter().map(|word| word.text)),
            words,
        }
    }

    pub fn word(&self, id: WordId) -> &Word {
        &self.words[usize::from(id.0)]
    }

    /// The words that fit, commonest first. Where a cell is `None`, it hides one of `open`.
    pub fn fitting(&self, cells: &[Option<char>], open: LetterSet) -> impl Iterator<Item = WordId> {
        let shown: LetterSet = cells.iter().flatten().copied().collect();
        let fits = move |(cell, byte): (&Option<char>, u8)| match *cell {
            Some(shown) => shown == char::from(byte),
            None => open.contains(byte.into()),
        };
        let ids = self.of_length(cells.len());
        ids.clone()
            .zip(&self.letters[ids])
            .filter(move |(_, letters)| letters.is_between(shown, open))
            .filter(move |&(id, _)| cells.iter().zip(self.words[id].text.bytes()).all(fits))
            .filter_map(|(id, _)| id.try_into().ok().map(WordId))
    }

    fn of_length(&self, length: usize) -> Range<usize> {
        let shorter_than = |length| self.words.partition_point(|word| word.text.len() < length);
        shorter_than(length)..shorter_than(length + 1)
    }
}
