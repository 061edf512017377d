//! The time, in the zone in which days, weeks and months turn.

use jiff::tz::TimeZone;
use jiff::{Timestamp, Zoned};

use super::db::Db;
use super::error::Result;
use super::sql::{datetime, decoded, params};
use crate::table::records::Day;

#[derive(Clone, Debug)]
pub(super) struct Now(pub Zoned);

impl Now {
    pub fn in_zone(zone: TimeZone) -> Self {
        Self(Timestamp::now().to_zoned(zone))
    }

    pub fn today(&self) -> Day {
        Day(self.0.date())
    }

    pub fn unix(&self) -> i64 {
        self.0.timestamp().as_second()
    }

    /// In UTC.
    pub fn datetime(&self) -> String {
        datetime(self.0.timestamp())
    }

    /// Midnight, or the first moment after it where the clocks skip midnight.
    pub fn start_of(&self, day: Day) -> Result<Timestamp> {
        Ok(decoded(day.0.to_zoned(self.0.time_zone().clone()))?.timestamp())
    }
}

impl Db {
    pub(super) async fn save_zone(&mut self) -> Result<()> {
        let zone = params![self.now.0.time_zone().iana_name().unwrap_or("UTC")];
        self.execute("REPLACE INTO settings VALUES ('timezone', ?)", zone).await
    }

    /// The zone that the bot last ran in, or UTC.
    pub(super) async fn load_zone(&mut self) -> Result<TimeZone> {
        let sql = "SELECT value FROM settings WHERE name = 'timezone'";
        let name: Option<String> = self.column(sql, params![]).await?.pop();
        name.map_or(Ok(TimeZone::UTC), |name| decoded(TimeZone::get(&name)))
    }
}
