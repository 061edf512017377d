//! A pack's fixed-size record of one puzzle.

use std::ops::Range;

use super::fingerprint::Fingerprint;
use super::uses::Uses;
use crate::game::Pool;

pub(super) struct Entry {
    pub fingerprint: Fingerprint,
    /// Where the puzzle starts in the pack's text, and its length in bytes.
    pub start: usize,
    pub bytes: u16,
    /// An index into the pack's category names.
    pub category: u32,
    pub letters: u8,
    pub uses: Uses,
}

impl Entry {
    pub fn text_range(&self) -> Range<usize> {
        self.start..self.start + usize::from(self.bytes)
    }

    /// By how many letters the puzzle is too short or too long for a kind of round. It is 0 if the
    /// puzzle is marked for that round.
    pub fn length_mismatch(&self, pool: Pool) -> u8 {
        let (min, max) = match pool {
            _ if self.uses.contains(pool) => return 0,
            Pool::TossUp => (8, 22),
            Pool::Main => (10, u8::MAX),
            Pool::Bonus => (5, 16),
        };
        self.letters.abs_diff(self.letters.clamp(min, max))
    }
}
