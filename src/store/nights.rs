//! When each channel's next game night is.

use jiff::civil::{DateTime, Time, Weekday};
use jiff::{SignedDuration, ToSpan, Zoned};

use super::sql::{decoded, for_table};
use super::{Reader, Store, StoreError, TableKey};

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

impl Reader {
    /// One table's, or every table's.
    pub async fn night_plans(
        &mut self,
        of: Option<&TableKey>,
    ) -> Result<Vec<NightPlan>, StoreError> {
        let rows: Vec<(String, String, String, bool, String, bool)> = sqlx::query_as(
            "SELECT network, channel, at, weekly, category, reminded FROM night_plans
             WHERE ?1 IS NULL OR (network = ?1 AND channel = ?2) ORDER BY at",
        )
        .bind(of.map(|table| &table.network))
        .bind(of.map(|table| &table.channel))
        .fetch_all(&mut self.db)
        .await?;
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
    ) -> Result<(), StoreError> {
        let now = self.now().0;
        let wait = |wall: DateTime| {
            Some(now.duration_until(&wall.to_zoned(now.time_zone().clone()).ok()?))
        };
        let days =
            now.date().series(1.day()).filter(|day| weekday.is_none_or(|it| it == day.weekday()));
        let next =
            days.map(|day| day.to_datetime(time)).find(|&it| wait(it) > Some(SignedDuration::ZERO));
        let sql = "REPLACE INTO night_plans VALUES (?, ?, ?, ?, ?, ?)";
        let query = for_table(table, sql).bind(next.map(|wall| wall.to_string())).bind(is_weekly);
        let query = query.bind(category).bind(next.and_then(wait) <= Some(NightPlan::REMINDER));
        self.execute(query).await.map(drop)
    }

    /// Returns whether there was one.
    pub async fn cancel_night(&self, table: &TableKey) -> Result<bool, StoreError> {
        let query = for_table(table, "DELETE FROM night_plans WHERE network = ? AND channel = ?");
        Ok(self.execute(query).await? > 0)
    }

    pub async fn note_reminder(&self, plan: &NightPlan) -> Result<(), StoreError> {
        let sql =
            "UPDATE night_plans SET reminded = 1 WHERE network = ? AND channel = ? AND at = ?";
        let query = for_table(&plan.table, sql).bind(plan.wall.to_string());
        self.execute(query).await.map(drop)
    }

    /// It has begun or was missed. A weekly one moves on by a week.
    pub async fn pass_night(&self, plan: &NightPlan) -> Result<(), StoreError> {
        let sql = "DELETE FROM night_plans WHERE network = ?1 AND channel = ?2 AND at = ?3 AND NOT weekly;
                   UPDATE night_plans SET at = ?4, reminded = 0 WHERE network = ?1 AND channel = ?2 AND at = ?3";
        let query = for_table(&plan.table, sql).bind(plan.wall.to_string());
        let query = query.bind(plan.wall.saturating_add(1.week()).to_string());
        self.execute(query).await.map(drop)
    }
}
