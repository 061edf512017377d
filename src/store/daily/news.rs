//! What channels are told of the daily puzzle.

use sqlx::SqliteConnection;

use super::schedule::{self, DailyKey};
use super::tries::Row;
use super::{standings, streaks};
use crate::daily::Try;
use crate::game::Money;
use crate::store::calendar::Now;
use crate::store::marks::{self, Topic};
use crate::store::sql::{from_json, to_json};
use crate::store::{Paging, Reader, Store, StoreError, TableKey};
use crate::table::DailyFinish;
use crate::table::records::{DailyBoard, Leader, PastDaily};

/// Of the players who tie for first place, this many are named.
const MAX_TIED: usize = 5;
/// A channel is invited to the daily for this long after one of its people last played.
const SECONDS_INVITED: i64 = 7 * 24 * 60 * 60;

pub(in crate::store) async fn leaders(
    db: &mut SqliteConnection,
    key: &DailyKey,
    board: DailyBoard,
    count: usize,
    now: &Now,
) -> sqlx::Result<Vec<Leader>> {
    let today = schedule::today(db, now).await?;
    let day = match board {
        DailyBoard::Today => today,
        DailyBoard::Yesterday => today.plus(-1),
        DailyBoard::Streaks => {
            let streaks = streaks::current(db, &key.network, now).await?;
            let rank = |days| streaks.partition_point(|&(_, more)| more > days) as u64 + 1;
            let leaders = streaks.iter().take(count);
            return Ok(leaders
                .map(|(name, days)| Leader { rank: rank(*days), name: name.clone(), value: *days })
                .collect());
        }
    };
    let rows = standings::page(db, key, day, Paging::first(count)).await?.rows.into_iter();
    Ok(rows
        .map(|row| Leader { rank: row.rank, name: row.name, value: row.result.score.0 })
        .collect())
}

/// Yesterday's answer and winners, once its answer is named. A channel is given them once, and
/// only if one of its people has played lately.
pub(in crate::store) async fn past_daily(
    db: &mut SqliteConnection,
    table: &TableKey,
    key: &DailyKey,
    now: &Now,
) -> sqlx::Result<Option<PastDaily>> {
    let today = schedule::first_unnamed(now);
    let yesterday = schedule::load(db, key, today.plus(-1), now).await?;
    let is_due = yesterday.as_ref().is_none_or(|&(_, is_named)| is_named)
        && marks::set(db, table, Topic::PastDaily, now, now.start_of(today)?.as_second()).await?
        && marks::is_set(db, table, Topic::DailyPlayed, now.unix() - SECONDS_INVITED).await?;
    if !is_due {
        return Ok(None);
    }
    let mut best = standings::page(db, key, today.plus(-1), Paging::first(MAX_TIED)).await?.rows;
    best.retain(|row| row.rank == 1 && row.result.solved);
    Ok(Some(PastDaily {
        answer: yesterday.map(|(daily, _)| daily.puzzle.text().to_owned()),
        score: best.first().map_or(Money::ZERO, |row| row.result.score),
        best: best.into_iter().map(|row| row.name).collect(),
    }))
}

impl Reader {
    /// The tries whose end a channel is yet to be told of, in the order of their ending.
    pub async fn unposted_tries(
        &mut self,
    ) -> Result<Vec<(TableKey, i64, DailyFinish)>, StoreError> {
        #[derive(sqlx::FromRow)]
        struct Unposted {
            network: String,
            post_to: String,
            #[sqlx(flatten)]
            row: Row,
        }
        let (db, now) = (&mut self.db, &self.now);
        let rows: Vec<Unposted> = sqlx::query_as(
            "SELECT * FROM daily_tries WHERE is_over AND post_to IS NOT NULL ORDER BY touched_at",
        )
        .fetch_all(&mut *db)
        .await?;
        let mut finishes = Vec::new();
        for Unposted { network, post_to: channel, row } in rows {
            let Some(state) = &row.state else { continue };
            let attempt: Try = from_json(state)?;
            let streak = streaks::of_record(db, &network, &row.record(), now).await?.current;
            let (score, lives_left) = (attempt.game().score(), attempt.game().lives().left);
            let finish = DailyFinish { name: row.nick, score, lives_left, streak };
            finishes.push((TableKey { network, channel }, row.id, finish));
        }
        Ok(finishes)
    }
}

impl Store {
    pub async fn note_posted(&self, tries: &[i64]) -> Result<(), StoreError> {
        self.write(async |db| {
            sqlx::query(
                "UPDATE daily_tries SET post_to = NULL WHERE id IN (SELECT value FROM json_each(?))",
            )
            .bind(to_json(&tries)?)
            .execute(db)
            .await
            .map(drop)
        })
        .await
    }
}
