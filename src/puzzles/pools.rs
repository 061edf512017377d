//! Which puzzles serve which kind of round.

use super::pack::{Entry, Pack};
use crate::game::{Alphabet, Pool};

/// Places in the pack. The pools may overlap.
pub(super) struct Pools {
    pub playable: Vec<usize>,
    toss_up: Vec<usize>,
    main: Vec<usize>,
    bonus: Vec<usize>,
}

impl Pools {
    pub fn sort(pack: &Pack, alphabet: &Alphabet) -> Self {
        let is_playable =
            |&at: &usize| alphabet.stranger_in(pack.text(&pack.entries[at])).is_none();
        let playable: Vec<usize> = (0..pack.entries.len()).filter(is_playable).collect();
        let [toss_up, main, bonus] = [Pool::TossUp, Pool::Main, Pool::Bonus]
            .map(|pool| fill(pool, &pack.entries, &playable));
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

/// By how many letters a puzzle is too short or too long for a round. One that is marked fits.
pub(super) fn misfit(entry: &Entry, pool: Pool) -> u8 {
    let (fewest, most) = match pool {
        _ if entry.uses.contains(pool) => return 0,
        Pool::TossUp => (8, 22),
        Pool::Main => (10, u8::MAX),
        Pool::Bonus => (5, 16),
    };
    entry.letters.abs_diff(entry.letters.clamp(fewest, most))
}

/// The puzzles marked for a pool, and the unmarked ones that fit it. Where nothing is marked for
/// it, every puzzle counts as unmarked.
fn fill(pool: Pool, entries: &[Entry], playable: &[usize]) -> Vec<usize> {
    let (mut members, mut others): (Vec<usize>, Vec<usize>) =
        playable.iter().partition(|&&at| entries[at].uses.contains(pool));
    if !members.is_empty() {
        others.retain(|&at| entries[at].uses.is_unmarked());
    }
    // If few fit, the nearest make up the pool's share of a game, or those few would come round
    // every evening. Main rounds take them all, so that no puzzle goes unplayed.
    let share = match pool {
        Pool::TossUp => 3,
        Pool::Main => 1,
        Pool::Bonus => 8,
    };
    let wanted = (members.len() + others.len()).div_ceil(share).saturating_sub(members.len());
    others.sort_by_key(|&at| misfit(&entries[at], pool));
    let fitting = others.partition_point(|&at| misfit(&entries[at], pool) == 0);
    members.extend(others.iter().take(fitting.max(wanted)));
    members.shrink_to_fit();
    members
}
