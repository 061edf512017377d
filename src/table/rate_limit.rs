//! So many of something in a period, for each of many keys.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::{Duration, Instant};

/// Past this many keys in one period, new ones are refused.
const MAX_KEYS: usize = 20_000;

/// All counts start again together, so nothing is kept for longer than a period.
#[derive(Debug)]
pub struct RateLimit<K> {
    most: u32,
    period: Duration,
    ends: Option<Instant>,
    counts: HashMap<K, u32>,
}

impl<K: Hash + Eq> RateLimit<K> {
    pub fn new(most: u32, period: Duration) -> Self {
        Self { most, period, ends: None, counts: HashMap::new() }
    }

    pub fn has_room(&mut self, key: &K, now: Instant) -> bool {
        if self.ends.is_none_or(|ends| ends <= now) {
            (self.ends, self.counts) = (Some(now + self.period), HashMap::new());
        }
        self.counts.get(key).map_or(self.counts.len() < MAX_KEYS, |&count| count < self.most)
    }

    /// Counts one more, and returns whether there was room for it.
    pub fn admit(&mut self, key: K, now: Instant) -> bool {
        let has_room = self.has_room(&key, now);
        if has_room {
            *self.counts.entry(key).or_default() += 1;
        }
        has_room
    }
}
