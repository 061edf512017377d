//! A seated game at a table: the rules' game, joined to its people and its clocks.
//!
//! [`play`] is the saved part, which [`steps`] moves on and records. [`timing`], [`pause`] and
//! [`refusals`] last only while the bot runs. [`game`] drives them all, and [`draft`] and [`end`]
//! word what happens.

mod clock;
mod draft;
mod end;
mod floor;
mod game;
mod pause;
mod play;
mod refusals;
mod steps;
mod timing;
mod votes;
mod voting;

pub(super) use end::GameEnd;
pub(super) use game::SeatedGame;
pub(super) use play::{Play, PlayState};
pub(super) use votes::Motion;
