//! Answering a table's [`StoreRequest`].

use sqlx::SqliteConnection;

use super::calendar::Now;
use super::error::StoreError;
use super::handle::Store;
use super::key::TableKey;
use super::marks::{self, Topic};
use super::scope::{Paging, Scope};
use super::{daily, notify, rankings, reports};
use crate::table::records::{Day, Leaderboard, Period, PeriodResult, StoreRequest, StoreResponse};

impl Store {
    pub async fn request(
        &self,
        table: &TableKey,
        request: &StoreRequest,
    ) -> Result<StoreResponse, StoreError> {
        let (now, TableKey { network, channel }) = (&self.now(), table);
        Ok(match request {
            StoreRequest::Profile(who) => {
                let profile = self.stats().await?.profile(&Scope::all(network), who).await?;
                StoreResponse::Profile(profile.map(Box::new))
            }
            StoreRequest::Top { board, here, count } => {
                let scope =
                    if *here { Scope::channel(network, channel) } else { Scope::all(network) };
                let page =
                    self.stats().await?.standings(&scope, board, "", Paging::first(*count)).await?;
                StoreResponse::Top(page.rows)
            }
            StoreRequest::LastGame => StoreResponse::LastGame(
                self.stats().await?.last_game(table).await?.and_then(|game| {
                    let ago = now.0.timestamp().duration_since(game.end?.1);
                    Some((Box::new(game), ago.unsigned_abs()))
                }),
            ),
            StoreRequest::ToggleNotify(record) => StoreResponse::Notify(
                self.write(async |db| notify::toggle(db, table, record).await).await?,
            ),
            StoreRequest::Call { except, cooldown } => StoreResponse::Call(
                self.write(async |db| notify::call(db, table, except, *cooldown, now).await)
                    .await?,
            ),
            StoreRequest::PeriodResults => {
                let due = self.write(async |db| {
                    Ok([champion(db, table, now).await?, past_daily(db, table, now).await?])
                });
                StoreResponse::PeriodResults(due.await?.into_iter().flatten().collect())
            }
            StoreRequest::Report { by, reason } => {
                let flag =
                    self.write(async |db| reports::flag(db, table, by.as_ref(), reason, now).await);
                StoreResponse::Done(flag.await?)
            }
            StoreRequest::Retire => StoreResponse::Done(
                self.write(async |db| reports::retire(db, table, now).await).await?,
            ),
            StoreRequest::Unretire => StoreResponse::Done(
                self.write(async |db| reports::unretire(db, network).await).await?,
            ),
        })
    }
}

async fn champion(
    db: &mut SqliteConnection,
    table: &TableKey,
    now: &Now,
) -> sqlx::Result<Option<PeriodResult>> {
    let today = now.today();
    let since = now.start_of(Day(today.0.first_of_month()))?.as_second();
    if !marks::set(db, table, Topic::Champion, now, since).await? {
        return Ok(None);
    }
    let board = Leaderboard { period: Period::LastMonth, ..Leaderboard::default() };
    let mut winners = rankings::leaders(db, &table.network, &board, today).await?;
    winners.retain(|winner| winner.total.0 > 0);
    Ok((!winners.is_empty()).then(|| PeriodResult::Champion { month: today.last_month(), winners }))
}

async fn past_daily(
    db: &mut SqliteConnection,
    table: &TableKey,
    now: &Now,
) -> sqlx::Result<Option<PeriodResult>> {
    let since = now.start_of(now.today())?.as_second();
    if !marks::set(db, table, Topic::PastDaily, now, since).await? {
        return Ok(None);
    }
    let past = daily::yesterday(db, &table.network, now.today()).await?;
    Ok(past.filter(|past| past.players > 0).map(PeriodResult::Daily))
}
