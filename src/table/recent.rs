//! What a table remembers of its last games. A restart forgets it.

use super::cooldowns::Cooldowns;
use super::lobby::GameChoice;
use super::open::Run;
use super::{Person, Tally};

#[derive(Debug, Default)]
pub(super) struct Recent {
    pub cooldowns: Cooldowns,
    /// What was chosen for the last seated game.
    pub choice: Option<GameChoice>,
    pub players: Vec<Person>,
    pub tally: Tally,
    pub open_run: Option<Run>,
}
