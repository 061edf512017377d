//! Deals one game's puzzles: the freshest for the channel, in varied categories.

use std::collections::HashMap;

use super::pools::misfit;
use super::{Fingerprint, Pack};
use crate::game::{Alphabet, Deck, Need, Pool, SeededRng};

/// When a channel last saw each puzzle, as a sequence number: higher is later.
pub type Seen = HashMap<Fingerprint, u64>;

/// How many unseen puzzles are tried for a new category before the best of them will do.
const PATIENCE: usize = 256;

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
        let pools = self.pools(alphabet);
        let mut dealer = Dealer { pack: self, seen, rng, dealt: Vec::new() };
        // The narrowest pools choose first, so that a wider one cannot take all that they have.
        let mut queue: Vec<_> = needs.iter().enumerate().collect();
        queue.sort_by_key(|(_, need)| (need.optional, pools.of(need.pool).len()));
        let mut slots = vec![None; needs.len()];
        for (slot, &Need { pool, optional }) in queue {
            let drawn = dealer.draw(pools.of(pool), pool);
            match drawn.or_else(|| dealer.draw(&pools.playable, pool)) {
                Some(at) => slots[slot] = Some((pool, self.puzzle(&self.entries[at])?)),
                None if optional => {}
                None => return None,
            }
        }
        Some(Deck(slots.into_iter().flatten().collect()))
    }
}

struct Dealer<'a> {
    pack: &'a Pack,
    seen: &'a Seen,
    rng: &'a mut SeededRng,
    dealt: Vec<usize>,
}

/// What is wrong with dealing a puzzle, worst first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Drawbacks {
    last_seen: Option<u64>,
    same_category: usize,
    misfit: u8,
}

impl Dealer<'_> {
    /// Takes time in proportion to what the channel has seen, however big the pool is.
    fn draw(&mut self, candidates: &[usize], pool: Pool) -> Option<usize> {
        let mut best: Option<(Drawbacks, usize)> = None;
        let mut unseen = 0;
        for at in shuffled(candidates, self.rng).filter(|at| !self.dealt.contains(at)) {
            let drawbacks = self.drawbacks(at, pool);
            if best.is_none_or(|(least, _)| drawbacks < least) {
                best = Some((drawbacks, at));
            }
            unseen += usize::from(drawbacks.last_seen.is_none());
            if drawbacks == Drawbacks::default() || unseen == PATIENCE {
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
        let alike = self.dealt.iter().filter(|&&other| entries[other].category == entry.category);
        Drawbacks {
            last_seen: self.seen.get(&entry.fingerprint).copied(),
            same_category: alike.count(),
            misfit: misfit(entry, pool),
        }
    }
}

/// Visits each item once without copying them: from a random start, by a random stride that
/// shares no factor with their number.
fn shuffled<'a>(items: &'a [usize], rng: &mut SeededRng) -> impl Iterator<Item = usize> + use<'a> {
    let count = items.len();
    let mut at = rng.below(count);
    let stride = (rng.below(count)..count).find(|&stride| gcd(stride, count) == 1).unwrap_or(1);
    (0..count).map(move |_| {
        at = (at + stride) % count;
        items[at]
    })
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
