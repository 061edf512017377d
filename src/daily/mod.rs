//! One person's try at a daily puzzle: a typed move goes in, and a view comes out.
//!
//! It is pure, like a table, but has no clock and no channel, so it needs no actor: the host loads
//! a [`Try`] for each move. `typing` reads a line as a move, and `words` puts a [`DailyView`] into
//! words for any front end.

mod attempt;
#[cfg(test)]
mod tests;
mod typing;
mod view;
mod words;

pub use attempt::{DailyMove, DailyPuzzle, Occasion, Try};
pub use typing::{Meaning, read};
pub use view::{DailyRefusal, DailyView, Unsolved};
