//! The time, in the zone in which days, weeks and months turn.

use jiff::tz::TimeZone;
use jiff::{Timestamp, Zoned};
use sqlx::SqliteConnection;

use super::sql::{datetime, decoded};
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

    pub fn utc_offset(&self) -> i32 {
        self.0.offset().seconds()
    }

    /// Midnight, or the first moment after it where the clocks skip midnight.
    pub fn start_of(&self, day: Day) -> sqlx::Result<Timestamp> {
        Ok(decoded(day.0.to_zoned(self.0.time_zone().clone()))?.timestamp())
    }

    pub fn end_of(&self, day: Day) -> sqlx::Result<Timestamp> {
        self.start_of(day.plus(1))
    }
}

/// Saves the zone for [`load_zone`].
pub(super) async fn save_zone(db: &mut SqliteConnection, now: &Now) -> sqlx::Result<()> {
    sqlx::query("REPLACE INTO settings VALUES ('timezone', ?)")
        .bind(now.0.time_zone().iana_name().unwrap_or("UTC"))
        .execute(&mut *db)
        .await?;
    Ok(())
}

/// The zone that the bot last ran in, or UTC.
pub(super) async fn load_zone(db: &mut SqliteConnection) -> sqlx::Result<TimeZone> {
    let name: Option<String> =
        sqlx::query_scalar("SELECT value FROM settings WHERE name = 'timezone'")
            .fetch_optional(db)
            .await?;
    name.map_or(Ok(TimeZone::UTC), |name| decoded(TimeZone::get(&name)))
}
