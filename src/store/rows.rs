//! What the database is asked about, and what it answers.

use std::fmt;

use crate::game::Money;
use crate::table::{PlayerStats, RecordKind};

/// Names a table for as long as the database lasts, so a front end must always spell it the same.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TableKey {
    pub network: String,
    pub channel: String,
}

impl fmt::Display for TableKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.channel, self.network)
    }
}

/// One row of a leaderboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub network: String,
    pub kind: RecordKind,
    pub stats: PlayerStats,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FinishedGame {
    pub id: i64,
    pub table: TableKey,
    pub format: String,
    /// UTC, as `2026-01-31 18:05:00`.
    pub finished_at: String,
    /// Winners first, then by winnings.
    pub players: Vec<Share>,
}

/// What one player took from one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Share {
    pub player: String,
    pub winnings: Money,
    pub won: bool,
}
