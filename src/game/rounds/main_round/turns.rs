//! Keeping, losing and handing on the turn.

use super::{MainRound, Moment, Stage};
use crate::game::rounds::Step;
use crate::game::state::GameState;
use crate::game::{Event, Unsolved};

impl MainRound {
    pub(super) fn keep_turn(&mut self, moment: Moment) -> Step {
        self.vowel_deadlock = 0;
        self.enter(Stage::Choosing(moment))
    }

    pub(super) fn go_bankrupt(&mut self, state: &mut GameState) -> Step {
        state.contestants[self.seat].go_bankrupt();
        state.emit(Event::Bankrupt(self.seat));
        self.lose_turn(state)
    }

    /// Ends the turn, unless a Free Spin can save it.
    pub(super) fn lose_turn(&mut self, state: &mut GameState) -> Step {
        self.wild_card_value = None;
        if state.contestants[self.seat].free_spins > 0 {
            self.enter(Stage::FreeSpinOffer)
        } else {
            self.end_turn(state)
        }
    }

    pub(super) fn use_free_spin(&mut self, state: &mut GameState) -> Step {
        let holder = &mut state.contestants[self.seat];
        holder.free_spins = holder.free_spins.saturating_sub(1);
        state.emit(Event::FreeSpinUsed(self.seat));
        self.enter(Stage::Choosing(Moment::AfterFreeSpin))
    }

    pub(super) fn end_turn(&mut self, state: &mut GameState) -> Step {
        let Some(next) = state.contestants.playing_after(self.seat).next() else {
            return Step::unsolved(state, Unsolved::NobodySolved);
        };
        self.break_vowel_deadlock(state);
        if !state.may_begin_turn() {
            return Step::unsolved(state, Unsolved::Stalemate);
        }
        self.seat = next;
        self.wild_card_value = None;
        self.enter(Stage::Choosing(Moment::Opening))
    }

    /// With only vowels hidden and nobody able to buy one, a round could otherwise never move.
    fn break_vowel_deadlock(&mut self, state: &mut GameState) {
        if !state.format.rules.free_vowel || state.consonants_hidden() {
            return;
        }
        let lost = usize::from(state.contestants.is_playing(self.seat));
        self.vowel_deadlock = self.vowel_deadlock.saturating_add(lost);
        if self.vowel_deadlock >= state.contestants.playing().count() {
            self.vowel_deadlock = 0;
            state.show_free_vowel();
        }
    }
}
