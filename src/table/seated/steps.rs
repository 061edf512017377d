//! The steps of a game. Each one that is taken here is also written to its history.

use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use super::play::Play;
use crate::game::{Event, Move, Outcome, Refusal, Seat, View};
use crate::table::context::Context;
use crate::table::history::{self, Cause};
use crate::table::records::{Action, Entry, Mode, Player};
use crate::table::roster::Departure;
use crate::table::tracked::Tracked;
use crate::table::{Identity, Person};

#[derive(Debug)]
pub struct RecordedPlay {
    play: Tracked<Play>,
}

impl RecordedPlay {
    pub fn start(play: Play, cx: &mut Context) -> Self {
        let (view, players) = (Arc::clone(play.view()), play.roster().players(cx.theme));
        let mut recorded = Self::restore(play);
        recorded.record(Entry::Began(players), cx);
        recorded.record_events(0, &view, None, None, cx);
        recorded
    }

    pub fn restore(play: Play) -> Self {
        // A game makes way only once its end is saved, and that save tells its milestones.
        Self { play: if play.is_over() { Tracked::unsaved(play) } else { Tracked::saved(play) } }
    }

    /// For changes that are no step of the game, such as votes and presence.
    pub fn tracked(&mut self) -> &mut Tracked<Play> {
        &mut self.play
    }

    /// `by` is the person who moves, unless a computer does.
    pub fn make_move(
        &mut self,
        seat: Seat,
        by: Option<&Identity>,
        play: Move,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        let (before, earlier) = (Arc::clone(self.view()), self.unsaid().new_items().len());
        self.play.try_edit(|game| game.play(seat, by, play.clone()))?;

        if play == Move::Solve {
            let player = self.roster().player(seat, by, cx.theme);
            self.record(history::step(Some(player), Action::Buzz, None), cx);
        }
        self.record_events(earlier, &before, by, play.answer(), cx);
        Ok(())
    }

    pub fn time_out(&mut self, cx: &mut Context) {
        self.step(cx, |play| play.edit().time_out());
    }

    pub fn withdraw(&mut self, who: &Identity, how: Departure, cx: &mut Context) {
        self.step(cx, |play| play.edit().withdraw(who, how));
    }

    pub fn skip(&mut self, cx: &mut Context) -> Result<(), Refusal> {
        self.step(cx, |play| play.try_edit(Play::skip))
    }

    pub fn end_early(&mut self, outcome: Outcome, cx: &mut Context) {
        self.step(cx, |play| play.edit().end_early(outcome));
    }

    /// Counts time as played, which may ring the bell. Nothing of that goes into the history.
    pub fn elapse(&mut self, real: Duration) {
        self.play.edit_if(|play| play.elapse(real));
    }

    /// Adds something that a person did, and that no event tells.
    pub fn log(&mut self, person: &Person, action: Action, cx: &mut Context) {
        self.record(history::step(Some(Player::from(person)), action, None), cx);
    }

    pub fn record(&mut self, entry: Entry, cx: &mut Context) {
        let entry = self.play.edit_lazily().steps_mut().number(entry);
        cx.saves.add_history(
            self.id(),
            Mode::Seated { format: self.format_name().to_owned() },
            entry,
        );
    }

    fn step<T>(&mut self, cx: &mut Context, edit: impl FnOnce(&mut Tracked<Play>) -> T) -> T {
        let (before, earlier) = (Arc::clone(self.view()), self.unsaid().new_items().len());
        let outcome = edit(&mut self.play);
        self.record_events(earlier, &before, None, None, cx);
        outcome
    }

    /// Records the new events after the first `earlier`.
    fn record_events(
        &mut self,
        earlier: usize,
        before: &View,
        by: Option<&Identity>,
        answer: Option<&str>,
        cx: &mut Context,
    ) {
        let (play, theme) = (&*self.play, cx.theme);
        let events = &play.unsaid().new_items()[earlier..];
        if events.iter().any(|event| matches!(event, Event::PuzzleBegan { .. }))
            && let Some((_, puzzle)) = play.game().puzzles_shown().last()
        {
            cx.saves.add_shown(puzzle.clone());
        }

        let player = |seat| play.roster().player(seat, by, theme);
        for entry in history::entries(events, &Cause { before, answer }, play.game(), player) {
            self.record(entry, cx);
        }
    }
}

impl Deref for RecordedPlay {
    type Target = Play;

    fn deref(&self) -> &Play {
        &self.play
    }
}
