//! The forward-backward algorithm, over a lattice of the words that fit the board.
//!
//! Each word of the board is a slot with candidates. In a bigram model with backoff, the chance of
//! `b` after `a` is `backoff(a) * prior(b) + gain(a, b)`, where the gain is 0 for all but the listed
//! pairs, so each pass takes time in proportion to the candidates and those pairs. The product of
//! a candidate's forward and backward weights, over the total, is its chance given the whole board.
//! `answers` finds whole phrases from these chances, and `letters` the odds of each letter.

mod answers;
mod letters;
mod slot;

pub use answers::Guess;
pub use letters::LetterOdds;

use super::clues::Clues;
use slot::{Candidate, Slot};

/// The weight of all the words outside the list, against 1 for those in it.
const UNLISTED: f64 = 0.1;
/// The same once a word fits nothing: the puzzle may be a name, or in another language.
const UNLISTED_AFTER_NO_FIT: f64 = 1.0;
/// The same where the alphabet has letters that the language lacks.
const UNLISTED_IN_OTHER_ALPHABET: f64 = 20.0;

pub struct Lattice<'a> {
    clues: &'a Clues<'a>,
    /// The words of the board, and then its end.
    slots: Vec<Slot<'a>>,
    /// For each slot, the bigrams that lead into it.
    bigrams: Vec<Vec<Bigram>>,
    /// The weight of all paths together.
    total: f64,
}

/// Two candidates of neighbouring slots that are a listed pair, by their positions.
struct Bigram {
    from: usize,
    to: usize,
    gain: f64,
}

impl<'a> Lattice<'a> {
    pub fn new(clues: &'a Clues<'a>, knows_phrases: bool) -> Self {
        let model = clues.model;
        let open = model.letters.set_of(clues.open.iter().map(|letter| letter.as_char()));
        let slot = |pattern| Slot::new(model, pattern, open);
        let mut slots: Vec<_> = clues.patterns().into_iter().map(slot).collect();
        let unlisted = if clues.has_foreign_letters() {
            UNLISTED_IN_OTHER_ALPHABET
        } else if slots.iter().any(|slot| slot.candidates.is_empty()) {
            UNLISTED_AFTER_NO_FIT
        } else {
            UNLISTED
        };
        slots.iter_mut().for_each(|slot| slot.add_unlisted(unlisted, &clues.open));
        slots.push(Slot::end(model));
        if !knows_phrases {
            slots
                .iter_mut()
                .flat_map(|slot| &mut slot.candidates)
                .for_each(Candidate::forget_bigrams);
        }
        let between =
            slots.windows(2).map(|pair| bigrams(&pair[0].candidates, &pair[1].candidates));
        let bigrams = [Vec::new()].into_iter().chain(between).collect();
        let mut lattice = Self { clues, slots, bigrams, total: 0.0 };
        lattice.forward_pass();
        lattice.backward_pass();
        lattice
    }

    fn forward_pass(&mut self) {
        let mut previous: &[Candidate] = &[];
        let mut backed_off = 1.0;
        for (slot, bigrams) in self.slots.iter_mut().zip(&self.bigrams) {
            let words = &mut slot.candidates;
            words.iter_mut().for_each(|word| word.forward = backed_off * word.prior);
            for bigram in bigrams {
                words[bigram.to].forward += previous[bigram.from].forward * bigram.gain;
            }
            backed_off = words.iter().map(|word| word.forward * word.backoff).sum();
            previous = words;
        }
        self.total = backed_off;
    }

    fn backward_pass(&mut self) {
        let mut following: (&[Candidate], &[Bigram]) = (&[], &[]);
        let mut backed_off = 1.0;
        for (slot, bigrams) in self.slots.iter_mut().zip(&self.bigrams).rev() {
            let words = &mut slot.candidates;
            words.iter_mut().for_each(|word| word.backward = backed_off * word.backoff);
            for bigram in following.1 {
                words[bigram.from].backward += following.0[bigram.to].backward * bigram.gain;
            }
            backed_off = words.iter().map(|word| word.backward * word.prior).sum();
            following = (words, bigrams);
        }
    }

    fn chance(&self, word: &Candidate) -> f64 {
        word.weight() / self.total
    }
}

/// In order of `from`, and then of `to`.
fn bigrams(firsts: &[Candidate], seconds: &[Candidate]) -> Vec<Bigram> {
    let mut ids = seconds.iter().filter_map(|second| second.id);
    let Some(lowest) = ids.next() else { return Vec::new() };
    let highest = ids.next_back().unwrap_or(lowest);
    let mut bigrams = Vec::new();
    for (from, first) in firsts.iter().enumerate() {
        let mut to = 0;
        for (id, gain) in first.followers.between(lowest, highest) {
            while seconds[to].id < Some(id) {
                to += 1;
            }
            if seconds[to].id == Some(id) {
                bigrams.push(Bigram { from, to, gain: gain * seconds[to].form });
            }
        }
    }
    bigrams
}
