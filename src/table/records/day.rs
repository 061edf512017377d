//! Calendar days. Only the store knows which one it is.

use derive_more::{Display, FromStr};
use jiff::civil::Date;
use jiff::{Span, ToSpan};
use serde::{Deserialize, Serialize};

use crate::text::{Fill, Line, Theme};

/// A date in the configured time zone. It is written, and saved, as `2026-01-31`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    FromStr,
)]

pub struct Day(pub Date);

impl Day {
    /// So many days later, or earlier if negative.
    pub fn plus(self, days: i16) -> Self {
        self.shifted(days.days())
    }

    /// The Monday that begins this day's week.
    pub fn monday(self) -> Self {
        self.plus(-i16::from(self.0.weekday().to_monday_zero_offset()))
    }

    /// The first day of the month before this day's.
    pub fn last_month(self) -> Self {
        Self(self.0.first_of_month()).shifted(-1.month())
    }

    /// As `2026-01`.
    pub fn month(self) -> String {
        self.0.strftime("%Y-%m").to_string()
    }

    fn shifted(self, by: Span) -> Self {
        Self(self.0.saturating_add(by))
    }
}

impl Fill for Day {
    fn to_line(&self, _: &Theme) -> Line {
        Line::plain(&self.to_string())
    }
}
