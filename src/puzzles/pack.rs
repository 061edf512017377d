//! A loaded pack, stored compactly: 800,000 puzzles take a handful of allocations.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use super::entry::Entry;
use super::fingerprint::Fingerprint;
use super::pools::Pools;
use super::uses::Uses;
use crate::game::{Alphabet, Categories, Pool, Puzzle, Question};

/// Distinct puzzles in the order that they were read.
#[derive(Default)]
pub struct Pack {
    entries: Vec<Entry>,
    /// Every entry's text, end to end.
    texts: String,
    category_names: Vec<Box<str>>,
    questions: HashMap<Fingerprint, Question>,
    /// Cached by alphabet, since sorting a big pack into pools is slow.
    pools: Mutex<Vec<(Alphabet, Arc<Pools>)>>,
}

impl Pack {
    /// How many puzzles serve a kind of round.
    pub fn pool_size(&self, alphabet: &Alphabet, pool: Pool) -> usize {
        self.pools(alphabet).of(pool).len()
    }

    pub fn question_count(&self) -> usize {
        self.questions.len()
    }

    pub fn puzzle_count(&self) -> usize {
        self.entries.len()
    }

    /// The categories of the puzzles that this alphabet can play.
    pub fn categories(&self, alphabet: &Alphabet) -> Categories {
        let mut counts = vec![0; self.category_names.len()];
        for &at in &self.pools(alphabet).playable {
            counts[self.entries[at].category as usize] += 1;
        }
        self.category_names.iter().map(|name| &**name).zip(counts).collect()
    }

    /// A pack of only the puzzles in these categories, named as in [`Self::categories`].
    pub fn restricted_to(&self, categories: &[&str]) -> Self {
        let mut builder = PackBuilder::default();
        for entry in self.entries.iter().filter(|it| categories.contains(&self.category(it))) {
            if let Some(puzzle) = self.puzzle(entry) {
                builder.add(&puzzle, entry.uses);
            }
        }
        builder.finish()
    }

    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub(super) fn text(&self, entry: &Entry) -> &str {
        &self.texts[entry.text_range()]
    }

    pub(super) fn category(&self, entry: &Entry) -> &str {
        &self.category_names[entry.category as usize]
    }

    pub(super) fn puzzle(&self, entry: &Entry) -> Option<Puzzle> {
        let question = self.questions.get(&entry.fingerprint).cloned();
        Puzzle::new(self.category(entry), self.text(entry), question).ok()
    }

    pub(super) fn pools(&self, alphabet: &Alphabet) -> Arc<Pools> {
        let mut cache = self.pools.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, pools)) = cache.iter().find(|(known, _)| known == alphabet) {
            return Arc::clone(pools);
        }
        let is_playable =
            |&at: &usize| alphabet.foreign_letter(self.text(&self.entries[at])).is_none();
        let playable = (0..self.entries.len()).filter(is_playable).collect();
        let pools = Arc::new(Pools::new(&self.entries, playable));
        cache.push((alphabet.clone(), Arc::clone(&pools)));
        pools
    }
}

/// Shows only the size, so that no log line gives an answer away.
impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pack({} puzzles)", self.entries.len())
    }
}

#[derive(Default)]
pub(super) struct PackBuilder {
    pack: Pack,
    known: HashSet<Fingerprint>,
    /// By upper-case name, so that a category keeps the spelling that it first had.
    categories: HashMap<String, u32>,
}

impl PackBuilder {
    /// Returns whether the puzzle was new.
    pub fn add(&mut self, puzzle: &Puzzle, uses: Uses) -> bool {
        let fingerprint = Fingerprint::of(puzzle);
        if !self.known.insert(fingerprint) {
            return false;
        }
        let Pack { entries, texts, category_names, questions, .. } = &mut self.pack;
        let category = self.categories.entry(puzzle.category().to_uppercase());
        let category = *category.or_insert_with(|| {
            category_names.push(puzzle.category().into());
            category_names.len() as u32 - 1
        });
        // A puzzle is far too short for either count to overflow.
        let text = puzzle.text();
        let (bytes, letters) = (text.len() as u16, text.matches(char::is_alphabetic).count() as u8);
        entries.push(Entry { fingerprint, start: texts.len(), bytes, category, letters, uses });
        texts.push_str(text);
        questions.extend(puzzle.question().map(|question| (fingerprint, question.clone())));
        true
    }

    pub fn len(&self) -> usize {
        self.pack.entries.len()
    }

    /// Forgets every puzzle after the first `len`.
    pub fn truncate(&mut self, len: usize) {
        let Pack { entries, texts, questions, .. } = &mut self.pack;
        for entry in entries.drain(len..) {
            self.known.remove(&entry.fingerprint);
            questions.remove(&entry.fingerprint);
            texts.truncate(entry.start);
        }
    }

    /// The category and text of the last `count` puzzles added.
    pub fn latest(
        &self,
        count: usize,
    ) -> impl DoubleEndedIterator<Item = (&str, &str)> + ExactSizeIterator + Clone {
        let entries = &self.pack.entries;
        let latest = entries[entries.len().saturating_sub(count)..].iter();
        latest.map(|entry| (self.pack.category(entry), self.pack.text(entry)))
    }

    pub fn finish(mut self) -> Pack {
        self.pack.entries.shrink_to_fit();
        self.pack.texts.shrink_to_fit();
        self.pack
    }
}
