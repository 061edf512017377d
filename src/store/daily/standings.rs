//! How people did at one day's puzzle.

use sqlx::SqliteConnection;

use super::schedule::{self, DailyKey};
use crate::game::{Money, Puzzle};
use crate::store::sql::integer;
use crate::store::{Page, Paging, Reader, StoreError};
use crate::table::records::{DailyResult, Day};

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DailyStanding {
    pub rank: u64,
    pub name: String,
    pub result: DailyResult,
}

/// Solvers first, then by score.
pub(super) async fn page(
    db: &mut SqliteConnection,
    key: &DailyKey,
    day: Day,
    paging: Paging,
) -> sqlx::Result<Page<DailyStanding>> {
    let rows = sqlx::query_as(
        "SELECT rank() OVER (ORDER BY won DESC, winnings DESC), player, won, winnings, lives_left
         FROM games JOIN results ON game_id = games.id JOIN player_names USING (player_id)
         WHERE games.network = ? AND language = ? AND day = ?
         ORDER BY 1, game_id LIMIT ? OFFSET ?",
    )
    .bind(&key.network)
    .bind(&key.language)
    .bind(day)
    .bind(paging.rows_to_read())
    .bind(integer(paging.offset))
    .fetch_all(db)
    .await?;
    Ok(paging.page(rows).map(|(rank, name, solved, score, lives_left)| DailyStanding {
        rank,
        name,
        result: DailyResult { solved, score: Money(score), lives_left },
    }))
}

impl Reader {
    /// Today's, unless a day is given. `None` for one that is to come, or that had no puzzle.
    pub async fn daily_standings(
        &mut self,
        key: &DailyKey,
        day: Option<Day>,
        paging: Paging,
    ) -> Result<Option<DailyStandings>, StoreError> {
        let (db, now) = (&mut self.db, &self.now);
        let today = schedule::today(db, now).await?;
        let day = day.unwrap_or(today);
        let puzzle = match schedule::load(db, key, day, now).await? {
            _ if day > today => return Ok(None),
            None if day < today => return Ok(None),
            Some((daily, true)) => Some(daily.puzzle),
            _ => None,
        };
        let (previous, next): (Option<Day>, Option<Day>) = sqlx::query_as(
            "SELECT max(day) FILTER (WHERE day < ?3), min(day) FILTER (WHERE day > ?3)
                 FROM daily_puzzles WHERE network = ?1 AND language = ?2 AND day < ?4",
        )
        .bind(&key.network)
        .bind(&key.language)
        .bind(day)
        .bind(today)
        .fetch_one(&mut *db)
        .await?;
        let (is_today, rows) = (day == today, page(db, key, day, paging).await?);
        Ok(Some(DailyStandings { day, is_today, previous, next, puzzle, rows }))
    }
}
