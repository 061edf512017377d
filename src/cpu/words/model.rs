//! A bigram model with backoff, and the search for the words that fit a pattern.

use std::ops::Range;

use super::bigrams::{Followers, WordId};
use super::letters::{LetterIndex, LetterSet};
use super::spelling::{Neighbour, Spelling};
use super::taboo::Taboo;

/// Frequencies are raised to this power, since puzzles have rarer words than running text does.
const FLATTENING: f64 = 0.85;
/// The chance that a puzzle ends after any word.
const END_CHANCE: f32 = 0.25;

pub struct Word {
    /// Its bytes in the model's text.
    bytes: Range<u32>,
    chars: u8,
    pub followers: Followers,
    pub chance: f32,
    pub backoff: f32,
}

/// What a player knows of a language besides its words.
pub struct Customs {
    /// The order in which someone who is not reading the board calls letters.
    pub habit: Vec<char>,
    /// How `&` is read, with spaces around it.
    pub ampersand: &'static str,
    pub taboo: Taboo,
}

pub struct WordModel {
    pub letters: LetterIndex,
    pub customs: Customs,
    /// Every word, end to end.
    text: String,
    words: Vec<Word>,
    /// The letters of each word, kept apart so that a search runs through little memory.
    letter_sets: Vec<LetterSet>,
    spelling: Spelling,
}

impl WordModel {
    /// `list` has each word with its frequency, in the order of [`WordId`], the empty word first.
    pub fn new<'a>(
        letters: LetterIndex,
        list: impl Iterator<Item = (&'a str, f64)> + Clone,
        pairs: &'static [u8],
        customs: Customs,
    ) -> Self {
        let (mut text, mut words) = (String::new(), Vec::new());
        for (word, frequency) in list.clone() {
            let start = text.len() as u32;
            text.push_str(word);
            words.push(Word {
                bytes: start..text.len() as u32,
                chars: word.chars().count() as u8,
                followers: Followers::default(),
                chance: frequency.powf(FLATTENING) as f32,
                backoff: 1.0,
            });
        }
        let total: f32 = words.iter().map(|word| word.chance).sum();
        for word in &mut words {
            word.chance = if word.chars == 0 { END_CHANCE } else { word.chance / total };
        }
        for (WordId(id), followers) in Followers::all_in(pairs) {
            if let Some(word) = words.get_mut(usize::from(id)) {
                (word.followers, word.backoff) = (followers, followers.backoff() as f32);
            }
        }
        let texts = list.map(|(word, _)| word);
        let letter_sets = texts.clone().map(|word| letters.set_of(word.chars())).collect();
        let spelling = Spelling::learn(&letters, texts);
        Self { letters, customs, text, words, letter_sets, spelling }
    }

    pub fn word(&self, id: WordId) -> &Word {
        &self.words[usize::from(id.0)]
    }

    pub fn text(&self, id: WordId) -> &str {
        let Range { start, end } = self.word(id).bytes;
        &self.text[start as usize..end as usize]
    }

    /// The chance that `next` comes after `before` in a word that is not listed.
    pub fn spelling_chance(&self, before: Neighbour, next: Neighbour) -> f64 {
        self.spelling.chance(&self.letters, before, next)
    }

    /// The words that fit, commonest first. Where a cell is `None`, it hides one of `open`.
    pub fn fitting(&self, cells: &[Option<char>], open: LetterSet) -> impl Iterator<Item = WordId> {
        let shown = self.letters.set_of(cells.iter().flatten().copied());
        let fits = move |(cell, letter): (&Option<char>, char)| match *cell {
            Some(shown) => shown == letter,
            None => self.letters.is_in(open, letter),
        };
        let ids = self.of_length(cells.len());
        ids.clone()
            .zip(&self.letter_sets[ids])
            .filter(move |(_, letters)| letters.is_between(shown, open))
            .filter_map(|(id, _)| id.try_into().ok().map(WordId))
            .filter(move |&id| cells.iter().zip(self.text(id).chars()).all(fits))
    }

    fn of_length(&self, length: usize) -> Range<usize> {
        let shorter_than = |length| self.words.partition_point(|it| usize::from(it.chars) < length);
        shorter_than(length)..shorter_than(length + 1)
    }
}
