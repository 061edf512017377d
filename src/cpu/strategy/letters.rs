//! Which letter to call.

use super::Player;
use crate::cpu::fraction;
use crate::cpu::reading::Prospect;
use crate::game::{Ask, Heading, Letter, Money, Move, MoveKind, SeededRng};

/// The order in which letters come to the mind of someone who is not reading the board.
const HABIT: &str = "ETAOSRNILHDMCUPBGWFYKVJXZQ";
/// A whim is for one of the first so many that are left.
const WHIM_CHOICES: usize = 6;

// What else a letter may bring, against 1 for keeping the turn.
const WORD_HELPED: f64 = 2.5;
/// On an average wedge.
const CELL_PAID: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Consonant,
    Vowel,
    Any,
}

impl Player<'_> {
    pub(super) fn call(&self, kind: Kind, rng: &mut SeededRng) -> Option<Move> {
        let best = || self.best(kind, &self.read().prospects()).map(|best| best.letter);
        self.whim(kind, rng).or_else(best).map(Move::Call)
    }

    /// Some formats sell a vowel in place of the consonant that was spun for.
    pub(super) fn call_or_buy(&self, rng: &mut SeededRng) -> Option<Move> {
        if self.skill.shrewd && self.may(MoveKind::Buy) {
            let prospects = self.read().prospects();
            let consonant = self.best(Kind::Consonant, &prospects)?;
            return Some(match self.best(Kind::Vowel, &prospects) {
                Some(vowel) if vowel.chance > 1.5 * consonant.chance => {
                    Move::Buy(Some(vowel.letter))
                }
                _ => Move::Call(consonant.letter),
            });
        }
        self.call(Kind::Consonant, rng)
    }

    /// All of the bonus round's letters at once; `None` if the alphabet has too few.
    pub(super) fn pick(
        &self,
        consonants: usize,
        vowels: usize,
        rng: &mut SeededRng,
    ) -> Option<Move> {
        let mut prospects = self.read().prospects();
        let mut picks = Vec::new();
        for kind in [vec![Kind::Consonant; consonants], vec![Kind::Vowel; vowels]].concat() {
            let whim = self.whim(kind, rng).filter(|letter| !picks.contains(letter));
            let letter = whim.or_else(|| Some(self.best(kind, &prospects)?.letter))?;
            prospects.retain(|prospect| prospect.letter != letter);
            picks.push(letter);
        }
        Some(Move::Pick(picks))
    }

    pub(super) fn best(&self, kind: Kind, prospects: &[Prospect]) -> Option<Prospect> {
        let cell_paid = CELL_PAID * self.cell_value().map_or(1.0, |value| self.richness(value));
        let appeal = |prospect: &Prospect| {
            let cells =
                if self.is(Kind::Consonant, prospect.letter) { prospect.cells } else { 0.0 };
            prospect.chance + WORD_HELPED * prospect.help + cell_paid * cells
        };
        let of_kind = prospects.iter().filter(|prospect| self.is(kind, prospect.letter));
        of_kind.max_by(|a, b| appeal(a).total_cmp(&appeal(b))).copied()
    }

    /// What a consonant called now would pay for each cell, where that is known.
    fn cell_value(&self) -> Option<Money> {
        match (&self.view.prompt.as_ref()?.ask, self.view.heading) {
            (&Ask::Consonant(value), _) | (_, Heading::FinalSpin { value }) => value,
            _ => self.view.wheel.landing().cash().filter(|_| self.may(MoveKind::WildCard)),
        }
    }

    /// Now and then, a letter chosen by habit alone.
    pub(super) fn whim(&self, kind: Kind, rng: &mut SeededRng) -> Option<Letter> {
        if fraction(rng) >= self.skill.whims {
            return None;
        }
        let mut letters = self.clues.open.clone();
        letters.retain(|&letter| self.is(kind, letter));
        letters.sort_by_key(|letter| HABIT.find(letter.as_char()).unwrap_or(HABIT.len() / 2));
        letters.truncate(WHIM_CHOICES);
        rng.pick(&letters).copied()
    }

    fn is(&self, kind: Kind, letter: Letter) -> bool {
        kind == Kind::Any || self.view.format.alphabet.is_vowel(letter) == (kind == Kind::Vowel)
    }
}
