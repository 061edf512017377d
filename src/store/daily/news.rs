//! What channels are told of the daily puzzle.

use super::schedule::DailyKey;
use super::tries::Row;
use crate::daily::Try;
use crate::game::Money;
use crate::store::db::Db;
use crate::store::error::Result;
use crate::store::leaderboard::{DailyBoard, Leader};
use crate::store::marks::Topic;
use crate::store::sql::{from_json, params, to_json};
use crate::store::{Paging, Store, TableKey};
use crate::table::{DailyFinish, PastDaily};

/// Of the players who tie for first place, this many are named.
const MAX_TIED: usize = 5;
/// A channel is invited to the daily for this long after one of its people last played.
const SECONDS_INVITED: i64 = 7 * 24 * 60 * 60;

#[derive(sqlx::FromRow)]
struct Unposted {
    network: String,
    post_to: String,
    #[sqlx(flatten)]
    row: Row,
}

impl Db {
    pub async fn daily_leaders(
        &mut self,
        key: &DailyKey,
        board: DailyBoard,
        count: usize,
    ) -> Result<Vec<Leader>> {
        let day = match board {
            DailyBoard::Today => self.daily_day().await?,
            DailyBoard::Yesterday => self.daily_day().await?.plus(-1),
            DailyBoard::Streaks => return self.streak_leaders(&key.network, count).await,
        };
        let rows = self.daily_page(key, day, Paging::first(count)).await?;
        Ok(rows.map(|it| Leader { rank: it.rank, name: it.name, value: it.score.0 }).rows)
    }

    /// The tries whose end a channel is yet to be told of, in the order of their ending.
    pub async fn unposted_tries(&mut self) -> Result<Vec<(TableKey, i64, DailyFinish)>> {
        let sql =
            "SELECT * FROM daily_tries WHERE is_over AND post_to IS NOT NULL ORDER BY touched_at";
        let mut finishes = Vec::new();
        for Unposted { network, post_to: channel, row } in self.rows(sql, params![]).await? {
            let Some(state) = &row.state else { continue };
            let attempt: Try = from_json(state)?;
            let streak = self.current_streak(&network, &row.record()).await?;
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
    pub async fn past_daily(&self, table: &TableKey, key: &DailyKey) -> Result<Option<PastDaily>> {
        self.write(async |db| {
            let today = db.now.first_unnamed_day();
            let since = db.now.start_of(today)?.as_second();
            let yesterday = db.daily_puzzle(key, today.plus(-1)).await?;
            let is_due = yesterday.as_ref().is_none_or(|&(_, is_named)| is_named)
                && db.mark(table, Topic::PastDaily, since).await?
                && db.is_marked_within(table, Topic::DailyPlayed, SECONDS_INVITED).await?;
            let mut best = db.daily_page(key, today.plus(-1), Paging::first(MAX_TIED)).await?.rows;
            best.retain(|row| row.rank == 1 && row.solved);
            Ok(is_due.then(|| PastDaily {
                answer: yesterday.map(|(daily, _)| daily.puzzle.solution()),
                score: best.first().map_or(Money::ZERO, |row| row.score),
                best: best.into_iter().map(|row| row.name).collect(),
            }))
        })
        .await
    }

    pub async fn note_posted(&self, tries: &[i64]) -> Result<()> {
        let sql =
            "UPDATE daily_tries SET post_to = NULL WHERE id IN (SELECT value FROM json_each(?))";
        self.execute(sql, params![to_json(&tries)?]).await
    }
}
