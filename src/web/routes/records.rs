//! The routes that read the database. Each asks only about the listed channels.

use std::slice;

use axum::extract::{Path, Query, State};
use maud::Markup;

use super::error::PageError;
use super::{Names, Shared};
use crate::host::Scope;
use crate::table::records::Who;
use crate::web::pages::{self, Frame, TOP, TWO_DOWN};
use crate::web::query::{DailyQuery, LeaderboardQuery, ListQuery};
use crate::web::site::Site;

type Page = Result<Markup, PageError>;

/// The network that a query names, or else the first.
fn chosen_scope(site: &Site, network: Option<&str>) -> Result<Scope, PageError> {
    match network {
        Some(network) => site.scope(network).ok_or(PageError::NotFound),
        None => site.scopes().into_iter().next().ok_or(PageError::NoRecords),
    }
}

fn networks(site: &Site) -> Vec<String> {
    site.scopes().into_iter().map(|scope| scope.network).collect()
}

pub async fn leaderboard(State(site): Shared, Query(query): Query<LeaderboardQuery>) -> Page {
    let mut db = site.records().reader().await?.ok_or(PageError::NoRecords)?;
    let scope = chosen_scope(&site, query.network.as_deref())?;
    let (search, paging) = (query.search.trim(), query.page.paging());
    let standings = db.standings(&scope, &query.leaderboard(), search, paging).await?;
    let frame = Frame::new(site.theme(Some(&scope.network)), TOP);
    Ok(pages::leaderboard(&frame, &networks(&site), &scope.network, &query, &standings))
}

pub async fn daily(State(site): Shared, Query(query): Query<DailyQuery>) -> Page {
    let mut db = site.records().reader().await?.ok_or(PageError::NoRecords)?;
    let Scope { network, .. } = chosen_scope(&site, query.network.as_deref())?;
    let standings = db.daily_standings(&network, query.day, query.page.paging()).await?;
    let standings =
        standings.ok_or(query.day.map_or(PageError::NoRecords, |_| PageError::NotFound))?;
    let frame = Frame::new(site.theme(Some(&network)), TOP);
    Ok(pages::daily(&frame, site.offer(), &networks(&site), &network, &standings, query.page))
}

pub async fn games(State(site): Shared, Query(query): Query<ListQuery>) -> Page {
    let mut db = site.records().reader().await?.ok_or(PageError::NoRecords)?;
    let games = db.past_games(&site.scopes(), None, query.page.paging()).await?;
    Ok(pages::games(&Frame::new(site.theme(None), TOP), &games, query.page))
}

pub async fn game(State(site): Shared, Path((network, id)): Names) -> Page {
    let mut db = site.records().reader().await?.ok_or(PageError::NoRecords)?;
    let (scope, id) = site.scope(&network).zip(id.parse().ok()).ok_or(PageError::NotFound)?;
    let game = db.past_game(slice::from_ref(&scope), id).await?.ok_or(PageError::NotFound)?;
    Ok(pages::game(&Frame::new(site.theme(Some(&scope.network)), TWO_DOWN), &game))
}

pub async fn player(
    State(site): Shared,
    Path((network, name)): Names,
    Query(query): Query<ListQuery>,
) -> Page {
    let mut db = site.records().reader().await?.ok_or(PageError::NoRecords)?;
    let scope = site.scope(&network).ok_or(PageError::NotFound)?;
    let profile = db.profile(&scope, &Who::Name(name)).await?.ok_or(PageError::NotFound)?;
    let scopes = slice::from_ref(&scope);
    let games = db.past_games(scopes, Some(&profile.name), query.page.paging()).await?;
    let frame = Frame::new(site.theme(Some(&scope.network)), TWO_DOWN);
    Ok(pages::player(&frame, &scope.network, &profile, &games, query.page))
}
