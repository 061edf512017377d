//! Every address that is served, and the headers that go with it.

mod channels;
mod error;
mod records;

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::{StatusCode, Uri};
use axum::response::Response;
use axum::routing::get;
use axum::{Router, middleware};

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
    (header::REFERRER_POLICY, "no-referrer"),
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
    Router::new()
        .route("/", get(channels::front))
        .route("/rules", get(channels::rules))
        .route("/{network}/{*channel}", get(channels::page))
        .route("/api/games", get(channels::all_as_json))
        .route("/api/games/{network}/{*channel}", get(channels::json_or_events))
        .route("/leaderboard", get(records::leaderboard))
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

/// It gives no reason, since that could name a secret channel.
async fn readiness(State(site): Shared) -> (StatusCode, &'static str) {
    match site.is_ready().await {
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
