//! What a computer does about each prompt.

mod letters;
mod turn;

use super::clues::Clues;
use super::lattice::{Guess, Lattice};
use super::level::Skill;
use super::random::fraction;
use super::words::WordModel;
use crate::game::{Ask, Contestant, Move, MoveKind, Seat, SeatView, SeededRng, View};
use letters::LetterKind;

/// How likely an answer must be to be worth saying when a wrong one costs nothing.
const FREE_TRY: f64 = 0.5;
/// The same in the bonus round, after which there is no other chance.
const LAST_TRY: f64 = 0.25;
/// How much less of the board must be showing for a try in the bonus round.
const BONUS_SEES_EARLIER: f64 = 0.15;

pub struct Strategist<'a> {
    view: &'a View,
    seat: &'a SeatView,
    skill: Skill,
    clues: Clues<'a>,
}

impl<'a> Strategist<'a> {
    /// `None` if the seat has no move to make.
    pub fn new(view: &'a View, seat: Seat, skill: Skill, model: &'a WordModel) -> Option<Self> {
        let seat = view.seats.get(seat.0).filter(|seat| !seat.legal.is_empty())?;
        Some(Self { view, seat, skill, clues: Clues::new(view, seat, model) })
    }

    pub fn answer(&self, ask: &Ask, rng: &mut SeededRng) -> Option<Move> {
        let play = match *ask {
            Ask::Buzz => self.solve(self.skill.solves_at, rng),
            Ask::Turn => self.take_turn(rng),
            Ask::Consonant(_) => self.call_or_buy(rng),
            Ask::Vowel => self.call(LetterKind::Vowel, rng),
            Ask::FreePlayLetter | Ask::FinalSpinLetter => self.call(LetterKind::Any, rng),
            Ask::Answer => self.solve(FREE_TRY, rng),
            Ask::UseFreeSpin => Some(Move::Choose(self.wants_free_spin())),
            Ask::UseWildCard(_) => Some(Move::Choose(true)),
            Ask::FlipMystery { cash, prize } => Some(Move::Choose(self.flips(cash, prize, rng))),
            Ask::BonusLetters { consonants, vowels } => self.pick(consonants, vowels, rng),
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

    fn share_shown(&self) -> f64 {
        1.0 - self.view.board.hidden_share()
    }

    fn lattice(&self) -> Lattice<'_> {
        Lattice::new(&self.clues, self.skill.knows_phrases)
    }

    /// Whether this player looks for the answer on this move.
    fn may_notice_answer(&self, rng: &mut SeededRng) -> bool {
        let hidden = self.view.board.hidden();
        let enough_shown = hidden <= 1 || self.share_shown() >= self.skill.sees_at;
        self.may(MoveKind::Answer)
            && (hidden == 0 || enough_shown && fraction(rng) >= self.skill.overlook_rate)
    }

    /// With no likely answer, it lets the time run out rather than pass.
    fn try_for_envelope(&self) -> Option<Move> {
        let sees = self.share_shown() >= self.skill.sees_at - BONUS_SEES_EARLIER;
        let Guess { text, chance } = sees.then(|| self.lattice().best_guess())??;
        (chance >= LAST_TRY).then_some(Move::Answer(text))
    }

    fn solve(&self, least_chance: f64, rng: &mut SeededRng) -> Option<Move> {
        let Guess { text, chance } =
            self.may_notice_answer(rng).then(|| self.lattice().best_guess())??;
        (chance >= least_chance).then_some(Move::Answer(text))
    }
}
