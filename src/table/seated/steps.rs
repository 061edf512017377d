//! The steps of a game. Each one that is taken here is also written to its history.

use std::sync::Arc;

use derive_more::Deref;

use super::play::{Play, Played};
use crate::game::{Event, Game, Move, Refusal, Seat};
use crate::table::context::Context;
use crate::table::history::{self, Cause};
use crate::table::person::{Identity, Person};
use crate::table::records::{Action, Entry, Mode, Player};
use crate::table::tracked::Tracked;

#[derive(Deref, Debug)]
pub struct RecordedPlay {
    /// For changes that are no step of the game, such as votes and presence.
    #[deref(forward)]
    pub tracked: Tracked<Play>,
}

impl RecordedPlay {
    pub fn start(play: Play, cx: &mut Context) -> Self {
        let (view, events) = (Arc::clone(play.view()), play.state.unsaid.new_items().to_vec());
        let mut recorded = Self::restore(play);
        recorded.record(Entry::Began(recorded.roster().players(cx.theme)), cx);
        recorded.record_events(&events, &Cause { before: &view, answer: None, by: None }, cx);
        recorded
    }

    pub fn restore(play: Play) -> Self {
        // A game makes way only once its end is saved, and that save tells its milestones.
        Self { tracked: if play.is_over() { Tracked::unsaved(play) } else { Tracked::saved(play) } }
    }

    /// `by` is the person who moves, unless a computer does.
    pub fn make_move(
        &mut self,
        seat: Seat,
        by: Option<&Identity>,
        play: Move,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        let before = Arc::clone(self.view());
        let events = self.tracked.try_edit(|it| it.step(|game| game.play(seat, play.clone())))?;
        if play == Move::Solve {
            self.tracked.edit().state.solver = by.cloned();
            let player = self.roster().player(seat, by, cx.theme);
            self.record(history::step(Some(player), Action::Buzz, None), cx);
        }
        self.record_events(&events, &Cause { before: &before, answer: play.answer(), by }, cx);
        Ok(())
    }

    /// A step that is nobody's move. Returns whether it could be taken.
    pub fn step(&mut self, cx: &mut Context, step: impl FnOnce(&mut Game) -> Played) -> bool {
        let before = Arc::clone(self.view());
        let Ok(events) = self.tracked.try_edit(|play| play.step(step)) else { return false };
        self.record_events(&events, &Cause { before: &before, answer: None, by: None }, cx);
        true
    }

    pub fn time_out(&mut self, cx: &mut Context) {
        self.step(cx, |game| Ok(game.expire()));
    }

    /// Adds something that a person did, and that no event tells.
    pub fn log(&mut self, person: &Person, action: Action, cx: &mut Context) {
        self.record(history::step(Some(Player::from(person)), action, None), cx);
    }

    pub fn record(&mut self, entry: Entry, cx: &mut Context) {
        let state = &mut self.tracked.edit_lazily().state;
        let mode = Mode::Seated { format: state.format_name.clone() };
        cx.saves.add_history(state.id, mode, state.logged.number(entry));
    }

    fn record_events(&mut self, events: &[Event], cause: &Cause, cx: &mut Context) {
        if events.iter().any(|event| matches!(event, Event::PuzzleBegan { .. }))
            && let Some((_, puzzle)) = self.game().puzzles_shown().last()
        {
            cx.saves.add_shown(puzzle.clone());
        }
        let player = |seat| self.roster().player(seat, cause.by, cx.theme);
        for entry in history::entries(events, cause, self.game(), player) {
            self.record(entry, cx);
        }
    }
}
