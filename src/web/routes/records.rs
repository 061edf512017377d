//! The routes that read the database. Each asks only about the listed channels.

use std::slice;

use axum::extract::{Path, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use maud::Markup;

use super::error::{PageError, Query};
use super::{Names, Shared, frame};
use crate::host::{DailyKey, Find, Scope, Who};
use crate::web::calendar;
use crate::web::pages::{self, DailyPage, Frame, SeasonPage, TOP, TWO_DOWN};
use crate::web::query::{DailyQuery, LeaderboardQuery, ListQuery, PageNumber};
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
    site.scopes().iter().map(|scope| site.public_name(scope)).collect()
}

pub async fn leaderboard(State(site): Shared, Query(query): Query<LeaderboardQuery>) -> Page {
    let mut db = site.records.reader().await?.ok_or(PageError::NoRecords)?;
    let scope = chosen_scope(&site, query.network.as_deref())?;
    let (search, paging) = (query.search.trim(), query.page.paging());
    let standings = db
        .ranking(std::slice::from_ref(&scope), &query.leaderboard(), Find::Name(search), paging)
        .await?;
    require_rows(&standings, query.page)?;
    let network = site.public_name(&scope);
    let frame = frame(&site, &network, TOP);
    Ok(pages::leaderboard(&frame, &networks(&site), &network, &query, &standings))
}

pub async fn season(State(site): Shared, Query(query): Query<DailyQuery>) -> Page {
    let mut db = site.records.reader().await?.ok_or(PageError::NoRecords)?;
    let scope = chosen_scope(&site, query.network.as_deref())?;
    let (network, mut nights) = (site.public_name(&scope), db.night_plans(None).await?);
    nights.retain(|it| {
        it.table.network == scope.network
            && site
                .channel(&network, &it.table.channel)
                .is_some_and(|own| own.key.channel == it.table.channel)
    });
    let (places, champions) = (db.season(&scope).await?, db.champions(&scope, "0000-01").await?);
    let page = SeasonPage { network, networks: networks(&site), places, champions, nights };
    Ok(pages::season(&frame(&site, &page.network, TOP), &page))
}

pub async fn nights(
    State(site): Shared,
    Path((network, name)): Names,
) -> Result<impl IntoResponse, PageError> {
    let channel = site.channel(&network, &name).ok_or(PageError::NotFound)?;
    let plan = site.next_night(&channel).await.ok_or(PageError::NotFound)?;
    let headers = [
        (CONTENT_TYPE, "text/calendar; charset=utf-8"),
        (CONTENT_DISPOSITION, "attachment; filename=game-night.ics"),
    ];
    Ok((headers, calendar::file(&plan, &channel.key.network, &channel.scene.theme)))
}

pub async fn daily(State(site): Shared, Query(query): Query<DailyQuery>) -> Page {
    let mut db = site.records.reader().await?.ok_or(PageError::NoRecords)?;
    let scope = chosen_scope(&site, query.network.as_deref())?;
    let (languages, network) =
        (site.host.daily_languages(&scope.network), site.public_name(&scope));
    let language = query.language.or(languages.first().cloned()).unwrap_or_default();
    let config = site.host.daily_config(&scope.network, Some(&language));
    let key = DailyKey { network: scope.network, language };
    let standings = db.daily_standings(&key, query.day, query.page.paging()).await?;
    let standings = standings.ok_or(PageError::NotFound)?;
    require_rows(&standings.rows, query.page)?;
    let mut frame = frame(&site, &network, TOP);
    if let Some(config) = &config {
        frame.theme = config.settings.theme.clone();
    }
    let directory = site.directory();
    let page = DailyPage {
        networks: networks(&site),
        languages,
        channel: site.channels().map(|it| it.key).find(|it| it.network == network),
        key: DailyKey { network, ..key },
        is_offered: config.is_some(),
        has_practice: config.is_some_and(|config| config.practice.is_some()),
        page: query.page,
    };
    Ok(pages::daily(&frame, &page, &standings, &directory))
}

/// A page past the end of a list does not exist.
fn require_rows<T>(list: &crate::host::Page<T>, page: PageNumber) -> Result<(), PageError> {
    if list.rows.is_empty() && page.get() > 1 { Err(PageError::NotFound) } else { Ok(()) }
}

pub async fn games(State(site): Shared, Query(query): Query<ListQuery>) -> Page {
    let mut db = site.records.reader().await?.ok_or(PageError::NoRecords)?;
    let games = db.past_games(&site.scopes(), None, query.page.paging()).await?;
    require_rows(&games, query.page)?;
    let games = games.map(|game| site.directory().publish(game));
    Ok(pages::games(&Frame::new(site.theme(None), TOP), &games, query.page))
}

pub async fn game(State(site): Shared, Path((network, id)): Names) -> Page {
    let mut db = site.records.reader().await?.ok_or(PageError::NoRecords)?;
    let (scope, id) = site.scope(&network).zip(id.parse().ok()).ok_or(PageError::NotFound)?;
    let game = db.past_game(slice::from_ref(&scope), id).await?.ok_or(PageError::NotFound)?;
    let game = site.directory().publish(game);
    Ok(pages::game(&frame(&site, &game.network, TWO_DOWN), &game))
}

pub async fn player(
    State(site): Shared,
    Path((network, name)): Names,
    Query(query): Query<ListQuery>,
) -> Page {
    let mut db = site.records.reader().await?.ok_or(PageError::NoRecords)?;
    let scope = site.scope(&network).ok_or(PageError::NotFound)?;
    let profile = db
        .profile(&scope, &Who::Name(name.replace('\u{200b}', "")))
        .await?
        .ok_or(PageError::NotFound)?;
    let scopes = slice::from_ref(&scope);
    let games = db.past_games(scopes, Some(&profile.name), query.page.paging()).await?;
    require_rows(&games, query.page)?;
    let (network, games) = (site.public_name(&scope), games.map(|it| site.directory().publish(it)));
    let frame = frame(&site, &network, TWO_DOWN);
    Ok(pages::player(&frame, &network, &profile, &games, query.page))
}
