//! One channel's games: inputs go in with the time, and effects come out.
//!
//! [`Table`] is the entry point, and [`protocol`] its contract. A table hosts one [`activity`] at a
//! time: a [`lobby`], a [`seated`] game or a series of [`open`] puzzles. Saving ([`save_state`],
//! [`snapshot`]) and delivery ([`outbox`]) are the table's, and the same for every activity.
//! [`commands`] reads what people type.

mod act;
mod activity;
mod announcement;
mod carryover;
mod commands;
mod context;
mod cooldowns;
mod cpu_request;
mod evidence;
pub mod history;
pub mod letters;
mod lifecycle;
mod lobby;
mod machine;
mod move_reader;
mod night;
mod open;
mod outbox;
mod person;
mod protocol;
mod rate_limit;
pub mod records;
mod roster;
mod save_state;
mod scene;
mod screen;
mod seated;
mod settings;
mod snapshot;
mod state;
#[cfg(test)]
mod tests;
mod timer_scale;
mod tracked;
mod unsaid;

pub use act::{Act, ActRefusal, Acting};
pub use announcement::{Announcement, PastDaily, Title};
pub use cpu_request::{CpuMove, CpuRequest};
pub use machine::Table;
pub use person::{Identity, Person, Rank, Record, RecordKind};
pub use protocol::*;
pub use rate_limit::RateLimit;
pub use records::{GameId, Milestone, Save, SaveAction, SavedGame};
pub use scene::{Countdown, OpenScene, OpenStanding, Scene, SceneKind};
#[cfg(test)]
pub use settings::Waits;
pub use settings::{Lines, Offer, Settings};
pub use snapshot::RestoreError;
