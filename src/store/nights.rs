//! When each channel's next game night is.

use jiff::civil::{DateTime, Time, Weekday};
use jiff::{SignedDuration, ToSpan, Zoned};

use super::db::Db;
use super::error::Result;
use super::sql::{decoded, params};
use super::{Store, TableKey};

#[derive(Clone, Debug, PartialEq)]
pub struct NightPlan {
    pub table: TableKey,
    /// By the clock on the wall, which may skip it or show it twice.
    wall: DateTime,
    pub at: Zoned,
    pub is_weekly: bool,
    /// Empty for any.
    pub category: String,
    pub is_reminded: bool,
    /// Negative once it is due.
    pub wait: SignedDuration,
}

impl NightPlan {
    pub const REMINDER: SignedDuration = SignedDuration::from_hours(1);

    /// Its start, and if it is weekly those of the weeks after.
    pub fn starts(&self) -> impl Iterator<Item = Zoned> {
        let weeks = self.wall.series(1.week()).take(if self.is_weekly { usize::MAX } else { 1 });
        weeks.filter_map(|wall| wall.to_zoned(self.at.time_zone().clone()).ok())
    }
}

impl Db {
    /// One table's, or every table's.
    pub async fn night_plans(&mut self, of: Option<&TableKey>) -> Result<Vec<NightPlan>> {
        let sql = "SELECT network, channel, at, weekly, category, reminded FROM night_plans
             WHERE ?1 IS NULL OR (network = ?1 AND channel = ?2) ORDER BY at";
        let params = params![of.map(|table| &table.network), of.map(|table| &table.channel)];
        let rows: Vec<(_, _, String, _, _, _)> = self.rows(sql, params).await?;
        let mut plans = Vec::new();
        for (network, channel, wall, is_weekly, category, is_reminded) in rows {
            let wall: DateTime = decoded(wall.parse())?;
            let at = decoded(wall.to_zoned(self.now.0.time_zone().clone()))?;
            let (table, wait) = (TableKey { network, channel }, self.now.0.duration_until(&at));
            plans.push(NightPlan { table, wall, at, is_weekly, category, is_reminded, wait });
        }
        Ok(plans)
    }
}

impl Store {
    /// For the next such time, in place of any other plan.
    pub async fn plan_night(
        &self,
        table: &TableKey,
        weekday: Option<Weekday>,
        time: Time,
        is_weekly: bool,
        category: &str,
    ) -> Result<()> {
        let now = self.now().0;
        let wait = |wall: DateTime| {
            Some(now.duration_until(&wall.to_zoned(now.time_zone().clone()).ok()?))
        };
        let days =
            now.date().series(1.day()).filter(|day| weekday.is_none_or(|it| it == day.weekday()));
        let next =
            days.map(|day| day.to_datetime(time)).find(|&it| wait(it) > Some(SignedDuration::ZERO));
        let is_reminded = next.and_then(wait) <= Some(NightPlan::REMINDER);
        let next = next.map(|wall| wall.to_string());
        let params = params![table.network, table.channel, next, is_weekly, category, is_reminded];
        self.execute("REPLACE INTO night_plans VALUES (?, ?, ?, ?, ?, ?)", params).await
    }

    /// Returns whether there was one.
    pub async fn cancel_night(&self, table: &TableKey) -> Result<bool> {
        let sql = "DELETE FROM night_plans WHERE network = ? AND channel = ?";
        Ok(self.rows_changed(sql, params![table.network, table.channel]).await? > 0)
    }

    pub async fn note_reminder(&self, NightPlan { table, wall, .. }: &NightPlan) -> Result<()> {
        let sql =
            "UPDATE night_plans SET reminded = 1 WHERE network = ? AND channel = ? AND at = ?";
        self.execute(sql, params![table.network, table.channel, wall.to_string()]).await
    }

    /// It has begun or was missed. A weekly one moves on by a week.
    pub async fn pass_night(&self, NightPlan { table, wall, .. }: &NightPlan) -> Result<()> {
        let sql = "DELETE FROM night_plans WHERE network = ?1 AND channel = ?2 AND at = ?3 AND NOT weekly;
                   UPDATE night_plans SET at = ?4, reminded = 0 WHERE network = ?1 AND channel = ?2 AND at = ?3";
        let next = wall.saturating_add(1.week()).to_string();
        self.execute(sql, params![table.network, table.channel, wall.to_string(), next]).await
    }
}
