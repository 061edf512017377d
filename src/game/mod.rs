//! The rules: a pure, seeded state machine that turns moves into events.
//!
//! Nothing here knows who the players are, what time it is or how anything is worded.

/// Reports a broken invariant: an error in the log, and a panic in tests.
macro_rules! bug {
    ($($message:tt)+) => {{
        tracing::error!("{}; please report this bug", format_args!($($message)+));
        debug_assert!(false, $($message)+);
    }};
}
pub(crate) use bug;

mod alphabet;
mod board;
mod categories;
mod contestant;
mod daily;
mod event;
mod format;
mod grid;
mod money;
mod moves;
mod open;
mod play;
mod prompt;
mod puzzle;
mod rng;
mod rounds;
mod schedule;
mod state;
#[cfg(test)]
mod tests;
mod view;
mod wedge;
mod wheel;

pub use alphabet::{Alphabet, Letter};
pub use board::{BoardView, Cell, clip_guess};
pub use categories::Categories;
pub use contestant::{Contestant, Controller, Seat};
pub use daily::{Daily, DailyRules, Lives, Verdict, Worth};
pub use event::{Call, Event, Heading, Outcome, Score, Unsolved};
pub use format::{CheckedFormat, Format, Need, Prize, Seconds, Ties};
pub use money::Money;
pub use moves::{Move, MoveKind, Refusal};
pub use open::{Guess, OpenPuzzle};
pub use play::{Game, Progress, Setup};
pub use prompt::{Ask, Limit, Prompt, PromptId};
pub use puzzle::{Deck, Pool, Puzzle, PuzzleError, Question};
pub use rng::SeededRng;
pub use view::{SeatView, View};
pub use wedge::{Token, Wedge};
pub use wheel::{Layout, PEGS_PER_WEDGE, Peg, Sector, Strip, Wheel};
