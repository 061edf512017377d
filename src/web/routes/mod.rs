//! Every address that is served, and the headers that go with it.

mod channels;
mod error;
mod play;
mod records;

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::{StatusCode, Uri};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Extension, Router, middleware};

use super::assets;
use super::pages::{Frame, TOP};
use super::site::Site;
use error::PageError;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

const EVERY_RESPONSE: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    // With none at all, a browser would not name its origin in a POST either.
    (header::REFERRER_POLICY, "same-origin"),
    // A channel may turn secret at any moment, and the assets change with the binary.
    (header::CACHE_CONTROL, "no-store"),
];

type Shared = State<Arc<Site>>;
/// A network, and something on it.
type Names = Path<(String, String)>;

/// A network may have any name, so only channels' pages have a path of two segments. A name at the
/// end of a path takes all the rest of it, because a proxy may decode a `%2F` in it to a slash.
pub fn router(site: Site) -> Router {
    let site = Arc::new(site);
    let solo = |puzzle| get(play::daily).post(play::daily).layer(Extension(puzzle));
    Router::new()
        .route("/", get(channels::front))
        .route("/rules", get(channels::rules))
        .route("/{network}/{*channel}", get(channels::page))
        .route("/api/games", get(channels::all_as_json))
        .route("/api/games/{network}/{*channel}", get(channels::json_or_events).post(play::moves))
        .route("/api/submissions/{network}/{*channel}", post(play::submit))
        .route("/api/session", post(play::session))
        .route("/api/daily/{network}", solo(play::Puzzle::Daily))
        .route("/api/practice/{network}", solo(play::Puzzle::Practice))
        .route("/leaderboard", get(records::leaderboard))
        .route("/season", get(records::season))
        .route("/nights/{network}/{*channel}", get(records::nights))
        .route("/daily", get(records::daily))
        .route("/games", get(records::games))
        .route("/games/{network}/{id}", get(records::game))
        .route("/players/{network}/{*name}", get(records::player))
        .route("/healthz", get("ok\n"))
        .route("/readyz", get(readiness))
        .merge(assets::router())
        .fallback(channels::fallback)
        .layer(middleware::map_response_with_state(Arc::clone(&site), finish))
        .with_state(site)
}

/// For a page about one network.
fn frame(site: &Site, network: &str, root: &str) -> Frame {
    let has_others = site.directory().networks.len() > 1;
    let kept = if has_others { network.to_owned() } else { String::new() };
    Frame { network: kept, ..Frame::new(site.theme(Some(network)), root) }
}

/// It gives no reason, since that could name a secret channel.
async fn readiness(State(site): Shared) -> (StatusCode, &'static str) {
    match site.host.health().await.ok {
        true => (StatusCode::OK, "ready\n"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "not ready\n"),
    }
}

async fn finish(State(site): Shared, uri: Uri, mut response: Response) -> Response {
    if let Some(error) = response.extensions().get::<PageError>() {
        response = error.explain(Frame::new(site.theme(None), TOP), &uri);
    }
    let headers = EVERY_RESPONSE.map(|(name, value)| (name, HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}
