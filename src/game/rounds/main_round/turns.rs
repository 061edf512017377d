//! Keeping, losing and handing on the turn.

use super::{MainRound, Moment, Stage};
use crate::game::rounds::Step;
use crate::game::studio::Studio;
use crate::game::{Event, Unsolved};

impl MainRound {
    pub(super) fn keep_turn(&mut self, moment: Moment) -> Step {
        self.vowel_deadlock = 0;
        self.enter(Stage::Choosing(moment))
    }

    pub(super) fn go_bankrupt(&mut self, studio: &mut Studio) -> Step {
        studio.contestants[self.seat].go_bankrupt();
        studio.emit(Event::Bankrupt(self.seat));
        self.lose_turn(studio)
    }

    /// Ends the turn, unless a Free Spin can save it.
    pub(super) fn lose_turn(&mut self, studio: &mut Studio) -> Step {
        self.wild_card_value = None;
        if studio.contestants[self.seat].free_spins > 0 {
            self.enter(Stage::FreeSpinOffer)
        } else {
            self.end_turn(studio)
        }
    }

    pub(super) fn use_free_spin(&mut self, studio: &mut Studio) -> Step {
        let holder = &mut studio.contestants[self.seat];
        holder.free_spins = holder.free_spins.saturating_sub(1);
        studio.emit(Event::FreeSpinUsed(self.seat));
        self.enter(Stage::Choosing(Moment::AfterFreeSpin))
    }

    pub(super) fn end_turn(&mut self, studio: &mut Studio) -> Step {
        let Some(next) = studio.contestants.playing_after(self.seat).next() else {
            return Step::unsolved(studio, Unsolved::NobodySolved);
        };
        self.break_vowel_deadlock(studio);
        if !studio.may_begin_turn() {
            return Step::unsolved(studio, Unsolved::Stalemate);
        }
        self.seat = next;
        self.wild_card_value = None;
        self.enter(Stage::Choosing(Moment::Opening))
    }

    /// With only vowels hidden and nobody able to buy one, a round could otherwise never move.
    fn break_vowel_deadlock(&mut self, studio: &mut Studio) {
        if !studio.format.rules.free_vowel || studio.consonants_hidden() {
            return;
        }
        let lost = usize::from(studio.contestants.is_playing(self.seat));
        self.vowel_deadlock = self.vowel_deadlock.saturating_add(lost);
        if self.vowel_deadlock >= studio.contestants.playing().count() {
            self.vowel_deadlock = 0;
            studio.show_free_vowel();
        }
    }
}
