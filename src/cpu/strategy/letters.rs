//! Which letter to call.

use super::Strategist;
use crate::cpu::lattice::LetterOdds;
use crate::cpu::random::fraction;
use crate::game::{Ask, Heading, Letter, Money, Move, MoveKind, SeededRng};

/// A letter called by habit is one of the first so many that are left.
const HABIT_CHOICES: usize = 6;

/// The worth of each word that a letter helps to identify, where keeping the turn is worth 1.
const WORD_HELPED: f64 = 2.5;
/// The same for each cell that a consonant is paid for, on an average wedge.
const CELL_PAID: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LetterKind {
    Consonant,
    Vowel,
    Any,
}

impl Strategist<'_> {
    pub(super) fn call(&self, kind: LetterKind, rng: &mut SeededRng) -> Option<Move> {
        let best = || self.best(kind, &self.lattice().letter_odds()).map(|best| best.letter);
        self.letter_by_habit(kind, rng).or_else(best).map(Move::Call)
    }

    /// Some formats sell a vowel in place of the consonant that was spun for.
    pub(super) fn call_or_buy(&self, rng: &mut SeededRng) -> Option<Move> {
        if self.skill.weighs_odds && self.may(MoveKind::Buy) {
            let letter_odds = self.lattice().letter_odds();
            let consonant = self.best(LetterKind::Consonant, &letter_odds)?;
            return Some(match self.best(LetterKind::Vowel, &letter_odds) {
                Some(vowel) if vowel.chance > 1.5 * consonant.chance => {
                    Move::Buy(Some(vowel.letter))
                }
                _ => Move::Call(consonant.letter),
            });
        }
        self.call(LetterKind::Consonant, rng)
    }

    /// All of the bonus round's letters at once; `None` if the alphabet has too few.
    pub(super) fn pick(
        &self,
        consonants: usize,
        vowels: usize,
        rng: &mut SeededRng,
    ) -> Option<Move> {
        let mut letter_odds = self.lattice().letter_odds();
        let mut picks = Vec::new();
        for kind in
            [vec![LetterKind::Consonant; consonants], vec![LetterKind::Vowel; vowels]].concat()
        {
            let habit = self.letter_by_habit(kind, rng).filter(|letter| !picks.contains(letter));
            let letter = habit.or_else(|| Some(self.best(kind, &letter_odds)?.letter))?;
            letter_odds.retain(|odds| odds.letter != letter);
            picks.push(letter);
        }
        Some(Move::Pick(picks))
    }

    pub(super) fn best(&self, kind: LetterKind, letter_odds: &[LetterOdds]) -> Option<LetterOdds> {
        let cell_paid =
            CELL_PAID * self.cell_value().map_or(1.0, |value| self.relative_value(value));
        let appeal = |odds: &LetterOdds| {
            let cells = if self.is(LetterKind::Consonant, odds.letter) { odds.cells } else { 0.0 };
            odds.chance + WORD_HELPED * odds.help + cell_paid * cells
        };
        let of_kind = letter_odds.iter().filter(|odds| self.is(kind, odds.letter));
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
    pub(super) fn letter_by_habit(&self, kind: LetterKind, rng: &mut SeededRng) -> Option<Letter> {
        if fraction(rng) >= self.skill.habit_rate {
            return None;
        }
        let mut letters = self.clues.open.clone();
        letters.retain(|&letter| self.is(kind, letter));
        let habit = &self.clues.model.customs.habit;
        let rank = |letter: &Letter| habit.iter().position(|&known| known == letter.as_char());
        letters.sort_by_key(|letter| rank(letter).unwrap_or(habit.len() / 2));
        letters.truncate(HABIT_CHOICES);
        rng.pick(&letters).copied()
    }

    fn is(&self, kind: LetterKind, letter: Letter) -> bool {
        kind == LetterKind::Any
            || self.view.format.alphabet.is_vowel(letter) == (kind == LetterKind::Vowel)
    }
}
