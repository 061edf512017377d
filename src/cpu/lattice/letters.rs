//! What calling each letter is likely to bring.

use super::Lattice;
use super::slot::Slot;
use crate::cpu::words::LetterSet;
use crate::game::Letter;

#[derive(Clone, Copy, Debug)]
pub struct LetterOdds {
    pub letter: Letter,
    /// The chance that it is there.
    pub chance: f64,
    /// How many cells it can be expected to show.
    pub cells: f64,
    /// How many words it can be expected to help identify. A word that is certain counts as 0.
    pub help: f64,
}

/// The odds of a letter within one word.
#[derive(Clone, Copy, Default)]
struct Share {
    chance: f64,
    cells: f64,
}

impl Lattice<'_> {
    /// For each letter that may be hidden.
    pub fn letter_odds(&self) -> Vec<LetterOdds> {
        let nothing = |&letter| LetterOdds { letter, chance: 0.0, cells: 0.0, help: 0.0 };
        let mut letter_odds: Vec<_> = self.clues.open.iter().map(nothing).collect();
        for slot in self.slots.iter().filter(|slot| !slot.hidden.is_empty()) {
            let listed = slot.candidates.iter().filter(|word| word.id.is_some());
            let doubt = 1.0 - listed.map(|word| self.chance(word)).fold(0.0, f64::max);
            for (odds, share) in letter_odds.iter_mut().zip(self.shares(slot)) {
                odds.chance += (1.0 - odds.chance) * share.chance;
                odds.cells += share.cells;
                odds.help += share.chance * doubt;
            }
        }
        letter_odds
    }

    /// For each letter that may be hidden.
    fn shares(&self, slot: &Slot) -> Vec<Share> {
        let letters = &self.clues.model.letters;
        let mut listed = vec![Share::default(); letters.count()];
        let mut unlisted = 0.0;
        for word in &slot.candidates {
            let chance = self.chance(word);
            if word.id.is_none() {
                unlisted = chance;
                continue;
            }
            let mut seen = LetterSet::default();
            for letter in slot.letters(word) {
                let Some(place) = letters.place(letter) else { continue };
                listed[place].cells += chance;
                listed[place].chance += if seen.insert(place) { chance } else { 0.0 };
            }
        }
        let open = &self.clues.open;
        let cells: Vec<_> = slot.hidden.iter().map(|&at| slot.spell(at, open)).collect();
        let share = |(nth, letter): (usize, &Letter)| {
            let listed =
                letters.place(letter.as_char()).map_or_else(Share::default, |at| listed[at]);
            let absent: f64 = cells.iter().map(|cell| 1.0 - cell[nth]).product();
            Share {
                chance: listed.chance + unlisted * (1.0 - absent),
                cells: listed.cells + unlisted * cells.iter().map(|cell| cell[nth]).sum::<f64>(),
            }
        };
        open.iter().enumerate().map(share).collect()
    }
}
