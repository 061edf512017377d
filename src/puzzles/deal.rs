//! Deals one game's puzzles: those that the channel has not seen, in varied categories.

use std::collections::{HashMap, HashSet};

use super::fingerprint::Fingerprint;
use super::pack::Pack;
use super::pools::Entry;
use crate::game::{Alphabet, Deck, Need, Pool, SeededRng};

/// When a channel last saw each puzzle, as a sequence number: higher is later.
pub type Seen = HashMap<Fingerprint, u64>;

/// How many unseen puzzles are tried in search of a new category before the best so far is taken.
const MAX_CANDIDATES: usize = 256;

/// Which puzzles may be dealt. The default allows all.
#[derive(Clone, Debug, Default)]
pub struct DealFilter {
    /// Unless it is empty, only these categories, named as in [`Pack::categories`].
    pub categories: Vec<String>,
    pub excluded: HashSet<Fingerprint>,
}

impl Pack {
    /// A different puzzle for each need, in order, or `None` if there are too few.
    /// Optional needs go unmet once the pack runs out.
    pub fn deal(
        &self,
        alphabet: &Alphabet,
        needs: &[Need],
        seen: &Seen,
        rng: &mut SeededRng,
    ) -> Option<Deck> {
        self.deal_filtered(&DealFilter::default(), alphabet, needs, seen, rng)
    }

    /// Like [`Self::deal`], from only the puzzles that the filter allows.
    pub fn deal_filtered(
        &self,
        filter: &DealFilter,
        alphabet: &Alphabet,
        needs: &[Need],
        seen: &Seen,
        rng: &mut SeededRng,
    ) -> Option<Deck> {
        let pools = self.pools(alphabet);
        let mut dealer = Dealer { pack: self, filter, seen, rng, dealt: Vec::new() };
        // The smallest pools choose first, so that a larger one cannot take all their puzzles.
        let mut queue: Vec<_> = needs.iter().enumerate().collect();
        queue.sort_by_key(|(_, need)| (need.optional, pools.of(need.pool).len()));
        let mut slots = vec![None; needs.len()];
        for (slot, &Need { pool, optional }) in queue {
            let drawn = dealer.draw(pools.of(pool), pool);
            match drawn.or_else(|| dealer.draw(&pools.playable, pool)) {
                Some(at) => slots[slot] = Some((pool, self.entries[at].puzzle.clone())),
                None if optional => {}
                None => return None,
            }
        }
        Some(Deck(slots.into_iter().flatten().collect()))
    }
}

struct Dealer<'a> {
    pack: &'a Pack,
    filter: &'a DealFilter,
    seen: &'a Seen,
    rng: &'a mut SeededRng,
    dealt: Vec<usize>,
}

/// The reasons not to deal a puzzle, in order of weight. The puzzle with the least is dealt.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Drawbacks {
    last_seen: Option<u64>,
    same_category: usize,
    length_mismatch: usize,
}

impl Dealer<'_> {
    fn draw(&mut self, candidates: &[usize], pool: Pool) -> Option<usize> {
        let DealFilter { categories, excluded } = self.filter;
        let mut candidates = candidates.to_vec();
        let mut best: Option<(Drawbacks, usize)> = None;
        let mut unseen = 0;
        while !candidates.is_empty() {
            let at = candidates.swap_remove(self.rng.below(candidates.len()));
            let Entry { puzzle, fingerprint, .. } = &self.pack.entries[at];
            let is_wanted =
                categories.is_empty() || categories.iter().any(|it| it == puzzle.category());
            if !is_wanted || self.dealt.contains(&at) || excluded.contains(fingerprint) {
                continue;
            }
            let drawbacks = self.drawbacks(at, pool);
            if best.is_none_or(|(least, _)| drawbacks < least) {
                best = Some((drawbacks, at));
            }
            unseen += usize::from(drawbacks.last_seen.is_none());
            if drawbacks == Drawbacks::default() || unseen == MAX_CANDIDATES {
                break;
            }
        }
        let (_, at) = best?;
        self.dealt.push(at);
        Some(at)
    }

    fn drawbacks(&self, at: usize, pool: Pool) -> Drawbacks {
        let entries = &self.pack.entries;
        let entry = &entries[at];
        let alike = self
            .dealt
            .iter()
            .filter(|&&other| entries[other].puzzle.category() == entry.puzzle.category());
        Drawbacks {
            last_seen: self.seen.get(&entry.fingerprint).copied(),
            same_category: alike.count(),
            length_mismatch: entry.length_mismatch(pool),
        }
    }
}
