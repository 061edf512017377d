//! The questions of `!stats` and `!top`. [`StoreRequest`](super::StoreRequest) replaces them.

use super::{Period, Ranking};
use crate::game::Money;
use crate::table::Record;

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerStats {
    pub name: String,
    pub games_played: u64,
    pub games_won: u64,
    pub total_winnings: Money,
    pub best_game: Money,
}
