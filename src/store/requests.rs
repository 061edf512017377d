//! Answering a table's [`StoreRequest`].

use sqlx::SqliteConnection;

use super::calendar::Now;
use super::error::StoreError;
use super::handle::Store;
use super::key::TableKey;
use super::marks::{self, Topic};
use super::scope::{Paging, Scope};
use super::{DailyKey, Reader, daily, notify, players, reports, seasons};
use crate::table::records::{Day, Games, Leader, Leaderboard, StoreRequest, StoreResponse};

/// Of a season's leaders.
const MAX_NAMED: usize = 5;

impl Store {
    pub async fn request(
        &self,
        table: &TableKey,
        request: &StoreRequest,
    ) -> Result<StoreResponse, StoreError> {
        let (now, TableKey { network, channel }) = (&self.now(), table);
        let daily =
            |language: &str| DailyKey { network: network.clone(), language: language.into() };
        Ok(match request {
            StoreRequest::Profile(who) => {
                let profile = self.stats().await?.profile(&Scope::all(network), who).await?;
                StoreResponse::Profile(profile.map(Box::new))
            }
            StoreRequest::Top { board, here, count } => {
                let scope =
                    if *here { Scope::channel(network, channel) } else { Scope::all(network) };
                top(&mut *self.stats().await?, &scope, board, *count).await?
            }
            StoreRequest::Season(record) => {
                let mut reader = self.stats().await?;
                let places = reader.season(&Scope::all(network)).await?;
                let id = match record {
                    Some(record) => players::of_record(&mut reader.db, network, record).await?,
                    None => None,
                };
                let own = places
                    .iter()
                    .find(|place| Some(place.player_id) == id.as_ref().map(|it| it.id));
                let own = own.cloned().map(Leader::from);
                let leaders = places.into_iter().take(MAX_NAMED).map(Leader::from).collect();
                StoreResponse::Season { leaders, own }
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
            StoreRequest::DailyTop { language, board, count } => {
                let db = &mut self.stats().await?.db;
                StoreResponse::DailyTop(
                    daily::leaders(db, &daily(language), *board, *count, now).await?,
                )
            }
            StoreRequest::Publicity => StoreResponse::Done(
                self.write(async |db| is_first_this_month(db, table, Topic::Publicity, now).await)
                    .await?,
            ),
            StoreRequest::Champion => StoreResponse::Champion(
                self.write(async |db| champion(db, table, now).await).await?,
            ),
            StoreRequest::PastDaily { language } => StoreResponse::PastDaily(
                self.write(async |db| daily::past_daily(db, table, &daily(language), now).await)
                    .await?,
            ),
            StoreRequest::Report { by, reason } => {
                let flagged = self.write(async |db| {
                    let Some(shown) = reports::last_shown(db, table).await? else {
                        return Ok(false);
                    };
                    shown.flag(db, by.as_ref(), reason, now).await.map(|()| true)
                });
                StoreResponse::Done(flagged.await?)
            }
            StoreRequest::Retire => {
                let retired = self.write(async |db| {
                    let Some(shown) = reports::last_shown(db, table).await? else {
                        return Ok(false);
                    };
                    shown.retire(db, now).await.map(|()| true)
                });
                StoreResponse::Done(retired.await?)
            }
            StoreRequest::Link { code, person } => {
                StoreResponse::Linked(self.link(network, code, person).await?)
            }
            StoreRequest::Unlink(record) => {
                StoreResponse::Unlinked(self.unlink(network, record).await?)
            }
            StoreRequest::Unretire => StoreResponse::Done(
                self.write(async |db| reports::unretire(db, network).await).await?,
            ),
        })
    }
}

async fn top(
    reader: &mut Reader,
    scope: &Scope,
    board: &Leaderboard,
    count: usize,
) -> Result<StoreResponse, StoreError> {
    let rows = reader.standings(scope, board, "", Paging::first(count)).await?.rows;
    if rows.is_empty() {
        let everywhere = Scope::all(&scope.network);
        for games in [Leaderboard::default().games, Games::Open, Games::Daily] {
            let other = Leaderboard { games, ..Leaderboard::default() };
            if !reader.standings(&everywhere, &other, "", Paging::first(1)).await?.rows.is_empty() {
                return Ok(StoreResponse::Elsewhere(other.games));
            }
        }
    }
    Ok(StoreResponse::Top(rows))
}

async fn is_first_this_month(
    db: &mut SqliteConnection,
    table: &TableKey,
    topic: Topic,
    now: &Now,
) -> sqlx::Result<bool> {
    let since = now.start_of(Day(now.today().0.first_of_month()))?.as_second();
    marks::set(db, table, topic, now, since).await
}

async fn champion(
    db: &mut SqliteConnection,
    table: &TableKey,
    now: &Now,
) -> sqlx::Result<Vec<Leader>> {
    if !is_first_this_month(db, table, Topic::Champion, now).await? {
        return Ok(Vec::new());
    }
    let month = now.today().last_month().month();
    let winners = seasons::places(db, &Scope::all(&table.network), [&month, &month], 1).await?;
    Ok(winners.into_iter().take(MAX_NAMED).map(Leader::from).collect())
}
