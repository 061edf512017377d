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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerId(pub(super) i64);

/// One record's totals.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub id: PlayerId,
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

/// Which finished games to list. The default is all of them.
#[derive(Clone, Debug, Default)]
pub struct GameFilter {
    pub network: Option<String>,
    pub channel: Option<String>,
    /// As somebody typed it.
    pub player: Option<String>,
}
