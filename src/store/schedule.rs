//! Which puzzle each network has for each day.

use sqlx::{FromRow, SqliteConnection};

use super::error::StoreError;
use super::handle::Store;
use super::reader::Reader;
use super::reports;
use super::sql::{datetime, decoded, showings};
use crate::game::Puzzle;
use crate::table::records::{DailyPuzzle, Day};

/// Puzzles are chosen this many days early, so that no running game can hold one of them.
const DAYS_AHEAD: i16 = 2;
/// No channel is dealt a daily puzzle for this many days afterwards.
const DAYS_WITHHELD: i16 = 7;

/// What is needed to choose a network's coming daily puzzles.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DailyPlan {
    /// Today and the coming days, as far as they have no puzzle.
    pub missing: Vec<Day>,
    /// As [`Reader::shown`](super::Reader::shown), for the whole network. Daily puzzles count as
    /// later than any channel's. It is empty if no day is missing.
    pub seen: Vec<(u64, u64)>,
}

/// The fingerprints of puzzles that are not to be dealt.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Withheld {
    pub retired: Vec<u64>,
    /// The network's recent and coming daily puzzles.
    pub dailies: Vec<u64>,
    /// The one of `dailies` that is being played.
    pub today: Option<u64>,
}

impl Store {
    /// Changes nothing if the day has a puzzle.
    pub async fn schedule_daily(
        &self,
        network: &str,
        daily: &DailyPuzzle,
        fingerprint: u64,
    ) -> Result<(), StoreError> {
        let now = self.now();
        let insert = sqlx::query(
            "INSERT INTO daily_puzzles VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        )
        .bind(network)
        .bind(daily.day.to_string())
        .bind(datetime(now.end_of(daily.day)?))
        .bind(fingerprint.cast_signed())
        .bind(daily.puzzle.category())
        .bind(daily.puzzle.text())
        .bind(daily.seed.cast_signed())
        .bind(&daily.setup);
        self.write(async |db| insert.execute(db).await.map(drop)).await
    }
}

#[derive(FromRow)]
struct DailyRow {
    category: String,
    puzzle: String,
    seed: i64,
    setup: String,
}

pub(super) async fn load(
    db: &mut SqliteConnection,
    network: &str,
    day: Day,
) -> sqlx::Result<Option<DailyPuzzle>> {
    let query = sqlx::query_as("SELECT * FROM daily_puzzles WHERE network = ? AND day = ?");
    let row = query.bind(network).bind(day.to_string()).fetch_optional(db).await?;
    let Some(DailyRow { category, puzzle, seed, setup }) = row else { return Ok(None) };
    let puzzle = decoded(Puzzle::new(&category, &puzzle, None))?;
    Ok(Some(DailyPuzzle { day, puzzle, seed: seed.cast_unsigned(), setup }))
}

impl Reader {
    pub async fn daily_plan(&mut self, network: &str) -> Result<DailyPlan, StoreError> {
        let today = self.now.today();
        let scheduled: Vec<String> =
            sqlx::query_scalar("SELECT day FROM daily_puzzles WHERE network = ? AND day >= ?")
                .bind(network)
                .bind(today.to_string())
                .fetch_all(&mut self.db)
                .await?;
        let days = (0..=DAYS_AHEAD).map(|days| today.plus(days));
        let missing: Vec<_> = days.filter(|day| !scheduled.contains(&day.to_string())).collect();
        if missing.is_empty() {
            return Ok(DailyPlan::default());
        }
        let json: String = sqlx::query_scalar(
            "SELECT json_group_array(json_array(fingerprint, showing)) FROM (
             SELECT fingerprint, max(showing) AS showing FROM (
                 SELECT fingerprint, showing FROM shown_puzzles WHERE network = ?1
                 UNION ALL
                 SELECT fingerprint, unixepoch(day) FROM daily_puzzles WHERE network = ?1)
             GROUP BY fingerprint)",
        )
        .bind(network)
        .fetch_one(&mut self.db)
        .await?;
        Ok(DailyPlan { missing, seen: showings(&json)? })
    }

    pub async fn withheld(&mut self, network: &str) -> Result<Withheld, StoreError> {
        let today = self.now.today();
        let dailies: Vec<(String, i64)> = sqlx::query_as(
            "SELECT day, fingerprint FROM daily_puzzles WHERE network = ? AND day >= ?",
        )
        .bind(network)
        .bind(today.plus(-DAYS_WITHHELD).to_string())
        .fetch_all(&mut self.db)
        .await?;
        let today = dailies
            .iter()
            .find(|(day, _)| *day == today.to_string())
            .map(|row| row.1.cast_unsigned());
        let dailies = dailies.into_iter().map(|(_, print)| print.cast_unsigned()).collect();
        Ok(Withheld { retired: reports::retired(&mut self.db).await?, dailies, today })
    }
}
