//! What a computer does about each prompt.

mod letters;
mod turn;

use super::clues::Clues;
use super::fraction;
use super::level::Skill;
use super::reading::{Guess, Reading};
use crate::game::{Ask, Contestant, Luck, Move, MoveKind, Seat, SeatView, View};
use letters::Kind;

/// How likely an answer must be to be worth saying when a wrong one costs nothing.
const FREE_TRY: f64 = 0.5;
/// The same in the bonus round, after which there is no other chance.
const LAST_TRY: f64 = 0.25;
/// How much less of the board a finalist needs to see, having nothing else to think about.
const FINALISTS_FOCUS: f64 = 0.15;

pub struct Player<'a> {
    view: &'a View,
    seat: &'a SeatView,
    skill: Skill,
    clues: Clues<'a>,
}

impl<'a> Player<'a> {
    /// `None` if the seat has no move to make.
    pub fn new(view: &'a View, seat: Seat, skill: Skill) -> Option<Self> {
        let seat = view.seats.get(seat.0).filter(|seat| !seat.legal.is_empty())?;
        Some(Self { view, seat, skill, clues: Clues::new(view, seat) })
    }

    pub fn answer(&self, ask: &Ask, luck: &mut Luck) -> Option<Move> {
        let play = match *ask {
            Ask::Buzz => self.solve(self.skill.solves_at, luck),
            Ask::Turn => self.take_turn(luck),
            Ask::Consonant(_) => self.call_or_buy(luck),
            Ask::Vowel => self.call(Kind::Vowel, luck),
            Ask::FreePlayLetter | Ask::FinalSpinLetter => self.call(Kind::Any, luck),
            Ask::Answer => self.solve(FREE_TRY, luck),
            Ask::UseFreeSpin => Some(Move::Choose(self.wants_free_spin())),
            Ask::UseWildCard(_) => Some(Move::Choose(true)),
            Ask::FlipMystery { cash, prize } => Some(Move::Choose(self.flips(cash, prize, luck))),
            Ask::BonusLetters { consonants, vowels } => self.pick(consonants, vowels, luck),
            Ask::BonusAnswer => return self.try_for_envelope(),
            // A list of words holds no general knowledge.
            Ask::Question { .. } | Ask::Spinning | Ask::Intermission => None,
        };
        play.into_iter().chain([Move::Pass]).find(|play| self.may(play.kind()))
    }

    fn may(&self, kind: MoveKind) -> bool {
        self.seat.legal.contains(&kind)
    }

    fn holdings(&self) -> &Contestant {
        &self.seat.contestant
    }

    fn read(&self) -> Reading<'_> {
        Reading::new(&self.clues, self.skill.knows_phrases)
    }

    /// Whether an answer could come to this player just now.
    fn is_alert(&self, luck: &mut Luck) -> bool {
        let (hidden, _) = self.clues.count();
        let enough_shown = hidden <= 1 || self.clues.share_shown() >= self.skill.sees_at;
        self.may(MoveKind::Answer)
            && (hidden == 0 || enough_shown && fraction(luck) >= self.skill.blanks)
    }

    /// With nothing to try it lets the clock run, as a finalist does, and never passes.
    fn try_for_envelope(&self) -> Option<Move> {
        let sees = self.clues.share_shown() >= self.skill.sees_at - FINALISTS_FOCUS;
        let Guess { text, chance } = sees.then(|| self.read().best_guess())??;
        (chance >= LAST_TRY).then_some(Move::Answer(text))
    }

    fn solve(&self, least_chance: f64, luck: &mut Luck) -> Option<Move> {
        let Guess { text, chance } = self.is_alert(luck).then(|| self.read().best_guess())??;
        (chance >= least_chance).then_some(Move::Answer(text))
    }
}
