//! The likeliest answers to a board, by a beam search through the lattice.

use super::Lattice;
use super::slot::{Candidate, Slot};
use crate::cpu::random::fraction;
use crate::game::SeededRng;

/// A path less likely than this is pruned, which also bounds the width of the beam.
const MIN_CHANCE: f64 = 0.004;
/// How many made-up answers are tried in search of one that is new and fit to be said.
const MAX_INVENTED: usize = 30;

#[derive(Clone, Debug)]
pub struct Guess {
    pub text: String,
    pub chance: f64,
}

/// A path through the first few slots.
struct Prefix {
    /// The position of the candidate taken for each slot.
    choices: Vec<usize>,
    weight: f64,
}

impl Lattice<'_> {
    /// The likeliest answer that has not been tried, in which only listed words are guessed at.
    pub fn best_guess(&self) -> Option<Guess> {
        let empty = vec![Prefix { choices: Vec::new(), weight: 1.0 }];
        let whole = (0..self.slots.len()).fold(empty, |so_far, nth| self.extend(&so_far, nth));
        let guesses = whole.iter().map(|Prefix { choices, weight }| {
            let words = self.slots.iter().zip(choices);
            let letters = words.flat_map(|(slot, &choice)| slot.letters(&slot.candidates[choice]));
            Guess { text: self.clues.filled(letters), chance: weight / self.total }
        });
        let (wrong, untried): (Vec<_>, Vec<_>) =
            guesses.partition(|guess| self.clues.is_known_wrong(&guess.text));
        let best = untried.iter().max_by(|a, b| a.chance.total_cmp(&b.chance))?;
        // A word can be read in two ways, as IT'S is a word and looks like a possessive.
        let alike = untried.iter().filter(|guess| guess.text == best.text);
        let chance = alike.map(|guess| guess.chance).sum::<f64>()
            / (1.0 - wrong.iter().map(|guess| guess.chance).sum::<f64>());
        Some(Guess { text: best.text.clone(), chance })
    }

    fn extend(&self, prefixes: &[Prefix], nth: usize) -> Vec<Prefix> {
        let slot = &self.slots[nth];
        let sayable = |word: &Candidate| word.id.is_some() || slot.hidden.is_empty();
        let words = slot.candidates.iter().enumerate();
        let mut longer = Vec::new();
        for (to, word) in words.filter(|(_, word)| sayable(word) && self.chance(word) >= MIN_CHANCE)
        {
            for Prefix { choices, weight } in prefixes {
                let step = choices.last().map_or(word.prior, |&from| self.step(nth, from, to));
                let weight = weight * step;
                if weight * word.backward / self.total >= MIN_CHANCE {
                    longer.push(Prefix { choices: [choices, &[to][..]].concat(), weight });
                }
            }
        }
        longer
    }

    /// The chance of a candidate of this slot after one of the slot before.
    fn step(&self, nth: usize, from: usize, to: usize) -> f64 {
        let bigrams = &self.bigrams[nth];
        let bigram = bigrams.binary_search_by_key(&(from, to), |bigram| (bigram.from, bigram.to));
        self.slots[nth - 1].candidates[from].backoff * self.slots[nth].candidates[to].prior
            + bigram.map_or(0.0, |found| bigrams[found].gain)
    }

    /// An untried answer for a player with no other move. Words are made up where none fits.
    pub fn wild_guess(&self, rng: &mut SeededRng) -> Option<String> {
        let taboo = self.clues.model.customs.taboo;
        let invented = (0..MAX_INVENTED).map(|_| {
            let letters: Vec<_> = self.slots.iter().flat_map(|s| self.draw(s, rng)).collect();
            Guess {
                text: self.clues.filled(letters.iter().map(|&(letter, _)| letter)),
                chance: letters.iter().map(|(_, chance)| chance).product(),
            }
        });
        invented
            .filter(|guess| {
                !guess.text.split(|c: char| !c.is_alphabetic()).any(|word| taboo.contains(word))
            })
            .filter(|guess| !self.clues.is_known_wrong(&guess.text))
            .max_by(|a, b| a.chance.total_cmp(&b.chance))
            .map(|guess| guess.text)
    }

    /// Samples letters for a slot's hidden cells, and gives each with its chance.
    fn draw(&self, slot: &Slot, rng: &mut SeededRng) -> Vec<(char, f64)> {
        let words = slot.candidates.iter().map(|word| (word, self.chance(word)));
        if let Some((word, chance)) = draw(words, rng).filter(|(word, _)| word.id.is_some()) {
            return slot.letters(word).map(|letter| (letter, chance)).collect();
        }
        let open = &self.clues.open;
        let letters = || open.iter().map(|letter| letter.as_char());
        slot.hidden
            .iter()
            .filter_map(|&at| draw(letters().zip(slot.spell(at, open)), rng))
            .collect()
    }
}

/// One of some choices whose chances add up to 1.
fn draw<T>(mut choices: impl Iterator<Item = (T, f64)>, rng: &mut SeededRng) -> Option<(T, f64)> {
    let mut left = fraction(rng);
    choices.find(|(_, chance)| {
        left -= chance;
        left < 0.0
    })
}
