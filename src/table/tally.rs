//! Counts of how a game went, for trying out a format.

use crate::game::{Ask, Event, View};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub moves: usize,
    /// The lines that only filled a cell of a toss-up.
    pub reveal_lines: usize,
    /// In seat order.
    pub seats: Vec<SeatTally>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SeatTally {
    pub wrong_solves: usize,
    /// For each puzzle solved, the share of its letters that were still hidden.
    pub solves: Vec<f64>,
}

impl Tally {
    pub(super) fn new(seats: usize) -> Self {
        Self { seats: vec![SeatTally::default(); seats], ..Self::default() }
    }

    /// Counts any try at the puzzle that `before` shows.
    pub(super) fn count(&mut self, events: &[Event], before: &View) {
        let is_question =
            before.prompt.as_ref().is_some_and(|p| matches!(p.ask, Ask::Question { .. }));
        for event in events.iter().filter(|_| !is_question) {
            if let Event::Solved { seat, .. } | Event::WrongAnswer { seat, .. } = event
                && let Some(tally) = self.seats.get_mut(seat.0)
            {
                match event {
                    Event::Solved { .. } => tally.solves.push(before.board.hidden_share()),
                    _ => tally.wrong_solves += 1,
                }
            }
        }
    }
}
