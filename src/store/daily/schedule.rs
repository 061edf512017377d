//! Which puzzle each network has for each day and language, and when a day turns.

use jiff::SignedDuration;
use sqlx::FromRow;

use crate::daily::DailyPuzzle;
use crate::game::Puzzle;
use crate::store::Store;
use crate::store::calendar::Now;
use crate::store::db::Db;
use crate::store::error::Result;
use crate::store::sql::{datetime, decoded, from_json, params, to_json};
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

impl Now {
    /// The earliest day whose tries may still be under way, going by the present zone.
    pub(super) fn first_unnamed_day(&self) -> Day {
        Day(self.0.saturating_sub(GRACE).date())
    }

    /// When a day ends, which is not before now, and when its answer is named.
    fn end_of(&self, day: Day) -> Result<(String, String)> {
        let end = self.start_of(day.plus(1))?.max(self.0.timestamp());
        Ok((datetime(end), datetime(decoded(end.checked_add(GRACE))?)))
    }
}

impl Store {
    /// The day of the next answer to be named.
    pub fn first_unnamed_day(&self) -> Day {
        self.now().first_unnamed_day()
    }

    /// Gives this daily the days that were stored when a network had only one.
    pub async fn adopt_dailies(&self, key: &DailyKey) -> Result<()> {
        let sql =
            "UPDATE games SET language = ?2 WHERE network = ?1 AND channel = '' AND language = '';
                 UPDATE daily_tries SET language = ?2 WHERE network = ?1 AND language = '';
                 UPDATE daily_puzzles SET language = ?2 WHERE network = ?1 AND language = ''";
        self.execute(sql, params![key.network, key.language]).await
    }

    /// Changes nothing if the day has a puzzle.
    pub async fn schedule_daily(
        &self,
        key: &DailyKey,
        day: Day,
        daily: &DailyPuzzle,
        fingerprint: u64,
    ) -> Result<()> {
        let (ends_at, named_at) = self.now().end_of(day)?;
        let sql = "INSERT INTO daily_puzzles VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                 ON CONFLICT DO NOTHING";
        let params = params![
            key.network,
            key.language,
            day,
            ends_at,
            named_at,
            fingerprint.cast_signed(),
            daily.puzzle.category(),
            daily.puzzle.text(),
            daily.seed.cast_signed(),
            to_json(&daily.rules)?,
            to_json(&daily.puzzle)?
        ];
        self.execute(sql, params).await
    }
}

impl Db {
    /// The day's puzzle, and whether its answer has been named.
    pub(super) async fn daily_puzzle(
        &mut self,
        key: &DailyKey,
        day: Day,
    ) -> Result<Option<(DailyPuzzle, bool)>> {
        let sql = "SELECT *, named_at <= ? AS is_named FROM daily_puzzles
         WHERE network = ? AND language = ? AND day = ?";
        let params = params![self.now.datetime(), key.network, key.language, day];
        let Some(row) = self.rows::<Row>(sql, params).await?.pop() else { return Ok(None) };
        let puzzle = match &row.whole {
            Some(json) => from_json(json)?,
            None => decoded(Puzzle::new(&row.category, &row.puzzle, None))?,
        };
        let (seed, rules) = (row.seed.cast_unsigned(), from_json(&row.rules)?);
        Ok(Some((DailyPuzzle { puzzle, seed, rules }, row.is_named)))
    }

    /// The day on which tries now begin. A change of zone, which moves the date by up to two days,
    /// never takes it back to one that has ended or to before one that has begun.
    pub(in crate::store) async fn daily_day(&mut self) -> Result<Day> {
        let sql = "SELECT max(?1,
             coalesce((SELECT date(max(day), '+1 day') FROM daily_puzzles
                       WHERE ends_at BETWEEN datetime(?2, '-2 days') AND ?2), ''),
             coalesce((SELECT max(day) FROM daily_tries WHERE day <= date(?1, '+2 days')), ''))";
        self.row(sql, params![self.now.today(), self.now.datetime()]).await.map(|(day,)| day)
    }

    /// Moves the end of each day that has not ended to the present zone's midnight.
    pub(in crate::store) async fn follow_zone(&mut self) -> Result<()> {
        let days = "SELECT DISTINCT day FROM daily_puzzles WHERE ends_at > ?";
        let sql =
            "UPDATE daily_puzzles SET ends_at = ?, named_at = ? WHERE day = ? AND ends_at > ?";
        for day in self.column(days, params![self.now.datetime()]).await? {
            let (ends_at, named_at) = self.now.end_of(day)?;
            self.execute(sql, params![ends_at, named_at, day, self.now.datetime()]).await?;
        }
        Ok(())
    }

    pub async fn daily_plan(&mut self, key: &DailyKey, recent: u32) -> Result<DailyPlan> {
        let today = self.daily_day().await?;
        let mut missing = Vec::new();
        for day in (0..=DAYS_AHEAD).map(|days| today.plus(days)) {
            if self.daily_puzzle(key, day).await?.is_none() {
                missing.push(day);
            }
        }
        if missing.is_empty() {
            return Ok(DailyPlan::default());
        }
        let sql = "SELECT fingerprint FROM (
                     SELECT fingerprint, showing FROM shown_puzzles WHERE network = ?1
                     UNION ALL
                     SELECT fingerprint, unixepoch(day) FROM daily_puzzles WHERE network = ?1)
                 GROUP BY fingerprint ORDER BY max(showing) DESC LIMIT ?2";
        let recent: Vec<i64> = self.column(sql, params![key.network, recent]).await?;
        let sql = "SELECT DISTINCT atom FROM saved_setups,
                     json_tree(CASE WHEN json_valid(setup) THEN setup END)
                 WHERE key = 'text' AND type = 'text'";
        let dealt: Vec<String> = self.column(sql, params![]).await?;
        Ok(DailyPlan {
            missing,
            recent: recent.into_iter().map(i64::cast_unsigned).collect(),
            in_play: dealt.iter().filter_map(|text| Puzzle::new("", text, None).ok()).collect(),
        })
    }

    /// On every network, since one web board shows them all.
    pub async fn withheld(&mut self) -> Result<Withheld> {
        let sql = "SELECT fingerprint, 0 FROM reports WHERE retires = 1
                   UNION ALL
                   SELECT fingerprint, named_at <= ? FROM daily_puzzles WHERE day >= ?";
        let params = params![self.now.datetime(), self.now.today().plus(-DAYS_AVOIDED)];
        let mut withheld = Withheld::default();
        for (print, is_named) in self.rows::<(i64, bool)>(sql, params).await? {
            let list = if is_named { &mut withheld.avoided } else { &mut withheld.never };
            list.push(print.cast_unsigned());
        }
        Ok(withheld)
    }
}
