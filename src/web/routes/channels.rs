//! The routes that show what the listed channels are doing now.

use axum::extract::{Path, State};
use axum::http::header::{self, HeaderName};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use axum::{Extension, Json};
use serde_json::json;
use tracing::debug;

use super::Shared;
use super::missing::not_found;
use crate::web::deadline::Deadline;
use crate::web::feed::Feed;
use crate::web::html::Html;
use crate::web::json::Status;
use crate::web::records::OverviewKey;
use crate::web::{links, pages};

const JSON: [(HeaderName, &str); 1] = [(header::CONTENT_TYPE, "application/json")];
const EVENTS: [(HeaderName, &str); 2] = [
    (header::CONTENT_TYPE, "text/event-stream"),
    // Without this, nginx holds events back.
    (HeaderName::from_static("x-accel-buffering"), "no"),
];

/// A network and a channel.
type Names = Path<(String, String)>;

pub async fn front(State(site): Shared) -> Html {
    let finished = site.channels().map(|c| Status::of(&c.scene) == Status::Over).collect();
    let overview = site.records().overview(OverviewKey { scopes: site.scopes(), finished }).await;
    let overview = overview.inspect_err(|error| debug!("the web board has no records: {error}"));
    let channels: Vec<_> = site.channels().collect();
    pages::front(&site.theme(None), &channels, &site.directory(), overview.as_deref().ok())
}

pub async fn rules(State(site): Shared) -> Html {
    let channels: Vec<_> = site.channels().collect();
    pages::rules(&site.theme(None), site.offer(), &channels, &site.directory())
}

pub async fn page(State(site): Shared, Path((network, name)): Names, uri: Uri) -> Response {
    if let Some(channel) = site.channel(&network, &name) {
        return pages::channel(&channel, &site.directory()).into_response();
    }
    let bare = name.trim_end_matches('/');
    let meant = ["", "#", "##", "&"]
        .into_iter()
        .find_map(|prefix| site.channel(&network, &format!("{prefix}{bare}")));
    match meant {
        Some(channel) => {
            let up = "../".repeat(1 + name.len() - bare.len());
            let path = links::channel(&channel.key.network, &channel.key.channel);
            Redirect::temporary(&format!("{up}{path}")).into_response()
        }
        None => not_found(&site, &uri),
    }
}

pub async fn all_as_json(State(site): Shared) -> Response {
    let games: Vec<_> = site.channels().filter_map(|c| site.document(&c).ok()).collect();
    (JSON, [br#"{"games":["#, &games.join(&b',')[..], b"]}"].concat()).into_response()
}

pub async fn json_or_events(
    State(site): Shared,
    Path((network, rest)): Names,
    Extension(deadline): Extension<Deadline>,
    uri: Uri,
) -> Response {
    // The undecoded path tells the events of `#a` from the channel `#a/events`.
    let followed = rest.strip_suffix("/events").filter(|_| uri.path().ends_with("/events"));
    if let Some(channel) = followed.and_then(|name| site.channel(&network, name)) {
        return match Feed::open(site, channel, deadline) {
            Some(feed) => (EVENTS, feed.into_body()).into_response(),
            None => {
                let full =
                    error(StatusCode::SERVICE_UNAVAILABLE, "too many viewers; try again soon");
                ([(header::RETRY_AFTER, "5")], full).into_response()
            }
        };
    }
    match site.channel(&network, &rest).and_then(|channel| site.document(&channel).ok()) {
        Some(document) => (JSON, document).into_response(),
        None if uri.path().ends_with('/') => not_found(&site, &uri),
        None => error(StatusCode::NOT_FOUND, "no such channel is listed; see /api/games"),
    }
}

fn error(status: StatusCode, message: &str) -> Response {
    (status, Json(json!({ "error": message }))).into_response()
}
