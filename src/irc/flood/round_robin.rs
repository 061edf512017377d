//! A queue in which each key stands at most once, so that none can crowd out another.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;
use std::time::Instant;

/// Invariant: `since` has exactly the keys that are in `order`.
#[derive(Debug)]
pub struct RoundRobin<K> {
    order: VecDeque<K>,
    since: HashMap<K, Instant>,
}

impl<K> Default for RoundRobin<K> {
    fn default() -> Self {
        Self { order: VecDeque::new(), since: HashMap::new() }
    }
}

impl<K: Copy + Eq + Hash> RoundRobin<K> {
    /// A key that is already waiting keeps its place.
    pub fn push_back(&mut self, key: K, now: Instant) {
        if self.insert(key, now) {
            self.order.push_back(key);
        }
    }

    /// A key that is already waiting keeps its place.
    pub fn push_front(&mut self, key: K, now: Instant) {
        if self.insert(key, now) {
            self.order.push_front(key);
        }
    }

    /// The next key, and since when it has waited.
    pub fn pop(&mut self) -> Option<(K, Instant)> {
        self.since.remove_entry(&self.order.pop_front()?)
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// Since when the next key has waited.
    pub fn waiting_since(&self) -> Option<Instant> {
        self.since.get(self.order.front()?).copied()
    }

    fn insert(&mut self, key: K, now: Instant) -> bool {
        let is_new = !self.since.contains_key(&key);
        self.since.entry(key).or_insert(now);
        is_new
    }
}
