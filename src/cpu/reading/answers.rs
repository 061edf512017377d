//! The likeliest answers to a board.

use super::{Candidate, Reading, Slot};
use crate::cpu::english::is_taboo;
use crate::cpu::fraction;
use crate::game::SeededRng;

/// An answer less likely than this is not followed up, which also bounds how many are.
const FAINTEST: f64 = 0.004;
/// How many made-up answers are tried in search of one that is new and fit to be said.
const INVENTIONS: usize = 30;

#[derive(Clone, Debug)]
pub struct Guess {
    pub text: String,
    pub chance: f64,
}

/// A way to read the first few words.
struct Beginning {
    /// The position of the candidate taken for each slot.
    choices: Vec<usize>,
    weight: f64,
}

impl Reading<'_> {
    /// The likeliest answer that has not been tried, in which only listed words are guessed at.
    pub fn best_guess(&self) -> Option<Guess> {
        let empty = vec![Beginning { choices: Vec::new(), weight: 1.0 }];
        let whole = (0..self.slots.len()).fold(empty, |so_far, nth| self.extend(&so_far, nth));
        let guesses = whole.iter().map(|Beginning { choices, weight }| {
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

    fn extend(&self, beginnings: &[Beginning], nth: usize) -> Vec<Beginning> {
        let slot = &self.slots[nth];
        let sayable = |word: &Candidate| word.id.is_some() || slot.hidden.is_empty();
        let words = slot.candidates.iter().enumerate();
        let mut longer = Vec::new();
        for (to, word) in words.filter(|(_, word)| sayable(word) && self.chance(word) >= FAINTEST) {
            for Beginning { choices, weight } in beginnings {
                let step = choices.last().map_or(word.prior, |&from| self.step(nth, from, to));
                let weight = weight * step;
                if weight * word.after / self.total >= FAINTEST {
                    longer.push(Beginning { choices: [choices, &[to][..]].concat(), weight });
                }
            }
        }
        longer
    }

    /// The chance of a candidate of this slot after one of the slot before.
    fn step(&self, nth: usize, from: usize, to: usize) -> f64 {
        let links = &self.links[nth];
        let link = links.binary_search_by_key(&(from, to), |link| (link.from, link.to));
        self.slots[nth - 1].candidates[from].looseness * self.slots[nth].candidates[to].prior
            + link.map_or(0.0, |found| links[found].gain)
    }

    /// An untried answer for a player with nothing to lose, with words made up where none fits.
    pub fn wild_guess(&self, rng: &mut SeededRng) -> Option<String> {
        let invented = (0..INVENTIONS).map(|_| {
            let letters: Vec<_> = self.slots.iter().flat_map(|s| self.draw(s, rng)).collect();
            Guess {
                text: self.clues.filled(letters.iter().map(|&(letter, _)| letter)),
                chance: letters.iter().map(|(_, chance)| chance).product(),
            }
        });
        invented
            .filter(|guess| !guess.text.split(|c: char| !c.is_alphabetic()).any(is_taboo))
            .filter(|guess| !self.clues.is_known_wrong(&guess.text))
            .max_by(|a, b| a.chance.total_cmp(&b.chance))
            .map(|guess| guess.text)
    }

    /// Letters for a slot's hidden cells, drawn by their chances, and with them.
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
