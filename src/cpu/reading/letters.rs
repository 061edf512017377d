//! What calling each letter is likely to bring.

use super::{Reading, Slot};
use crate::cpu::english::{LetterSet, place};
use crate::game::Letter;

#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    pub letter: Letter,
    /// The chance that it is there.
    pub chance: f64,
    /// How many cells it can be expected to show.
    pub cells: f64,
    /// How many words it can be expected to help with: a word that is plain already needs none.
    pub help: f64,
}

/// The prospect of a letter within one word.
#[derive(Clone, Copy, Default)]
struct Share {
    chance: f64,
    cells: f64,
}

impl Reading<'_> {
    /// For each letter that may be hidden.
    pub fn prospects(&self) -> Vec<Prospect> {
        let nothing = |&letter| Prospect { letter, chance: 0.0, cells: 0.0, help: 0.0 };
        let mut prospects: Vec<_> = self.clues.open.iter().map(nothing).collect();
        for slot in self.slots.iter().filter(|slot| !slot.hidden.is_empty()) {
            let listed = slot.candidates.iter().filter(|word| word.id.is_some());
            let doubt = 1.0 - listed.map(|word| self.chance(word)).fold(0.0, f64::max);
            for (prospect, share) in prospects.iter_mut().zip(self.shares(slot)) {
                prospect.chance += (1.0 - prospect.chance) * share.chance;
                prospect.cells += share.cells;
                prospect.help += share.chance * doubt;
            }
        }
        prospects
    }

    /// For each letter that may be hidden.
    fn shares(&self, slot: &Slot) -> Vec<Share> {
        let mut listed = [Share::default(); 26];
        let mut unlisted = 0.0;
        for word in &slot.candidates {
            let chance = self.chance(word);
            if word.id.is_none() {
                unlisted = chance;
                continue;
            }
            let mut seen = LetterSet::default();
            for letter in slot.letters(word) {
                let Some(place) = place(letter) else { continue };
                listed[place].cells += chance;
                listed[place].chance += if seen.insert(letter) { chance } else { 0.0 };
            }
        }
        let open = &self.clues.open;
        let cells: Vec<_> = slot.hidden.iter().map(|&at| slot.spell(at, open)).collect();
        let share = |(nth, letter): (usize, &Letter)| {
            let listed = place(letter.as_char()).map(|place| listed[place]).unwrap_or_default();
            let absent: f64 = cells.iter().map(|cell| 1.0 - cell[nth]).product();
            Share {
                chance: listed.chance + unlisted * (1.0 - absent),
                cells: listed.cells + unlisted * cells.iter().map(|cell| cell[nth]).sum::<f64>(),
            }
        };
        open.iter().enumerate().map(share).collect()
    }
}
