//! Answering a table's [`StoreRequest`].

use sqlx::SqliteConnection;

use super::calendar::Now;
use super::daily::{self, MAX_TIED};
use super::key::TableKey;
use super::marks::{self, Topic};
use super::rankings::Boards;
use super::scope::{Paging, Scope};
use super::{games, notify, profiles, reports};
use crate::table::records::{
    Day, Leaderboard, Period, PeriodResult, Standing, StoreRequest, StoreResponse,
};

/// Whether [`answer`] needs a transaction on the connection that writes.
pub(super) fn writes(request: &StoreRequest) -> bool {
    !matches!(request, StoreRequest::Profile(_) | StoreRequest::Top { .. } | StoreRequest::LastGame)
}

pub(super) async fn answer(
    db: &mut SqliteConnection,
    table: &TableKey,
    request: &StoreRequest,
    now: &Now,
) -> sqlx::Result<StoreResponse> {
    let network = Scope::all(&table.network);
    Ok(match request {
        StoreRequest::Profile(who) => {
            let found = profiles::find(db, &network, who, now.today()).await?;
            StoreResponse::Profile(found.map(|(_, profile)| Box::new(profile)))
        }
        StoreRequest::Top { board, here, count } => {
            let scope = Scope { channels: here.then(|| vec![table.channel.clone()]), ..network };
            let boards = Boards::find(db, &scope, board, now.today()).await?;
            let page = boards.page(db, "", Paging::first(*count)).await?;
            StoreResponse::Top(page.map(Standing::from).rows)
        }
        StoreRequest::LastGame => {
            StoreResponse::LastGame(games::last(db, table).await?.and_then(|game| {
                let ago = now.0.timestamp().duration_since(game.end?.1);
                Some((Box::new(game), ago.unsigned_abs()))
            }))
        }
        StoreRequest::ToggleNotify(record) => {
            StoreResponse::Notify(notify::toggle(db, table, record).await?)
        }
        StoreRequest::Call { except, cooldown } => {
            StoreResponse::Call(notify::call(db, table, except, *cooldown, now).await?)
        }
        StoreRequest::PeriodResults => {
            let due = [champion(db, table, now).await?, past_daily(db, table, now).await?];
            StoreResponse::PeriodResults(due.into_iter().flatten().collect())
        }
        StoreRequest::Report { by, reason } => {
            StoreResponse::Done(reports::flag(db, table, by.as_ref(), reason, now).await?)
        }
        StoreRequest::Retire => StoreResponse::Done(reports::retire(db, table, now).await?),
        StoreRequest::Unretire => StoreResponse::Done(reports::unretire(db, &table.network).await?),
    })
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
    let boards = Boards::find(db, &Scope::all(&table.network), &board, today).await?;
    let mut winners = boards.leaders(db, MAX_TIED).await?;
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
