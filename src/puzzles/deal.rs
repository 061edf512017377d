//! Deals one game's puzzles: those that the channel has not seen, in varied categories.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::fingerprint::Fingerprint;
use super::pack::Pack;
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
                Some(at) => slots[slot] = Some((pool, self.puzzle(&self.entries()[at])?)),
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
    length_mismatch: u8,
}

impl Dealer<'_> {
    /// Without categories, takes time in proportion to what the channel has seen, however big the
    /// pool is.
    fn draw(&mut self, candidates: &[usize], pool: Pool) -> Option<usize> {
        let (pack, DealFilter { categories, excluded }) = (self.pack, self.filter);
        let mut candidates = Cow::Borrowed(candidates);
        if !categories.is_empty() {
            let category = |at: usize| pack.category(&pack.entries()[at]);
            candidates.to_mut().retain(|&at| categories.iter().any(|it| it == category(at)));
        }
        let mut best: Option<(Drawbacks, usize)> = None;
        let mut unseen = 0;
        for at in shuffled(&candidates, self.rng) {
            if self.dealt.contains(&at) || excluded.contains(&pack.entries()[at].fingerprint) {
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
        let entries = self.pack.entries();
        let entry = &entries[at];
        let alike = self.dealt.iter().filter(|&&other| entries[other].category == entry.category);
        Drawbacks {
            last_seen: self.seen.get(&entry.fingerprint).copied(),
            same_category: alike.count(),
            length_mismatch: entry.length_mismatch(pool),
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
