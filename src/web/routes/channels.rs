//! The routes that show what the listed channels are doing now.

use axum::extract::{Path, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response, Sse};
use axum::{Extension, Json};
use maud::Markup;
use percent_encoding::percent_decode_str;
use serde_json::json;

use super::error::{PageError, root};
use super::{Names, Shared, frame};
use crate::table::SceneKind;
use crate::web::deadline::Deadline;
use crate::web::feed::Feed;
use crate::web::json::Status;
use crate::web::links;
use crate::web::pages::{self, Frame, TOP};
use crate::web::records::OverviewKey;

const JSON: [(&str, &str); 1] = [("content-type", "application/json")];
/// Without this, nginx holds events back.
const UNBUFFERED: [(&str, &str); 1] = [("x-accel-buffering", "no")];

pub async fn front(State(site): Shared) -> Markup {
    let finished = site.channels().map(|c| Status::of(&c.scene) == Status::Over).collect();
    let overview = site
        .records
        .overview(OverviewKey { scopes: site.scopes(), directory: site.directory(), finished })
        .await;
    let (frame, overview) = (Frame::new(site.theme(None), TOP), overview.map_err(PageError::from));
    pages::front(&frame, site.channels().collect(), &site.directory(), overview.as_deref().ok())
}

pub async fn rules(State(site): Shared) -> Markup {
    let channels: Vec<_> = site.channels().collect();
    pages::rules(
        &Frame::new(site.theme(None), TOP),
        site.offer(),
        site.vowel_price(),
        &channels,
        &site.directory(),
    )
}

/// A network's name alone leads to the front page.
pub async fn fallback(State(site): Shared, uri: Uri) -> Result<Redirect, PageError> {
    let name = percent_decode_str(uri.path().trim_matches('/')).decode_utf8_lossy();
    site.scope(&name).map(|_| Redirect::temporary(&root(&uri))).ok_or(PageError::NotFound)
}

pub async fn page(State(site): Shared, Path((network, name)): Names) -> Response {
    if let Some(channel) = site.channel(&network, &name) {
        let frame = Frame {
            theme: channel.scene.theme.clone(),
            ..frame(&site, &channel.key.network, "../")
        };
        let night = site.next_night(&channel).await;
        let is_idle = channel.scene.kind == SceneKind::Idle;
        let last = if is_idle { site.last_game(&channel).await } else { None };
        let page = pages::channel(&frame, &channel, night.as_ref(), last, &site.directory());
        return page.into_response();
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
        None => PageError::NotFound.into_response(),
    }
}

pub async fn all_as_json(State(site): Shared) -> Response {
    let games: Vec<_> = site.channels().filter_map(|c| site.document(&c).ok()).collect();
    (JSON, format!(r#"{{"games":[{}]}}"#, games.join(","))).into_response()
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
            Some(feed) => (UNBUFFERED, Sse::new(feed.events())).into_response(),
            None => {
                let full =
                    error(StatusCode::SERVICE_UNAVAILABLE, "too many viewers; try again soon");
                ([(header::RETRY_AFTER, "5")], full).into_response()
            }
        };
    }
    match site.channel(&network, &rest).and_then(|channel| site.document(&channel).ok()) {
        Some(document) => (JSON, document.to_string()).into_response(),
        None if uri.path().ends_with('/') => PageError::NotFound.into_response(),
        None => error(StatusCode::NOT_FOUND, "no such channel is listed; see /api/games"),
    }
}

fn error(status: StatusCode, message: &str) -> Response {
    (status, Json(json!({ "error": message }))).into_response()
}
