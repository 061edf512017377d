//! How people have done at the daily puzzle.

use sqlx::SqliteConnection;

use super::calendar::Now;
use super::key::TableKey;
use super::marks::{self, Topic};
use super::players::{self, PlayerId};
use super::rankings::Boards;
use super::schedule;
use super::scope::{Page, Paging, Scope};
use super::sql::decoded;
use crate::game::{Money, Puzzle};
use crate::table::Record;
use crate::table::records::{
    DailyResult, DailyStatus, Day, Games, Leaderboard, PastDaily, Period, Streak,
};

/// Of the players who tie for first place, this many are named.
pub(super) const MAX_TIED: usize = 5;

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

pub(super) async fn status(
    db: &mut SqliteConnection,
    network: &str,
    record: &Record,
    now: &Now,
) -> sqlx::Result<DailyStatus> {
    let today = now.today();
    let (result, streak) = match players::of_record(db, network, record).await? {
        Some(player) => (result(db, player.id, today).await?, streak(db, player.id, today).await?),
        None => (None, Streak::default()),
    };
    let table = TableKey::daily(network, today, record);
    Ok(DailyStatus {
        today,
        puzzle: schedule::load(db, network, today).await?,
        tried: result.is_some() || marks::is_set(db, &table, Topic::DailyTry, i64::MIN).await?,
        result,
        streak,
        yesterday: yesterday(db, network, today).await?,
    })
}

pub(super) async fn yesterday(
    db: &mut SqliteConnection,
    network: &str,
    today: Day,
) -> sqlx::Result<Option<PastDaily>> {
    let day = today.plus(-1);
    let Some(daily) = schedule::load(db, network, day).await? else { return Ok(None) };
    let boards = boards_of(db, network, day).await?;
    let mut best = boards.leaders(db, MAX_TIED).await?;
    best.retain(|standing| standing.won > 0);
    Ok(Some(PastDaily { puzzle: daily.puzzle, best, players: boards.count(db).await? }))
}

/// `None` for a day that is to come, or that is past and had no puzzle.
pub(super) async fn standings(
    db: &mut SqliteConnection,
    network: &str,
    day: Day,
    paging: Paging,
    today: Day,
) -> sqlx::Result<Option<DailyStandings>> {
    let is_today = day == today;
    let puzzle = if day < today { schedule::load(db, network, day).await? } else { None };
    if !is_today && puzzle.is_none() {
        return Ok(None);
    }
    let page = boards_of(db, network, day).await?.page(db, "", paging).await?;
    let mut rows = Page { rows: Vec::new(), has_more: page.has_more };
    for row in page.rows {
        if let Some(result) = result(db, row.player.id, day).await? {
            rows.rows.push(DailyStanding { rank: row.rank, name: row.player.name, result });
        }
    }
    let (previous, next): (Option<String>, Option<String>) = sqlx::query_as(
        "SELECT max(period) FILTER (WHERE period < ?2),
                min(period) FILTER (WHERE period > ?2 AND period < ?3)
         FROM boards WHERE network = ?1 AND mode = 'daily' AND period LIKE '____-__-__'",
    )
    .bind(network)
    .bind(day.to_string())
    .bind(today.to_string())
    .fetch_one(db)
    .await?;
    let parse = |day: Option<String>| decoded(day.map(Day::try_from).transpose());
    let (previous, next) = (parse(previous)?, parse(next)?.or((!is_today).then_some(today)));
    let puzzle = puzzle.map(|daily| daily.puzzle);
    Ok(Some(DailyStandings { day, is_today, previous, next, puzzle, rows }))
}

async fn boards_of(db: &mut SqliteConnection, network: &str, day: Day) -> sqlx::Result<Boards> {
    let board = Leaderboard { games: Games::Daily, period: Period::Day(day), ..Default::default() };
    Boards::find(db, &Scope::all(network), &board, day).await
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
