//! Counts of how a game went, for trying out a format.

use crate::game::{Cell, Event, Seat, View};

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

    /// Counts a try at the puzzle that `before` shows, given what came of it.
    pub(super) fn count_answer(&mut self, seat: Seat, before: &View, events: &[Event]) {
        let Some(tally) = self.seats.get_mut(seat.0) else { return };
        if events.iter().any(|event| matches!(event, Event::Solved { .. })) {
            let cells = || before.board.cells.iter();
            let hidden = cells().filter(|&&cell| cell == Cell::Hidden).count();
            let shown = cells().filter_map(|cell| cell.character()).filter(|c| c.is_alphabetic());
            tally.solves.push(hidden as f64 / (hidden + shown.count()).max(1) as f64);
        } else {
            tally.wrong_solves += 1;
        }
    }
}
