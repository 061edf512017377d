//! What a visitor can choose in a page's query string. Every part has a default.

use std::num::NonZeroU32;

use serde::Deserialize;
use smart_default::SmartDefault;
use strum::{Display, VariantArray};

use super::links::with_query;
use crate::host;
use crate::host::{Games, Leaderboard, Paging, Ranking};
use crate::table::records::Day;

const ROWS_PER_PAGE: usize = 25;

/// From 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, SmartDefault)]
pub struct PageNumber(#[default(NonZeroU32::MIN)] NonZeroU32);

impl PageNumber {
    /// The page of a leaderboard on which this rank begins.
    pub fn of_rank(rank: u64) -> u64 {
        rank.div_ceil(ROWS_PER_PAGE as u64)
    }

    pub fn get(self) -> u32 {
        self.0.get()
    }

    pub fn paging(self) -> Paging {
        let offset = (self.get() as usize - 1).saturating_mul(ROWS_PER_PAGE);
        Paging { offset, limit: ROWS_PER_PAGE }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ListQuery {
    pub page: PageNumber,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct DailyQuery {
    pub network: Option<String>,
    pub language: Option<String>,
    pub day: Option<Day>,
    pub page: PageNumber,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct LeaderboardQuery {
    pub network: Option<String>,
    pub mode: GameKind,
    pub period: Period,
    pub by: Ranking,
    pub search: String,
    pub page: PageNumber,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Display, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum GameKind {
    #[default]
    Seated,
    Open,
    Daily,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Display, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Period {
    #[default]
    All,
    Month,
    Week,
}

impl GameKind {
    pub fn games(self) -> Games {
        match self {
            Self::Seated => Games::default(),
            Self::Open => Games::Open,
            Self::Daily => Games::Daily,
        }
    }

    /// Only its solver is recorded as playing an open puzzle.
    pub fn counts_plays(self) -> bool {
        self != Self::Open
    }
}

impl LeaderboardQuery {
    pub fn of(network: &str, mode: GameKind) -> Self {
        Self { network: Some(network.to_owned()), mode, ..Self::default() }
    }

    pub fn leaderboard(&self) -> Leaderboard {
        Leaderboard {
            games: self.mode.games(),
            by: self.by,
            period: match self.period {
                Period::All => host::Period::AllTime,
                Period::Month => host::Period::ThisMonth,
                Period::Week => host::Period::ThisWeek,
            },
        }
    }

    /// To its first page.
    pub fn link(&self) -> String {
        let Self { network, mode, period, by, search, page: _ } = self;
        let network = network.as_deref().unwrap_or("");
        with_query(
            "leaderboard",
            &[
                ("network", &network),
                ("mode", mode),
                ("period", period),
                ("by", by),
                ("search", search),
            ],
        )
    }
}
