//! A loaded pack, stored compactly: 800,000 puzzles are a handful of allocations.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use super::Fingerprint;
use super::pools::Pools;
use super::reading::counted;
use super::uses::Uses;
use crate::game::{Alphabet, Format, Pool, Puzzle, Question};

/// Distinct puzzles in the order that they were read.
#[derive(Default)]
pub struct Pack {
    pub(super) entries: Vec<Entry>,
    /// Every entry's text, end to end.
    texts: String,
    categories: Vec<Box<str>>,
    questions: HashMap<Fingerprint, Question>,
    /// Sorting a big pack into pools takes a moment, so it is done once for each alphabet.
    pools: Mutex<Vec<(Alphabet, Arc<Pools>)>>,
}

pub(super) struct Entry {
    pub fingerprint: Fingerprint,
    start: usize,
    bytes: u16,
    pub category: u32,
    pub letters: u8,
    pub uses: Uses,
}

/// The pack is too small for a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct PackError {
    needed: usize,
    fit: Fit,
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { needed, fit } = self;
        let (needed, playable) = (counted(*needed, "puzzle"), fit.playable);
        write!(
            f,
            "too few puzzles: a game of this format needs {needed} and the pack has {playable}"
        )?;
        match fit.unplayable {
            0 => write!(f, "; add more, or add \"builtin\""),
            _ => write!(f, "; {fit}. Add more, or set [alphabet] in the format"),
        }
    }
}

/// How well a pack suits a format's alphabet. It displays the puzzles that are left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fit {
    pub playable: usize,
    pub unplayable: usize,
    /// The first few that cannot be played, each with a letter that the alphabet lacks.
    examples: Vec<(String, char)>,
}

impl fmt::Display for Fit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} cannot be played in the format's alphabet",
            counted(self.unplayable, "puzzle")
        )?;
        for (nth, (text, letter)) in self.examples.iter().enumerate() {
            write!(f, "{} {letter} in \"{text}\"", if nth == 0 { ", such as" } else { "," })?;
        }
        Ok(())
    }
}

impl Pack {
    /// Fails if a game of this format cannot be dealt.
    pub fn check(&self, format: &Format) -> Result<Fit, PackError> {
        let playable = self.pools(&format.alphabet).playable.len();
        let unplayable = self.entries.len() - playable;
        let texts = self.entries.iter().map(|entry| self.text(entry));
        let strangers = texts.filter_map(|text| {
            format.alphabet.stranger_in(text).map(|letter| (text.to_owned(), letter))
        });
        let fit =
            Fit { playable, unplayable, examples: strangers.take(unplayable.min(3)).collect() };
        let needed = format.needs().iter().filter(|need| !need.optional).count();
        if playable < needed { Err(PackError { needed, fit }) } else { Ok(fit) }
    }

    /// How many puzzles serve a kind of round.
    pub fn pool_size(&self, alphabet: &Alphabet, pool: Pool) -> usize {
        self.pools(alphabet).of(pool).len()
    }

    pub fn category_count(&self) -> usize {
        self.categories.iter().filter(|name| !name.is_empty()).count()
    }

    pub fn question_count(&self) -> usize {
        self.questions.len()
    }

    pub fn puzzle_count(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn text(&self, entry: &Entry) -> &str {
        &self.texts[entry.start..][..entry.bytes.into()]
    }

    pub(super) fn puzzle(&self, entry: &Entry) -> Option<Puzzle> {
        let category = self.categories.get(entry.category as usize)?;
        let question = self.questions.get(&entry.fingerprint).cloned();
        Puzzle::new(category, self.text(entry), question).ok()
    }

    pub(super) fn pools(&self, alphabet: &Alphabet) -> Arc<Pools> {
        let mut sorted = self.pools.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, pools)) = sorted.iter().find(|(known, _)| known == alphabet) {
            return Arc::clone(pools);
        }
        let pools = Arc::new(Pools::sort(self, alphabet));
        sorted.push((alphabet.clone(), Arc::clone(&pools)));
        pools
    }
}

/// Says only the size, so that no log line gives the answers away.
impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pack({} puzzles)", self.entries.len())
    }
}

#[derive(Default)]
pub(super) struct Builder {
    pack: Pack,
    known: HashSet<Fingerprint>,
    /// By upper-case name: a category keeps the spelling that it first had.
    categories: HashMap<String, u32>,
}

impl Builder {
    /// Returns whether the puzzle was new.
    pub fn add(&mut self, puzzle: &Puzzle, uses: Uses) -> bool {
        let fingerprint = Fingerprint::of(puzzle);
        if !self.known.insert(fingerprint) {
            return false;
        }
        let Pack { entries, texts, categories, questions, .. } = &mut self.pack;
        let category = self.categories.entry(puzzle.category().to_uppercase());
        let category = *category.or_insert_with(|| {
            categories.push(puzzle.category().into());
            categories.len() as u32 - 1
        });
        // A puzzle is far too short for either count to overflow.
        let text = puzzle.text();
        let (bytes, letters) = (text.len() as u16, text.matches(char::is_alphabetic).count() as u8);
        entries.push(Entry { fingerprint, start: texts.len(), bytes, category, letters, uses });
        texts.push_str(text);
        questions.extend(puzzle.question().map(|question| (fingerprint, question.clone())));
        true
    }

    /// The category and text of the last `count` puzzles added.
    pub fn latest(
        &self,
        count: usize,
    ) -> impl DoubleEndedIterator<Item = (&str, &str)> + ExactSizeIterator + Clone {
        let Pack { entries, categories, .. } = &self.pack;
        let latest = entries[entries.len().saturating_sub(count)..].iter();
        latest.map(|entry| (&*categories[entry.category as usize], self.pack.text(entry)))
    }

    pub fn finish(mut self) -> Pack {
        self.pack.entries.shrink_to_fit();
        self.pack.texts.shrink_to_fit();
        self.pack
    }
}
