//! The routes that read the database. Each asks only about the listed channels.

use std::slice;

use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use tracing::debug;

use super::Shared;
use super::missing::{not_found, root};
use crate::host::{Scope, StoreError};
use crate::web::html::Html;
use crate::web::pages;
use crate::web::query::{DailyQuery, LeaderboardQuery, ListQuery};
use crate::web::site::Site;

enum PageError {
    NotFound,
    /// No channel is listed, or there is no database.
    NoRecords,
    Store(StoreError),
}

impl From<StoreError> for PageError {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

async fn respond(
    site: &Site,
    uri: &Uri,
    page: impl Future<Output = Result<Html, PageError>>,
) -> Response {
    match page.await {
        Ok(page) => page.into_response(),
        Err(PageError::NotFound) => not_found(site, uri),
        Err(PageError::NoRecords) => {
            let theme = site.theme(None);
            pages::notice(&theme, &root(uri), theme.web_no_results()).into_response()
        }
        Err(PageError::Store(error)) => {
            debug!("the web board has no records: {error}");
            let theme = site.theme(None);
            let page = pages::notice(&theme, &root(uri), theme.web_no_records());
            (StatusCode::SERVICE_UNAVAILABLE, page).into_response()
        }
    }
}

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

pub async fn leaderboard(
    State(site): Shared,
    Query(query): Query<LeaderboardQuery>,
    uri: Uri,
) -> Response {
    let page = async {
        let host = site.records().lock().await;
        let scope = chosen_scope(&site, query.network.as_deref())?;
        let (search, paging) = (query.search.trim(), query.page.paging());
        let standings = host.standings(&scope, &query.leaderboard(), search, paging).await?;
        let theme = site.theme(Some(&scope.network));
        Ok(pages::leaderboard(&theme, &networks(&site), &scope.network, &query, &standings))
    };
    respond(&site, &uri, page).await
}

pub async fn daily(State(site): Shared, Query(query): Query<DailyQuery>, uri: Uri) -> Response {
    let page = async {
        let host = site.records().lock().await;
        let Scope { network, .. } = chosen_scope(&site, query.network.as_deref())?;
        let standings = host.daily_standings(&network, query.day, query.page.paging()).await?;
        let standings =
            standings.ok_or(query.day.map_or(PageError::NoRecords, |_| PageError::NotFound))?;
        let theme = site.theme(Some(&network));
        Ok(pages::daily(&theme, site.offer(), &networks(&site), &network, &standings, query.page))
    };
    respond(&site, &uri, page).await
}

pub async fn games(State(site): Shared, Query(query): Query<ListQuery>, uri: Uri) -> Response {
    let page = async {
        let host = site.records().lock().await;
        let games = host.past_games(&site.scopes(), None, query.page.paging()).await?;
        Ok(pages::games(&site.theme(None), &games, query.page))
    };
    respond(&site, &uri, page).await
}

pub async fn game(
    State(site): Shared,
    Path((network, id)): Path<(String, String)>,
    uri: Uri,
) -> Response {
    let page = async {
        let host = site.records().lock().await;
        let (scope, id) = site.scope(&network).zip(id.parse().ok()).ok_or(PageError::NotFound)?;
        let game = host.past_game(slice::from_ref(&scope), id).await?.ok_or(PageError::NotFound)?;
        Ok(pages::game(&site.theme(Some(&scope.network)), &game))
    };
    respond(&site, &uri, page).await
}

pub async fn player(
    State(site): Shared,
    Path((network, name)): Path<(String, String)>,
    Query(query): Query<ListQuery>,
    uri: Uri,
) -> Response {
    let page = async {
        let host = site.records().lock().await;
        let scope = site.scope(&network).ok_or(PageError::NotFound)?;
        let profile = host.profile(&scope, &name).await?.ok_or(PageError::NotFound)?;
        let scopes = slice::from_ref(&scope);
        let games = host.past_games(scopes, Some(&profile.name), query.page.paging()).await?;
        let theme = site.theme(Some(&scope.network));
        Ok(pages::player(&theme, &scope.network, &profile, &games, query.page))
    };
    respond(&site, &uri, page).await
}
