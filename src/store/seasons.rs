//! A season's table, which is summed from the results each time that it is read.

use sqlx::{AssertSqlSafe, FromRow};

use super::db::Db;
use super::error::Result;
use super::players::PlayerId;
use super::scope::{IN_SCOPE, Scope};
use super::sql::params;

#[derive(Clone, Debug, PartialEq, Eq, FromRow)]
pub struct SeasonPlace {
    /// Such as `2026-01`.
    pub month: String,
    pub rank: u64,
    pub player_id: PlayerId,
    pub player: String,
    pub points: u64,
}

impl Db {
    /// This month's, best first.
    pub async fn season(&mut self, scope: &Scope) -> Result<Vec<SeasonPlace>> {
        let month = self.now.today().month();
        self.places(scope, [&month, &month], u32::MAX).await
    }

    /// Of every month that is over, from `first` on. The latest come first.
    pub async fn champions(&mut self, scope: &Scope, first: &str) -> Result<Vec<SeasonPlace>> {
        self.places(scope, [first, &self.now.today().last_month().month()], 1).await
    }

    /// Those of a span of months, down to a rank. The view `season_points` is the same for a whole network.
    async fn places(
        &mut self,
        scope: &Scope,
        [first, last]: [&str; 2],
        lowest: u32,
    ) -> Result<Vec<SeasonPlace>> {
        let sql = format!(
            "WITH days AS (
             SELECT player_id, substr(local_day, 1, 7) AS month, min(sum(points), cap) AS points
             FROM season_scores WHERE local_day BETWEEN ?2 AND ?3 AND {IN_SCOPE}
             GROUP BY player_id, local_day, source),
         ranked AS (
             SELECT player_id, month, sum(points) AS points,
                    rank() OVER (PARTITION BY month ORDER BY sum(points) DESC) AS rank
             FROM days GROUP BY player_id, month HAVING sum(points) > 0)
         SELECT * FROM ranked CROSS JOIN player_names USING (player_id)
         WHERE rank <= ?4 ORDER BY month DESC, rank, player_id"
        );
        let scopes = Scope::json(std::slice::from_ref(scope));
        let params = params![scopes, format!("{first}-01"), format!("{last}-31"), lowest];
        self.rows(AssertSqlSafe(sql), params).await
    }
}
