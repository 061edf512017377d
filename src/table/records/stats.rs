//! Rankings, players' records and past games, as the store reports them.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Day, GameOutcome, Mode, RoundKind};
use crate::game::Money;
use crate::table::Record;
use crate::text::{Line, Theme};
use strum::{Display, VariantArray};

/// Which results are ranked, and how. The default is all seated games, by total winnings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Leaderboard {
    pub games: Games,
    pub by: Ranking,
    pub period: Period,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Games {
    Seated {
        format: Option<String>,
        /// Only games with a human opponent.
        people: bool,
    },
    Open,
    /// They belong to the network, so no choice of channels narrows them.
    Daily,
}

impl Default for Games {
    fn default() -> Self {
        Self::Seated { format: None, people: false }
    }
}

/// The figure of a [`Standing`] to rank by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Display, VariantArray)]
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

/// One row of a leaderboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    /// Equal figures share a rank: 1, 1, 3.
    pub rank: u64,
    /// As the views show it: `ann (nick)` where there is also an account `ann`.
    pub name: String,
    pub played: u64,
    /// Games won, or open or daily puzzles solved.
    pub won: u64,
    /// Winnings, or the sum of daily scores.
    pub total: Money,
    /// The best game's winnings, the longest run of open puzzles, or the best daily score.
    pub best: u64,
}

/// One record's figures for all time, each ranked by its total. It has at least one of the three.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub name: String,
    pub games: Option<Standing>,
    pub open: Option<Standing>,
    pub daily: Option<Standing>,
    /// Puzzles solved in seated games.
    pub solves: u64,
    /// Seated games won since the last loss.
    pub win_streak: u64,
    pub daily_streak: Streak,
}

/// Days in a row on which the daily puzzle was solved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Streak {
    /// It ends today, or yesterday if today's try is not over.
    pub current: u64,
    pub best: u64,
}

/// One row of `daily_results`, without its player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DailyResult {
    pub solved: bool,
    pub score: Money,
    pub lives_left: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameSummary {
    /// The `game_id` of every view.
    pub id: i64,
    pub network: String,
    /// Empty for a daily puzzle.
    pub channel: String,
    pub mode: Mode,
    /// Unknown for a game that began before history was kept.
    pub started_at: Option<Timestamp>,
    /// `None` while it is being played.
    pub end: Option<(GameOutcome, Timestamp)>,
    /// Winners first, then by winnings. A seat whose players were all erased is left out.
    pub seats: Vec<SeatSummary>,
    /// Those that are over, in order.
    pub puzzles: Vec<PuzzleSummary>,
    /// Whether anybody has a result from it.
    pub counts: bool,
    pub is_adjusted: bool,
    pub winner_erased: bool,
}

impl GameSummary {
    /// How it ended, if no winner can be named.
    pub fn without_winner(&self, theme: &Theme) -> Option<Line> {
        match self.end {
            Some((GameOutcome::Abandoned, _)) => Some(theme.last_abandoned()),
            Some((GameOutcome::Stopped, _)) => Some(theme.last_stopped()),
            _ if self.seats.iter().any(|seat| seat.won) => None,
            _ if self.winner_erased => Some(theme.winner_erased()),
            _ => Some(theme.web_no_winner()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatSummary {
    pub players: Vec<SeatedPlayer>,
    pub winnings: Money,
    pub won: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatedPlayer {
    pub name: String,
    pub is_computer: bool,
    /// Whether the game counted for them, so that they have a [`Profile`].
    pub has_record: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleSummary {
    pub round: u32,
    pub kind: RoundKind,
    pub category: String,
    /// `None` for a daily puzzle whose answer is yet to be named.
    pub answer: Option<String>,
    pub solved: bool,
    /// `None` if nobody solved it, or the solver was erased.
    pub solved_by: Option<String>,
    pub winnings: Money,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Who {
    Record(Record),
    /// As somebody typed it. An account is preferred to a nick, and a nick to a relayed name.
    Name(String),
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
    /// A score, the days of a streak, or a season's points.
    pub value: u64,
}

/// Yesterday's daily puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastDaily {
    /// `None` if the day had no puzzle.
    pub answer: Option<String>,
    /// The best solver, or all who tied. Empty if nobody solved it.
    pub best: Vec<String>,
    pub score: Money,
}
