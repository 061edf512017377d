//! A loaded pack.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use super::fingerprint::Fingerprint;
use super::pools::{Entry, Pools};
use super::report::SkipReason;
use super::uses::Uses;
use crate::game::{Alphabet, Categories, Pool, Puzzle};

/// Distinct puzzles in the order that they were read. A log shows only how many, and so no answer.
#[derive(Default, derive_more::Debug)]
#[debug("Pack({} puzzles)", entries.len())]
pub struct Pack {
    pub(super) entries: Vec<Entry>,
    /// Those that have a puzzle from the operator's own files.
    own_categories: HashSet<String>,
    /// Cached by alphabet, since every deal needs them.
    pools: Mutex<Vec<(Alphabet, Arc<Pools>)>>,
}

impl Pack {
    fn new(entries: Vec<Entry>) -> Self {
        Self { entries, ..Self::default() }
    }

    /// How many puzzles serve a kind of round.
    pub fn pool_size(&self, alphabet: &Alphabet, pool: Pool) -> usize {
        self.pools(alphabet).of(pool).len()
    }

    pub fn playable(&self, alphabet: &Alphabet) -> usize {
        self.pools(alphabet).playable.len()
    }

    pub fn question_count(&self) -> usize {
        self.puzzles().filter_map(Puzzle::question).count()
    }

    pub fn puzzle_count(&self) -> usize {
        self.entries.len()
    }

    pub fn has(&self, print: Fingerprint) -> bool {
        self.entries.iter().any(|entry| entry.fingerprint == print)
    }

    pub fn puzzles(&self) -> impl Iterator<Item = &Puzzle> {
        self.entries.iter().map(|entry| &entry.puzzle)
    }

    /// The categories of the puzzles that this alphabet can play, the operator's own first.
    pub fn categories(&self, alphabet: &Alphabet) -> Categories {
        let mut counts = HashMap::new();
        for &at in &self.pools(alphabet).playable {
            *counts.entry(self.entries[at].puzzle.category()).or_default() += 1;
        }
        Categories::from_iter(counts).led_by(|name| self.own_categories.contains(name))
    }

    /// A pack of only the puzzles in these categories, named as in [`Self::categories`].
    pub fn restricted_to(&self, categories: &[&str]) -> Self {
        let chosen = self.entries.iter().filter(|it| categories.contains(&it.puzzle.category()));
        Self { own_categories: self.own_categories.clone(), ..Self::new(chosen.cloned().collect()) }
    }

    pub(super) fn pools(&self, alphabet: &Alphabet) -> Arc<Pools> {
        let mut cache = self.pools.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, pools)) = cache.iter().find(|(known, _)| known == alphabet) {
            return Arc::clone(pools);
        }
        let pools = Arc::new(Pools::new(&self.entries, alphabet));
        cache.push((alphabet.clone(), Arc::clone(&pools)));
        pools
    }
}

#[derive(Default)]
pub(super) struct PackBuilder {
    entries: Vec<Entry>,
    known: HashSet<Fingerprint>,
    /// By upper-case name, so that a category keeps the spelling that it first had.
    categories: HashMap<String, String>,
    own_categories: HashSet<String>,
}

impl PackBuilder {
    pub fn add(&mut self, puzzle: Puzzle, uses: Uses) -> Result<(), SkipReason> {
        let fingerprint = Fingerprint::of(&puzzle);
        if !self.known.insert(fingerprint) {
            return Err(SkipReason::Duplicate);
        }
        let category = self.categories.entry(puzzle.category().to_uppercase());
        let category = category.or_insert_with(|| puzzle.category().into());
        self.entries.push(Entry { puzzle: puzzle.in_category(category), fingerprint, uses });
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Forgets every puzzle after the first `len`.
    pub fn truncate(&mut self, len: usize) {
        for entry in self.entries.drain(len..) {
            self.known.remove(&entry.fingerprint);
        }
    }

    /// The last `count` puzzles added.
    pub fn latest(&self, count: usize) -> Vec<&Puzzle> {
        self.entries[self.len().saturating_sub(count)..].iter().map(|it| &it.puzzle).collect()
    }

    /// The puzzles after the first `len` are from the operator's own files.
    pub fn mark_own(&mut self, len: usize) {
        let own = self.entries.iter().skip(len).map(|entry| entry.puzzle.category().to_owned());
        self.own_categories.extend(own);
    }

    pub fn finish(self) -> Pack {
        Pack { own_categories: self.own_categories, ..Pack::new(self.entries) }
    }
}
