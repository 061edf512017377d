//! What channels are told of the daily puzzle.

use super::schedule::{self, DailyKey};
use super::tries::Row;
use super::{standings, streaks};
use crate::daily::Try;
use crate::game::Money;
use crate::store::marks::{self, Topic};
use crate::store::sql::{from_json, to_json};
use crate::store::{Paging, Reader, Store, StoreError, TableKey};
use crate::table::DailyFinish;
use crate::table::records::{DailyBoard, Leader, PastDaily};

/// Of the players who tie for first place, this many are named.
const MAX_TIED: usize = 5;
/// A channel is invited to the daily for this long after one of its people last played.
const SECONDS_INVITED: i64 = 7 * 24 * 60 * 60;

impl Reader {
    pub async fn daily_leaders(
        &mut self,
        key: &DailyKey,
        board: DailyBoard,
        count: usize,
    ) -> Result<Vec<Leader>, StoreError> {
        let (db, now) = (&mut self.db, &self.now);
        let day = match board {
            DailyBoard::Today => schedule::today(db, now).await?,
            DailyBoard::Yesterday => schedule::today(db, now).await?.plus(-1),
            DailyBoard::Streaks => return Ok(streaks::leaders(db, &key.network, count, now).await?),
        };
        let rows = standings::page(db, key, day, Paging::first(count)).await?;
        Ok(rows.map(|it| Leader { rank: it.rank, name: it.name, value: it.result.score.0 }).rows)
    }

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
    /// Yesterday's answer and winners, once its answer is named. A channel is given them once, and
    /// only if one of its people has played lately.
    pub async fn past_daily(
        &self,
        table: &TableKey,
        key: &DailyKey,
    ) -> Result<Option<PastDaily>, StoreError> {
        let now = &self.now();
        let today = schedule::first_unnamed(now);
        let since = now.start_of(today)?.as_second();
        self.write(async |db| {
            let yesterday = schedule::load(db, key, today.plus(-1), now).await?;
            let is_due = yesterday.as_ref().is_none_or(|&(_, is_named)| is_named)
                && marks::set(db, table, Topic::PastDaily, now, since).await?
                && marks::is_set(db, table, Topic::DailyPlayed, now.unix() - SECONDS_INVITED)
                    .await?;
            let mut best =
                standings::page(db, key, today.plus(-1), Paging::first(MAX_TIED)).await?.rows;
            best.retain(|row| row.rank == 1 && row.result.solved);
            Ok(is_due.then(|| PastDaily {
                answer: yesterday.map(|(daily, _)| daily.puzzle.solution()),
                score: best.first().map_or(Money::ZERO, |row| row.result.score),
                best: best.into_iter().map(|row| row.name).collect(),
            }))
        })
        .await
    }

    pub async fn note_posted(&self, tries: &[i64]) -> Result<(), StoreError> {
        let sql =
            "UPDATE daily_tries SET post_to = NULL WHERE id IN (SELECT value FROM json_each(?))";
        self.execute(sqlx::query(sql).bind(to_json(&tries)?)).await.map(drop)
    }
}
