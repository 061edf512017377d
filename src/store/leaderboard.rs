//! What a leaderboard ranks, and its rows.

use serde::Deserialize;
use smart_default::SmartDefault;
use strum::{Display, EnumString, VariantArray};

use super::players::PlayerKind;
use crate::game::Money;
use crate::table::records::Day;

/// Which results are ranked, and how. The default is all seated games, by total winnings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Leaderboard {
    pub games: Games,
    pub by: Ranking,
    pub period: Period,
}

impl Leaderboard {
    pub(super) fn of_each_mode() -> [Self; 3] {
        [Games::default(), Games::Open, Games::Daily].map(|games| Self { games, ..Self::default() })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, SmartDefault)]
pub enum Games {
    #[default]
    Seated {
        format: Option<String>,
        /// Only games with a human opponent.
        people: bool,
    },
    Open,
    /// They belong to the network, so no choice of channels narrows them.
    Daily,
}

/// The figure of a [`Standing`] to rank by.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Display, VariantArray, EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Ranking {
    #[default]
    Total,
    Wins,
    Best,
}

/// In the configured time zone. A week begins on Monday.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Period {
    #[default]
    AllTime,
    ThisWeek,
    ThisMonth,
    LastMonth,
    MonthOf(Day),
    /// Only daily puzzles are ranked by the day.
    Today,
    Day(Day),
}

#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct Standing {
    /// Equal figures share a rank: 1, 1, 3.
    pub rank: u64,
    pub network: String,
    pub kind: PlayerKind,
    /// As the views show it: `ann (nick)` where there is also an account `ann`.
    #[sqlx(rename = "player")]
    pub name: String,
    pub played: u64,
    /// Games won, or open or daily puzzles solved.
    pub won: u64,
    /// Winnings, or the sum of daily scores.
    #[sqlx(try_from = "u64")]
    pub total: Money,
    /// The best game's winnings, the longest run of open puzzles, or the best daily score.
    pub best: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DailyBoard {
    Today,
    Yesterday,
    Streaks,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leader {
    pub rank: u64,
    pub name: String,
    /// A score, or the days of a streak.
    pub value: u64,
}
