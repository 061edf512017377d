//! Which puzzle each network has for each day and language, and when a day turns.

use jiff::SignedDuration;
use sqlx::{FromRow, SqliteConnection};

use crate::daily::DailyPuzzle;
use crate::game::Puzzle;
use crate::store::calendar::Now;
use crate::store::sql::{datetime, decoded, from_json, to_json};
use crate::store::{Reader, Store, StoreError, reports};
use crate::table::records::Day;

/// Puzzles are chosen this many days early, so that a channel has not just played one.
const DAYS_AHEAD: i16 = 2;
/// How long after its day a try may go on. Then the answer is named.
const GRACE: SignedDuration = SignedDuration::from_hours(1);
/// For this many days, a channel is dealt any puzzle that it has not seen before a past daily.
const DAYS_AVOIDED: i16 = 7;

/// One of a network's daily puzzles.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DailyKey {
    pub network: String,
    pub language: String,
}

/// What is needed to choose the coming puzzles.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DailyPlan {
    /// Today and the coming days, as far as they have no puzzle.
    pub missing: Vec<Day>,
    /// The fingerprints of the network's latest puzzles, latest first. Dailies count as latest.
    pub recent: Vec<u64>,
    /// The puzzles that games under way have been dealt.
    pub in_play: Vec<Puzzle>,
}

/// Fingerprints.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Withheld {
    /// Retired puzzles, and every daily whose answer is yet to be named.
    pub never: Vec<u64>,
    /// Dailies that were named lately.
    pub avoided: Vec<u64>,
}

impl Withheld {
    /// How many puzzles one daily keeps from tables: yesterday's, today's and the coming days'.
    pub const BY_A_DAILY: usize = DAYS_AHEAD as usize + 2;
}

#[derive(FromRow)]
struct Row {
    category: String,
    puzzle: String,
    whole: Option<String>,
    seed: i64,
    rules: String,
    is_named: bool,
}

/// The day's puzzle, and whether its answer has been named.
pub(super) async fn load(
    db: &mut SqliteConnection,
    key: &DailyKey,
    day: Day,
    now: &Now,
) -> sqlx::Result<Option<(DailyPuzzle, bool)>> {
    let row: Option<Row> = sqlx::query_as(
        "SELECT *, named_at <= ? AS is_named FROM daily_puzzles
         WHERE network = ? AND language = ? AND day = ?",
    )
    .bind(now.datetime())
    .bind(&key.network)
    .bind(&key.language)
    .bind(day)
    .fetch_optional(db)
    .await?;
    let Some(row) = row else { return Ok(None) };
    let puzzle = match &row.whole {
        Some(json) => from_json(json)?,
        None => decoded(Puzzle::new(&row.category, &row.puzzle, None))?,
    };
    let (seed, rules) = (row.seed.cast_unsigned(), from_json(&row.rules)?);
    Ok(Some((DailyPuzzle { puzzle, seed, rules }, row.is_named)))
}

/// The day on which tries now begin. A change of zone, which moves the date by up to two days,
/// never takes it back to one that has ended or to before one that has begun.
pub(in crate::store) async fn today(db: &mut SqliteConnection, now: &Now) -> sqlx::Result<Day> {
    sqlx::query_scalar(
        "SELECT max(?1,
             coalesce((SELECT date(max(day), '+1 day') FROM daily_puzzles
                       WHERE ends_at BETWEEN datetime(?2, '-2 days') AND ?2), ''),
             coalesce((SELECT max(day) FROM daily_tries WHERE day <= date(?1, '+2 days')), ''))",
    )
    .bind(now.today())
    .bind(now.datetime())
    .fetch_one(db)
    .await
}

/// The earliest day whose tries may still be under way, going by the present zone.
pub(super) fn first_unnamed(now: &Now) -> Day {
    Day(now.0.saturating_sub(GRACE).date())
}

/// Moves the end of each day that has not ended to the present zone's midnight.
pub(in crate::store) async fn follow_zone(
    db: &mut SqliteConnection,
    now: &Now,
) -> sqlx::Result<()> {
    let days = sqlx::query_scalar("SELECT DISTINCT day FROM daily_puzzles WHERE ends_at > ?");
    for day in days.bind(now.datetime()).fetch_all(&mut *db).await? {
        let (ends_at, named_at) = end_of(day, now)?;
        sqlx::query(
            "UPDATE daily_puzzles SET ends_at = ?, named_at = ? WHERE day = ? AND ends_at > ?",
        )
        .bind(ends_at)
        .bind(named_at)
        .bind(day)
        .bind(now.datetime())
        .execute(&mut *db)
        .await?;
    }
    Ok(())
}

/// When a day ends, which is not before now, and when its answer is named.
fn end_of(day: Day, now: &Now) -> sqlx::Result<(String, String)> {
    let end = now.end_of(day)?.max(now.0.timestamp());
    Ok((datetime(end), datetime(decoded(end.checked_add(GRACE))?)))
}

impl Store {
    /// The day of the next answer to be named.
    pub fn first_unnamed_day(&self) -> Day {
        first_unnamed(&self.now())
    }

    /// Gives this daily the days that were stored when a network had only one.
    pub async fn adopt_dailies(&self, key: &DailyKey) -> Result<(), StoreError> {
        let query = sqlx::query(
            "UPDATE games SET language = ?2 WHERE network = ?1 AND channel = '' AND language = '';
                 UPDATE daily_tries SET language = ?2 WHERE network = ?1 AND language = '';
                 UPDATE daily_puzzles SET language = ?2 WHERE network = ?1 AND language = ''",
        )
        .bind(&key.network)
        .bind(&key.language);
        self.execute(query).await.map(drop)
    }

    /// Changes nothing if the day has a puzzle.
    pub async fn schedule_daily(
        &self,
        key: &DailyKey,
        day: Day,
        daily: &DailyPuzzle,
        fingerprint: u64,
    ) -> Result<(), StoreError> {
        let now = self.now();

        let (ends_at, named_at) = end_of(day, &now)?;
        let query = sqlx::query(
            "INSERT INTO daily_puzzles VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                 ON CONFLICT DO NOTHING",
        )
        .bind(&key.network)
        .bind(&key.language)
        .bind(day)
        .bind(ends_at)
        .bind(named_at)
        .bind(fingerprint.cast_signed())
        .bind(daily.puzzle.category())
        .bind(daily.puzzle.text())
        .bind(daily.seed.cast_signed())
        .bind(to_json(&daily.rules)?)
        .bind(to_json(&daily.puzzle)?);
        self.execute(query).await.map(drop)
    }
}

impl Reader {
    pub async fn daily_plan(
        &mut self,
        key: &DailyKey,
        recent: u32,
    ) -> Result<DailyPlan, StoreError> {
        let (db, now) = (&mut self.db, &self.now);
        let today = today(db, now).await?;
        let mut missing = Vec::new();
        for day in (0..=DAYS_AHEAD).map(|days| today.plus(days)) {
            if load(db, key, day, now).await?.is_none() {
                missing.push(day);
            }
        }
        if missing.is_empty() {
            return Ok(DailyPlan::default());
        }
        let recent: Vec<i64> = sqlx::query_scalar(
            "SELECT fingerprint FROM (
                     SELECT fingerprint, showing FROM shown_puzzles WHERE network = ?1
                     UNION ALL
                     SELECT fingerprint, unixepoch(day) FROM daily_puzzles WHERE network = ?1)
                 GROUP BY fingerprint ORDER BY max(showing) DESC LIMIT ?2",
        )
        .bind(&key.network)
        .bind(recent)
        .fetch_all(&mut *db)
        .await?;
        let dealt: Vec<String> = sqlx::query_scalar(
            "SELECT DISTINCT atom FROM saved_setups,
                     json_tree(CASE WHEN json_valid(setup) THEN setup END)
                 WHERE key = 'text' AND type = 'text'",
        )
        .fetch_all(db)
        .await?;
        Ok(DailyPlan {
            missing,
            recent: recent.into_iter().map(i64::cast_unsigned).collect(),
            in_play: dealt.iter().filter_map(|text| Puzzle::new("", text, None).ok()).collect(),
        })
    }

    /// On every network, since one web board shows them all.
    pub async fn withheld(&mut self) -> Result<Withheld, StoreError> {
        let (db, now) = (&mut self.db, &self.now);
        let dailies: Vec<(i64, bool)> =
            sqlx::query_as("SELECT fingerprint, named_at <= ? FROM daily_puzzles WHERE day >= ?")
                .bind(now.datetime())
                .bind(now.today().plus(-DAYS_AVOIDED))
                .fetch_all(&mut *db)
                .await?;
        let mut withheld = Withheld { never: reports::retired(db).await?, avoided: Vec::new() };
        for (print, is_named) in dailies {
            let list = if is_named { &mut withheld.avoided } else { &mut withheld.never };
            list.push(print.cast_unsigned());
        }
        Ok(withheld)
    }
}
