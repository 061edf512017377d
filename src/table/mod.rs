//! One channel's games: inputs go in with the time, and effects come out.
//!
//! [`Table`] is the entry point, and [`protocol`] its contract. A table hosts one [`activity`] at a
//! time, such as a [`lobby`] or a [`seated`] game. Saving ([`save_state`], [`snapshot`]) and
//! delivery ([`outbox`]) are the table's, and the same for every activity. [`commands`] reads what
//! people type.

mod activity;
mod announcement;
mod commands;
mod context;
mod cooldowns;
mod cpu_request;
mod evidence;
mod guess;
mod lifecycle;
mod lobby;
mod machine;
mod outbox;
mod person;
mod protocol;
pub mod records;
mod roster;
mod save_state;
mod scene;
mod screen;
mod seated;
mod settings;
mod snapshot;
mod state;
mod tally;
#[cfg(test)]
mod tests;
mod timer_scale;
mod tracked;
mod unsaid;

pub use cpu_request::{CpuMove, CpuRequest};
pub use machine::Table;
pub use person::{Identity, Person, Rank, Record, RecordKind};
pub use protocol::*;
pub use records::{
    GameId, GameResult, Lookup, Milestone, Period, PlayerResult, PlayerStats, Query, Ranking,
    Report, Save, SaveAction, SavedGame,
};
pub use scene::{Countdown, OpenScene, OpenStanding, Scene, SceneKind};
pub use settings::{Lines, Offer, Settings, Waits};
pub use snapshot::RestoreError;
pub use tally::Tally;
