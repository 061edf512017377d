//! Which puzzles serve which kind of round.

use super::fingerprint::Fingerprint;
use super::uses::Uses;
use crate::game::{Alphabet, Pool, Puzzle};

#[derive(Clone)]
pub(super) struct Entry {
    pub puzzle: Puzzle,
    pub fingerprint: Fingerprint,
    pub uses: Uses,
}

impl Entry {
    /// By how many letters the puzzle is too short or too long for a kind of round. It is 0 if the
    /// puzzle is marked for that round.
    pub fn length_mismatch(&self, pool: Pool) -> usize {
        let (min, max) = match pool {
            _ if self.uses.contains(pool) => return 0,
            Pool::TossUp => (8, 22),
            Pool::Main => (10, usize::MAX),
            Pool::Bonus => (5, 16),
        };
        let letters = self.puzzle.text().matches(char::is_alphabetic).count();
        letters.abs_diff(letters.clamp(min, max))
    }
}

/// Indices into a pack's entries. The pools may overlap.
pub(super) struct Pools {
    pub playable: Vec<usize>,
    toss_up: Vec<usize>,
    main: Vec<usize>,
    bonus: Vec<usize>,
}

impl Pools {
    pub fn new(entries: &[Entry], alphabet: &Alphabet) -> Self {
        let is_playable =
            |&at: &usize| alphabet.foreign_letter(entries[at].puzzle.text()).is_none();
        let playable: Vec<_> = (0..entries.len()).filter(is_playable).collect();
        let [toss_up, main, bonus] =
            [Pool::TossUp, Pool::Main, Pool::Bonus].map(|pool| fill(pool, entries, &playable));
        Self { playable, toss_up, main, bonus }
    }

    pub fn of(&self, pool: Pool) -> &[usize] {
        match pool {
            Pool::TossUp => &self.toss_up,
            Pool::Main => &self.main,
            Pool::Bonus => &self.bonus,
        }
    }
}

/// The puzzles marked for a pool, and the unmarked ones of a fitting length. If no puzzle is marked
/// for it, every puzzle counts as unmarked.
fn fill(pool: Pool, entries: &[Entry], playable: &[usize]) -> Vec<usize> {
    let (mut members, mut others): (Vec<usize>, Vec<usize>) =
        playable.iter().partition(|&&at| entries[at].uses.contains(pool));
    if !members.is_empty() {
        others.retain(|&at| entries[at].uses.is_unmarked());
    }
    // A pool holds at least one puzzle in so many, taking the nearest in length, so that a few
    // short puzzles do not repeat in every game. Main rounds take all, so that none goes unplayed.
    let one_in = match pool {
        Pool::TossUp => 3,
        Pool::Main => 1,
        Pool::Bonus => 8,
    };
    let wanted = (members.len() + others.len()).div_ceil(one_in).saturating_sub(members.len());
    others.sort_by_cached_key(|&at| entries[at].length_mismatch(pool));
    let fitting = others.partition_point(|&at| entries[at].length_mismatch(pool) == 0);
    members.extend(others.iter().take(fitting.max(wanted)));
    members
}
