//! Open puzzles: a short series for the whole channel, with no lobby, seats or modes.
//!
//! [`series`] is the saved part, and [`game`] drives it. [`auto_start`] begins one by itself.

mod auto_start;
mod game;
mod result;
mod series;

pub(super) use auto_start::AutoStart;
pub(super) use game::OpenGame;
pub(super) use result::OpenResult;
#[cfg(test)]
pub(super) use series::SeriesSetup;
pub(super) use series::{Run, Series};
