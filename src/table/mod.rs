//! One channel's lobby and game: inputs go in with the time, and effects come out.

mod person;
mod protocol;
mod records;
mod scene;
mod settings;
mod thought;

pub use person::{Identity, Person, Rank, Record, RecordKind};
pub use protocol::{
    Asker, Deal, Effect, Floor, Input, Notice, Output, Receipt, Reply, Speech, Venue, Visibility,
};
pub use records::{
    GameId, GameResult, Keep, Lookup, Milestone, Period, PlayerResult, PlayerStats, Query, Ranking,
    Report, Save, SavedGame,
};
pub use scene::{Countdown, Scene};
pub use settings::{Settings, Waits};
pub use thought::{Thought, Verdict};
