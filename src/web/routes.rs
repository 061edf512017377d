//! Every address that is served, and the headers that go with it.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Json, Router, middleware};
use serde_json::json;
use tracing::debug;

use super::deadline::Deadline;
use super::feed::Feed;
use super::site::Site;
use super::{assets, pages};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

const EVERY_RESPONSE: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    // A channel may turn secret at any moment, and the assets change with the binary.
    (header::CACHE_CONTROL, "no-store"),
];
const JSON: [(HeaderName, &str); 1] = [(header::CONTENT_TYPE, "application/json")];
const EVENTS: [(HeaderName, &str); 2] = [
    (header::CONTENT_TYPE, "text/event-stream"),
    // Without this, nginx holds events back.
    (HeaderName::from_static("x-accel-buffering"), "no"),
];

type Shared = State<Arc<Site>>;
/// A network and a channel.
type Names = Path<(String, String)>;

pub fn router(site: Site) -> Router {
    Router::new()
        .route("/", get(front_page))
        .route("/healthz", get("ok\n"))
        .route("/{network}/{channel}", get(channel_page))
        .route("/api/games", get(games))
        .route("/api/games/{network}/{channel}", get(game))
        .route("/api/games/{network}/{channel}/events", get(events))
        .merge(assets::router())
        .fallback(not_found)
        .layer(middleware::map_response(add_headers))
        .with_state(Arc::new(site))
}

async fn add_headers(mut response: Response) -> Response {
    let headers = EVERY_RESPONSE.map(|(name, value)| (name, HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}

async fn front_page(State(site): Shared) -> Response {
    let records = site.records().await;
    let records = records.inspect_err(|error| debug!("the web board has no records: {error}"));
    let channels: Vec<_> = site.channels().collect();
    pages::front(&site.theme(), &channels, records.ok().as_ref()).into_response()
}

async fn channel_page(State(site): Shared, Path((network, name)): Names, uri: Uri) -> Response {
    match site.channel(&network, &name) {
        Some(channel) => pages::channel(&channel).into_response(),
        None => not_found(State(site), uri).await,
    }
}

/// A secret channel's page is exactly that of one which does not exist.
async fn not_found(State(site): Shared, uri: Uri) -> Response {
    (StatusCode::NOT_FOUND, pages::not_found(&site.theme(), uri.path())).into_response()
}

async fn games(State(site): Shared) -> Response {
    let games: Vec<_> = site.channels().filter_map(|c| site.document(&c).ok()).collect();
    (JSON, [br#"{"games":["#, &games.join(&b',')[..], b"]}"].concat()).into_response()
}

async fn game(State(site): Shared, Path((network, name)): Names) -> Response {
    let document = site.channel(&network, &name).and_then(|c| site.document(&c).ok());
    document.map_or_else(no_such_channel, |document| (JSON, document).into_response())
}

async fn events(
    State(site): Shared,
    Path((network, name)): Names,
    Extension(deadline): Extension<Deadline>,
) -> Response {
    let Some(channel) = site.channel(&network, &name) else { return no_such_channel() };
    match Feed::open(site, channel, deadline) {
        Some(feed) => (EVENTS, feed.into_body()).into_response(),
        None => {
            let full = error(StatusCode::SERVICE_UNAVAILABLE, "too many viewers; try again soon");
            ([(header::RETRY_AFTER, "5")], full).into_response()
        }
    }
}

fn no_such_channel() -> Response {
    error(StatusCode::NOT_FOUND, "no such channel is listed; see /api/games")
}

fn error(status: StatusCode, message: &str) -> Response {
    (status, Json(json!({ "error": message }))).into_response()
}
