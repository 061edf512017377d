//! Reads a language's `words.txt`: a word on each line, with its count or else commonest first.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::iter;

use super::model::{Customs, WordModel};
use super::taboo::Taboo;
use crate::game::{Alphabet, Letter};

/// As many as there are ids. The rarest of a longer list are left out.
const MAX_WORDS: usize = u16::MAX as usize;
const MAX_WORD_CHARS: usize = 30;

/// Each word that the alphabet can spell, in its letters, with its frequency. A word without a
/// count is given one by Zipf's law.
pub fn entries(list: &str, alphabet: &Alphabet) -> impl Iterator<Item = (String, f64)> {
    let lines = list.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with('#'));
    lines.zip(1_u32..).filter_map(|(line, rank)| {
        let mut cells = line.split([' ', '\t', ',', ';']).filter(|cell| !cell.is_empty());
        let word = alphabet.to_uppercase(cells.next()?);
        let count = cells.next().map_or(Some(1.0 / f64::from(rank)), |it| it.parse().ok());
        let count = count.filter(|count| (1e-12..1e18).contains(count))?;
        let letter = |c| if c == '\'' { Some(c) } else { alphabet.letter(c).map(Letter::as_char) };
        let word: String = word.chars().map(letter).collect::<Option<_>>()?;
        (word.chars().count() <= MAX_WORD_CHARS).then_some((word, count))
    })
}

pub fn model(list: &str, alphabet: &Alphabet, taboo: Taboo) -> WordModel {
    // Words that differ only in their accents are one word on a board.
    let mut counts = BTreeMap::<String, f64>::new();
    for (word, count) in entries(list, alphabet) {
        *counts.entry(word).or_default() += count;
    }
    let mut words: Vec<(&str, f64)> = counts.iter().map(|(word, n)| (word.as_str(), *n)).collect();
    words.sort_by(|a, b| b.1.total_cmp(&a.1));
    words.truncate(MAX_WORDS);
    words.sort_by_cached_key(|(word, _)| word.chars().count());

    let letters = alphabet.letters.iter().map(|letter| letter.as_char());
    let mut habit: Vec<char> = letters.clone().collect();
    let words_with = |letter| words.iter().filter(|(word, _)| word.contains(letter)).count();
    habit.sort_by_cached_key(|&letter| Reverse(words_with(letter)));
    let list = iter::once(("", 0.0)).chain(words.iter().copied());
    WordModel::new(letters.collect(), list, &[], Customs { habit, ampersand: " ", taboo })
}
