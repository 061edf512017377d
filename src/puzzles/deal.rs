//! Deals one game's puzzles: those that the channel has not seen, in varied categories.

use std::collections::{HashMap, HashSet};

use super::fingerprint::Fingerprint;
use super::pack::Pack;
use super::pools::Entry;
use crate::game::{Alphabet, Deck, Need, Pool, Puzzle, SeededRng};

/// When a channel last saw each puzzle, as a sequence number: higher is later.
pub type Seen = HashMap<Fingerprint, u64>;

/// How many unseen puzzles are tried in search of a new category before the best so far is taken.
const MAX_CANDIDATES: usize = 256;

/// Which puzzles may be dealt. The default allows all.
#[derive(Clone, Debug, Default)]
pub struct DealFilter {
    /// These come first, as far as they go. They are named as in [`Pack::categories`].
    pub categories: Vec<String>,
    /// These come last.
    pub held_back: Vec<String>,
    /// The names of those who will play. They are dealt no puzzle that they wrote.
    pub players: Vec<String>,
    pub excluded: HashSet<Fingerprint>,
}

impl DealFilter {
    /// Whether the puzzle may be dealt before any other.
    pub fn prefers(&self, puzzle: &Puzzle) -> bool {
        !self.bars(puzzle, Fingerprint::of(puzzle))
            && !self.is_unwanted(puzzle)
            && !puzzle.is_in(&self.held_back)
    }

    fn bars(&self, puzzle: &Puzzle, print: Fingerprint) -> bool {
        self.excluded.contains(&print) || puzzle.is_known_to(&self.players)
    }

    fn is_unwanted(&self, puzzle: &Puzzle) -> bool {
        !self.categories.is_empty() && !puzzle.is_in(&self.categories)
    }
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
            // A puzzle for another kind of round is better than one of another category.
            let mut drawn = dealer.draw(pools.of(pool), pool);
            if drawn.is_none_or(|(drawbacks, _)| drawbacks.is_unwanted) {
                let any = dealer.draw(&pools.playable, pool);
                drawn = any.filter(|(drawbacks, _)| !drawbacks.is_unwanted).or(drawn).or(any);
            }
            match drawn {
                Some((_, at)) => {
                    dealer.dealt.push(at);
                    slots[slot] = Some((pool, self.entries[at].puzzle.clone()));
                }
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
    is_unwanted: bool,
    is_held_back: bool,
    last_seen: Option<u64>,
    same_category: usize,
    length_mismatch: usize,
}

impl Drawbacks {
    fn is_fresh(&self) -> bool {
        !self.is_unwanted && !self.is_held_back && self.last_seen.is_none()
    }
}

impl Dealer<'_> {
    fn draw(&mut self, candidates: &[usize], pool: Pool) -> Option<(Drawbacks, usize)> {
        let mut candidates = candidates.to_vec();
        let mut best: Option<(Drawbacks, usize)> = None;
        let mut unseen = 0;
        while !candidates.is_empty() {
            let at = candidates.swap_remove(self.rng.below(candidates.len()));
            let Entry { puzzle, fingerprint, .. } = &self.pack.entries[at];
            if self.dealt.contains(&at) || self.filter.bars(puzzle, *fingerprint) {
                continue;
            }
            let drawbacks = self.drawbacks(at, pool);
            if best.is_none_or(|(least, _)| drawbacks < least) {
                best = Some((drawbacks, at));
            }
            unseen += usize::from(drawbacks.is_fresh());
            if drawbacks == Drawbacks::default() || unseen == MAX_CANDIDATES {
                break;
            }
        }
        best
    }

    fn drawbacks(&self, at: usize, pool: Pool) -> Drawbacks {
        let entries = &self.pack.entries;
        let entry = &entries[at];
        let alike = self
            .dealt
            .iter()
            .filter(|&&other| entries[other].puzzle.category() == entry.puzzle.category());
        Drawbacks {
            is_unwanted: self.filter.is_unwanted(&entry.puzzle),
            is_held_back: entry.puzzle.is_in(&self.filter.held_back),
            last_seen: self.seen.get(&entry.fingerprint).copied(),
            same_category: alike.count(),
            length_mismatch: entry.length_mismatch(pool),
        }
    }
}
