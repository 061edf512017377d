//! The routes by which a browser plays. A refusal is JSON, in the theme's words.

use std::sync::Arc;

use axum::body::{Body, to_bytes};
use axum::extract::{Path, State};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::error::Query;
use super::{Names, Shared};
use crate::host::{PlayError, TableConfig, TableKey, TokenHash};
use crate::table::Act;
use crate::text::{Line, Theme};
use crate::web::json::Daily;
use crate::web::query::DailyQuery;
use crate::web::session::{Token, is_same_origin};
use crate::web::site::Site;

const MAX_BODY_BYTES: usize = 1024;

#[derive(Deserialize)]
struct Posted {
    #[serde(flatten)]
    act: Act,
    prompt_id: Option<u64>,
}

pub struct Refusal(StatusCode, Line);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1.as_str() }))).into_response()
    }
}

impl Refusal {
    fn of(error: PlayError, theme: &Theme) -> Self {
        match error {
            PlayError::NotLinked => Self(StatusCode::UNAUTHORIZED, theme.not_linked()),
            PlayError::Forbidden(reason) => Self(StatusCode::FORBIDDEN, reason),
            PlayError::NotOffered => Self(StatusCode::NOT_FOUND, theme.not_offered()),
            PlayError::TooFast => Self(StatusCode::TOO_MANY_REQUESTS, theme.too_fast()),
            PlayError::Stale => Self(StatusCode::CONFLICT, theme.daily_moved_on()),
            PlayError::Refused(reason) => Self(StatusCode::UNPROCESSABLE_ENTITY, reason),
            PlayError::Unavailable => Self(StatusCode::SERVICE_UNAVAILABLE, theme.not_just_now()),
        }
    }
}

fn check_request(site: &Site, headers: &HeaderMap, theme: &Theme) -> Result<(), Refusal> {
    let directory = site.directory();
    if !directory.play {
        return Err(Refusal(StatusCode::FORBIDDEN, theme.read_only()));
    }
    if !is_same_origin(headers, &directory) {
        return Err(Refusal(StatusCode::FORBIDDEN, theme.other_origin()));
    }
    Ok(())
}

fn browser_of(site: &Site, headers: &HeaderMap, theme: &Theme) -> Result<TokenHash, Refusal> {
    check_request(site, headers, theme)?;
    Ok(Token::of(headers).ok_or_else(|| Refusal::of(PlayError::NotLinked, theme))?.hash())
}

async fn read<T: DeserializeOwned>(body: Body, theme: &Theme) -> Result<T, Refusal> {
    let too_long = |_| Refusal(StatusCode::PAYLOAD_TOO_LARGE, theme.move_too_long(MAX_BODY_BYTES));
    let body = to_bytes(body, MAX_BODY_BYTES).await.map_err(too_long)?;
    serde_json::from_slice(&body)
        .map_err(|error| Refusal(StatusCode::BAD_REQUEST, theme.not_a_move(&*error.to_string())))
}

fn table(
    site: &Site,
    network: &str,
    name: Option<&str>,
) -> Result<(TableKey, Arc<Theme>), Refusal> {
    let channel = name.and_then(|name| site.channel(network, name));
    let table = channel.and_then(|it| Some((site.table_of(&it)?, Arc::clone(&it.scene.theme))));
    table.ok_or_else(|| not_found(site))
}

/// The cookie is set again each time, so that it lasts from the last use.
pub async fn session(State(site): Shared, headers: HeaderMap) -> Result<Response, Refusal> {
    let (theme, directory) = (site.theme(None), site.directory());
    check_request(&site, &headers, &theme)?;
    let token = Token::of(&headers).unwrap_or_else(Token::new);
    let link = site.host.link_of(token.hash()).await.map_err(|it| Refusal::of(it, &theme))?;
    let session = json!({
        "name": link.as_ref().map(|link| &link.person.name),
        "network": link.as_ref().and_then(|link| directory.public_name(&link.network)),
        "code": site.host.code_for(token.hash()),
    });
    Ok(([(header::SET_COOKIE, token.cookie(&headers, &directory))], Json(session)).into_response())
}

/// A channel's name may hold slashes, so the end of the path is part of `rest`.
pub async fn moves(
    State(site): Shared,
    Path((network, rest)): Names,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Refusal> {
    let (key, theme) = table(&site, &network, rest.strip_suffix("/moves"))?;
    let browser = browser_of(&site, &headers, &theme)?;
    let Posted { act, prompt_id } = read(body, &theme).await?;
    let name = site.host.act(&key, browser, act, prompt_id).await;
    let name = name.map_err(|error| Refusal::of(error, &theme))?;
    Ok(Json(json!({ "names": [name.as_str(), theme.in_browser(&*name).as_str()] })).into_response())
}

#[derive(Deserialize)]
struct Written {
    category: String,
    puzzle: String,
}

pub async fn submit(
    State(site): Shared,
    Path((network, name)): Names,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Refusal> {
    let (key, theme) = table(&site, &network, Some(&name))?;
    let browser = browser_of(&site, &headers, &theme)?;
    let Written { category, puzzle } = read(body, &theme).await?;
    let reply = site.host.submit(&key, browser, &category, &puzzle).await;
    let reply = reply.map_err(|error| Refusal::of(error, &theme))?;
    Ok(Json(json!({ "message": reply.as_str() })).into_response())
}

/// Which puzzle a route is for.
#[derive(Clone, Copy)]
pub enum Puzzle {
    Daily,
    Practice,
}

pub async fn daily(
    State(site): Shared,
    Extension(puzzle): Extension<Puzzle>,
    Path(network): Path<String>,
    Query(query): Query<DailyQuery>,
    method: Method,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Refusal> {
    let scope = site.scope(&network).ok_or_else(|| not_found(&site))?;
    let config = site.host.daily_config(&scope.network, query.language.as_deref());
    let config: TableConfig = config.ok_or_else(|| not_found(&site))?;
    let settings = &config.settings;
    let browser = browser_of(&site, &headers, &settings.theme)?;
    let Posted { act, prompt_id } = match method {
        Method::POST => read(body, &settings.theme).await?,
        _ => Posted { act: Act::Look, prompt_id: None },
    };
    let view = match puzzle {
        Puzzle::Daily => {
            site.host.daily_in_browser(&scope.network, settings, browser, &act, prompt_id).await
        }
        Puzzle::Practice => site.host.practise(&config, browser, &act, prompt_id).await,
    };
    let view = view.map_err(|error| Refusal::of(error, &settings.theme))?;
    let key = TableKey { network: site.public_name(&scope), channel: String::new() };
    let scene = Daily::scene(&view, settings);
    Ok(Json(Daily::new(&key, &scene, &view)).into_response())
}

/// A secret channel's answer is exactly that of one which does not exist.
fn not_found(site: &Site) -> Refusal {
    Refusal::of(PlayError::NotOffered, &site.theme(None))
}
