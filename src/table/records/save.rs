//! What a table asks to have saved.

use serde::{Deserialize, Serialize};

use super::History;
use crate::game::Puzzle;
use crate::table::Record;

/// A random number that identifies a game in every save, so that a repeated save changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GameId(pub u64);

/// One transaction. The same save may come twice, and must then change nothing more.
#[derive(Clone, Debug)]
pub struct Save {
    pub action: SaveAction,
    /// Puzzles that the channel is about to see, in order.
    pub shown: Vec<Puzzle>,
    pub history: Vec<History>,
}

/// What becomes of the table's saved game.
#[derive(Clone, Debug)]
pub enum SaveAction {
    Whole(SavedGame),
    /// Replaces only [`SavedGame::state`].
    State(String),
    Nothing,
}

/// A lobby or a game, as two JSON documents.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub version: u32,
    /// What never changes: the format and the puzzles.
    pub setup: String,
    pub state: String,
}

/// A result that beats every earlier one. A first result beats nothing, so it is neither.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Milestone {
    PersonalBest(Record),
    ChannelRecord(Record),
}
