//! Weighs every way to read a board, as a chain in which each word depends on the one before.
//!
//! One pass forwards and one backwards give each candidate word its chance in the light of the
//! whole board. `answers` and `letters` draw their conclusions from that.

mod answers;
mod letters;
mod slot;

pub use answers::Guess;
pub use letters::Prospect;

use super::clues::Clues;
use slot::{Candidate, Slot};

/// The weight of all the words outside the list, against 1 for those in it.
const UNLISTED: f64 = 0.1;
/// The same once a word fits nothing: the puzzle may be a name, or in another language.
const UNLISTED_AMONG_STRANGERS: f64 = 1.0;
/// The same where the alphabet has letters that English lacks.
const UNLISTED_ABROAD: f64 = 20.0;

pub struct Reading<'a> {
    clues: &'a Clues<'a>,
    /// The words of the board, and then its end.
    slots: Vec<Slot>,
    /// For each slot, the links that lead into it.
    links: Vec<Vec<Link>>,
    /// The weight of all readings together.
    total: f64,
}

/// Two candidates of neighbouring slots that go together, by their positions.
struct Link {
    from: usize,
    to: usize,
    gain: f64,
}

impl<'a> Reading<'a> {
    pub fn new(clues: &'a Clues<'a>, knows_phrases: bool) -> Self {
        let open = clues.open.iter().map(|letter| letter.as_char()).collect();
        let mut slots: Vec<_> = clues.blanks().into_iter().map(|b| Slot::new(b, open)).collect();
        let unlisted = if clues.has_foreign_letters() {
            UNLISTED_ABROAD
        } else if slots.iter().any(|slot| slot.candidates.is_empty()) {
            UNLISTED_AMONG_STRANGERS
        } else {
            UNLISTED
        };
        slots.iter_mut().for_each(|slot| slot.admit_unlisted(unlisted, &clues.open));
        slots.push(Slot::edge());
        if !knows_phrases {
            slots.iter_mut().flat_map(|slot| &mut slot.candidates).for_each(Candidate::isolate);
        }
        let between = slots.windows(2).map(|pair| links(&pair[0].candidates, &pair[1].candidates));
        let links = [Vec::new()].into_iter().chain(between).collect();
        let mut reading = Self { clues, slots, links, total: 0.0 };
        reading.weigh_forwards();
        reading.weigh_backwards();
        reading
    }

    fn weigh_forwards(&mut self) {
        let mut previous: &[Candidate] = &[];
        let mut loose = 1.0;
        for (slot, links) in self.slots.iter_mut().zip(&self.links) {
            let words = &mut slot.candidates;
            words.iter_mut().for_each(|word| word.before = loose * word.prior);
            for link in links {
                words[link.to].before += previous[link.from].before * link.gain;
            }
            loose = words.iter().map(|word| word.before * word.looseness).sum();
            previous = words;
        }
        self.total = loose;
    }

    fn weigh_backwards(&mut self) {
        let mut following: (&[Candidate], &[Link]) = (&[], &[]);
        let mut loose = 1.0;
        for (slot, links) in self.slots.iter_mut().zip(&self.links).rev() {
            let words = &mut slot.candidates;
            words.iter_mut().for_each(|word| word.after = loose * word.looseness);
            for link in following.1 {
                words[link.from].after += following.0[link.to].after * link.gain;
            }
            loose = words.iter().map(|word| word.after * word.prior).sum();
            following = (words, links);
        }
    }

    fn chance(&self, word: &Candidate) -> f64 {
        word.weight() / self.total
    }
}

/// In order of `from`, and then of `to`.
fn links(firsts: &[Candidate], seconds: &[Candidate]) -> Vec<Link> {
    let mut ids = seconds.iter().filter_map(|second| second.id);
    let Some(lowest) = ids.next() else { return Vec::new() };
    let highest = ids.next_back().unwrap_or(lowest);
    let mut links = Vec::new();
    for (from, first) in firsts.iter().enumerate() {
        let mut to = 0;
        for (id, gain) in first.followers.between(lowest, highest) {
            while seconds[to].id < Some(id) {
                to += 1;
            }
            if seconds[to].id == Some(id) {
                links.push(Link { from, to, gain: gain * seconds[to].form });
            }
        }
    }
    links
}
