//! How people did at one day's puzzle.

use super::schedule::DailyKey;
use crate::game::{Money, Puzzle};
use crate::store::db::Db;
use crate::store::error::Result;
use crate::store::sql::params;
use crate::store::{Page, Paging};
use crate::table::records::Day;

/// One day's finished tries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DailyStandings {
    pub day: Day,
    pub is_today: bool,
    /// The nearest days that had a puzzle, before today.
    pub previous: Option<Day>,
    pub next: Option<Day>,
    /// Only once its answer is named.
    pub puzzle: Option<Puzzle>,
    pub rows: Page<DailyStanding>,
}

#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct DailyStanding {
    pub rank: u64,
    pub name: String,
    pub solved: bool,
    #[sqlx(try_from = "u64")]
    pub score: Money,
    pub lives_left: u8,
}

impl Db {
    /// Solvers first, then by score.
    pub(super) async fn daily_page(
        &mut self,
        key: &DailyKey,
        day: Day,
        paging: Paging,
    ) -> Result<Page<DailyStanding>> {
        let sql = "SELECT rank() OVER (ORDER BY won DESC, winnings DESC) AS rank,
                       player AS name, won AS solved, winnings AS score, lives_left
                   FROM games JOIN results ON game_id = games.id JOIN player_names USING (player_id)
                   WHERE games.network = ? AND language = ? AND day = ?
                   ORDER BY rank, game_id LIMIT ? OFFSET ?";
        let params = params![key.network, key.language, day, paging.limit(), paging.offset()];
        Ok(paging.page(self.rows(sql, params).await?))
    }

    /// Today's, unless a day is given. `None` for one that is to come, or that had no puzzle.
    pub async fn daily_standings(
        &mut self,
        key: &DailyKey,
        day: Option<Day>,
        paging: Paging,
    ) -> Result<Option<DailyStandings>> {
        let today = self.daily_day().await?;
        let day = day.unwrap_or(today);
        let puzzle = match self.daily_puzzle(key, day).await? {
            _ if day > today => return Ok(None),
            None if day < today => return Ok(None),
            Some((daily, true)) => Some(daily.puzzle),
            _ => None,
        };
        let sql = "SELECT max(day) FILTER (WHERE day < ?3), min(day) FILTER (WHERE day > ?3)
                 FROM daily_puzzles WHERE network = ?1 AND language = ?2 AND day < ?4";
        let (previous, next) =
            self.row(sql, params![key.network, key.language, day, today]).await?;
        let (is_today, rows) = (day == today, self.daily_page(key, day, paging).await?);
        Ok(Some(DailyStandings { day, is_today, previous, next, puzzle, rows }))
    }
}
