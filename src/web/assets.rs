//! The scripts, styles and icon, embedded as they are written.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

macro_rules! embed {
    ($($kind:literal: $($name:literal),+;)+) => {
        [$($((concat!("/assets/", $name), $kind, include_str!(concat!("assets/", $name)))),+),+]
    };
}

pub fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let assets = embed! {
        "text/javascript; charset=utf-8":
            "board.js", "channel.js", "countdown.js", "dom.js", "feed.js", "front.js",
            "scores.js", "sectors.js", "times.js", "wheel.js";
        "text/css; charset=utf-8":
            "board.css", "channel.css", "records.css", "scores.css", "site.css", "wheel.css";
        "image/svg+xml": "icon.svg";
    };
    assets.into_iter().fold(Router::new(), |router, (path, kind, text)| {
        router.route(path, get(([(CONTENT_TYPE, kind)], text)))
    })
}
