//! What a table asks to have kept, and what it asks to be told.

use serde::{Deserialize, Serialize};

use super::{Asker, Record};
use crate::game::{Money, Pool, Puzzle};

/// A random number that makes paying for a game idempotent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GameId(pub u64);

/// One transaction. The same save may come twice, and must then change nothing more.
#[derive(Clone, Debug)]
pub struct Save {
    pub action: SaveAction,
    /// Puzzles that the channel is about to see, in order.
    pub shown: Vec<(Pool, Puzzle)>,
    /// Present when a game that counts has finished.
    pub result: Option<GameResult>,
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameResult {
    pub id: GameId,
    pub format: String,
    /// Each record at most once.
    pub players: Vec<PlayerResult>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerResult {
    pub record: Record,
    pub winnings: Money,
    pub won: bool,
}

/// A result that beats every earlier one. A first result beats nothing, so it is neither.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Milestone {
    PersonalBest(Record),
    ChannelRecord(Record),
}

#[derive(Clone, Debug)]
pub struct Lookup {
    pub asker: Asker,
    pub query: Query,
}

/// A question about the table's own network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Query {
    Record(Record),
    /// As somebody typed it. A verified record is preferred to a claimed one.
    Name(String),
    Top {
        by: Ranking,
        period: Period,
        count: usize,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ranking {
    #[default]
    Total,
    BestGame,
    Wins,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Period {
    #[default]
    AllTime,
    /// The calendar month, in UTC.
    ThisMonth,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Report {
    /// The matching players, best first.
    Players(Vec<PlayerStats>),
    Unavailable,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerStats {
    pub name: String,
    pub games_played: u64,
    pub games_won: u64,
    pub total_winnings: Money,
    pub best_game: Money,
}
