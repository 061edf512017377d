//! One channel's lobby and game: inputs go in with the time, and effects come out.
//!
//! [`Table`] is the entry point. `commands` reads what people type, `sitting` holds the lobby or
//! the game, `speech` says what happened, and `ledger` makes sure that it was saved first.

mod commands;
mod draft;
mod ledger;
mod machine;
mod pace;
mod person;
mod protocol;
pub mod records;
mod roster;
mod scene;
mod settings;
mod sitting;
mod speech;
mod tally;
#[cfg(test)]
mod tests;
mod thought;

pub use machine::Table;
pub use person::{Identity, Person, Rank, Record, RecordKind};
pub use protocol::{
    Asker, Deal, Effect, Floor, Input, Notice, Output, Receipt, Reply, Speech, Venue, Visibility,
};
pub use records::{
    GameId, GameResult, Lookup, Milestone, Period, PlayerResult, PlayerStats, Query, Ranking,
    Report, Save, SaveAction, SavedGame,
};
pub use scene::{Countdown, Scene};
pub use settings::{Settings, Waits};
pub use sitting::RestoreError;
pub use tally::Tally;
pub use thought::{Thought, Verdict};
