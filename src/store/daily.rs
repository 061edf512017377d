//! How people have done at the daily puzzle.

use sqlx::SqliteConnection;

use super::error::StoreError;
use super::key::TableKey;
use super::marks::{self, Topic};
use super::players::{self, PlayerId};
use super::rankings::{self, Find};
use super::reader::Reader;
use super::schedule;
use super::scope::{Page, Paging, Scope};
use super::sql::decoded;
use crate::game::{Money, Puzzle};
use crate::table::Record;
use crate::table::records::{
    DailyResult, DailyStatus, Day, Games, Leaderboard, PastDaily, Period, Streak,
};

/// One day's finished tries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DailyStandings {
    pub day: Day,
    pub is_today: bool,
    /// The nearest days on which somebody finished, or today.
    pub previous: Option<Day>,
    pub next: Option<Day>,
    /// Only once the day is over.
    pub puzzle: Option<Puzzle>,
    pub rows: Page<DailyStanding>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DailyStanding {
    pub rank: u64,
    pub name: String,
    pub result: DailyResult,
}

pub(super) async fn yesterday(
    db: &mut SqliteConnection,
    network: &str,
    today: Day,
) -> sqlx::Result<Option<PastDaily>> {
    let day = today.plus(-1);
    let Some(daily) = schedule::load(db, network, day).await? else { return Ok(None) };
    let mut best = rankings::leaders(db, network, &board_of(day), day).await?;
    best.retain(|standing| standing.won > 0);
    let count =
        "SELECT count(*) FROM game_scores WHERE mode = 'daily' AND network = ? AND local_day = ?";
    let players =
        sqlx::query_scalar(count).bind(network).bind(day.to_string()).fetch_one(db).await?;
    Ok(Some(PastDaily { puzzle: daily.puzzle, best, players }))
}

fn board_of(day: Day) -> Leaderboard {
    Leaderboard { games: Games::Daily, period: Period::Day(day), ..Default::default() }
}

async fn result(
    db: &mut SqliteConnection,
    player: PlayerId,
    day: Day,
) -> sqlx::Result<Option<DailyResult>> {
    let row = sqlx::query_as(
        "SELECT won, winnings, lives_left FROM results CROSS JOIN games ON games.id = game_id
         WHERE player_id = ? AND day = ?",
    )
    .bind(player)
    .bind(day.to_string())
    .fetch_optional(db)
    .await?;
    Ok(row.map(|(solved, score, lives_left)| DailyResult {
        solved,
        score: Money(score),
        lives_left,
    }))
}

pub(super) async fn streak(
    db: &mut SqliteConnection,
    player: PlayerId,
    today: Day,
) -> sqlx::Result<Streak> {
    // Within a streak, a day's number less its place among the solved days is constant.
    let (current, best) = sqlx::query_as(
        "WITH tries AS MATERIALIZED (
                 SELECT day, won FROM results CROSS JOIN games ON games.id = game_id
                 WHERE player_id = ?1 AND day IS NOT NULL),
             solved AS (
                 SELECT day, julianday(day) - row_number() OVER (ORDER BY day) AS streak
                 FROM tries WHERE won),
             streaks AS (SELECT count(*) AS days, max(day) AS last FROM solved GROUP BY streak)
         SELECT coalesce(max(days) FILTER (
                    WHERE last >= ?2 AND last = (SELECT max(day) FROM tries)), 0),
                coalesce(max(days), 0)
         FROM streaks",
    )
    .bind(player)
    .bind(today.plus(-1).to_string())
    .fetch_one(db)
    .await?;
    Ok(Streak { current, best })
}

impl Reader {
    pub async fn daily_status(
        &mut self,
        network: &str,
        record: &Record,
    ) -> Result<DailyStatus, StoreError> {
        let today = self.now.today();
        let (result, streak) = match players::of_record(&mut self.db, network, record).await? {
            Some(player) => (
                result(&mut self.db, player.id, today).await?,
                streak(&mut self.db, player.id, today).await?,
            ),
            None => (None, Streak::default()),
        };
        let table = TableKey::daily(network, today, record);
        Ok(DailyStatus {
            today,
            puzzle: schedule::load(&mut self.db, network, today).await?,
            tried: result.is_some()
                || marks::is_set(&mut self.db, &table, Topic::DailyTry, i64::MIN).await?,
            result,
            streak,
            yesterday: yesterday(&mut self.db, network, today).await?,
        })
    }

    /// Of one day, or of today. `None` for a day that is to come, or that is past and had no puzzle.
    pub async fn daily_standings(
        &mut self,
        network: &str,
        day: Option<Day>,
        paging: Paging,
    ) -> Result<Option<DailyStandings>, StoreError> {
        let today = self.now.today();
        let day = day.unwrap_or(today);
        let is_today = day == today;
        let puzzle =
            if day < today { schedule::load(&mut self.db, network, day).await? } else { None };
        if !is_today && puzzle.is_none() {
            return Ok(None);
        }
        let page = self.ranking(&[Scope::all(network)], &board_of(day), Find::All, paging).await?;
        let mut rows = Page { rows: Vec::new(), has_more: page.has_more };
        for row in page.rows {
            if let Some(result) = result(&mut self.db, row.player.id, day).await? {
                rows.rows.push(DailyStanding { rank: row.rank, name: row.player.name, result });
            }
        }
        let (previous, next): (Option<String>, Option<String>) = sqlx::query_as(
            "WITH days AS NOT MATERIALIZED (
             SELECT local_day FROM game_scores WHERE mode = 'daily' AND network = ?1)
         SELECT (SELECT max(local_day) FROM days WHERE local_day < ?2),
                (SELECT min(local_day) FROM days WHERE local_day > ?2 AND local_day < ?3)",
        )
        .bind(network)
        .bind(day.to_string())
        .bind(today.to_string())
        .fetch_one(&mut self.db)
        .await?;
        let parse = |day: Option<String>| decoded(day.map(Day::try_from).transpose());
        let (previous, next) = (parse(previous)?, parse(next)?.or((!is_today).then_some(today)));
        let puzzle = puzzle.map(|daily| daily.puzzle);
        Ok(Some(DailyStandings { day, is_today, previous, next, puzzle, rows }))
    }
}
