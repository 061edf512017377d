//! The scripts, styles and icon, embedded as they are written.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

macro_rules! joined {
    ($($name:literal),+) => { concat!($(include_str!(concat!("assets/", $name, ".css"))),+) };
}

macro_rules! named {
    ($($name:literal),+) => {
        [$((concat!("assets/", $name, ".js"), include_str!(concat!("assets/", $name, ".js")))),+]
    };
}

const STYLE: &str = joined!("site", "board", "records", "channel", "pad", "scores", "wheel");
const SCRIPTS: &[(&str, &str)] = &named!(
    "board",
    "channel",
    "countdown",
    "daily",
    "dom",
    "feed",
    "front",
    "pad",
    "scores",
    "sectors",
    "session",
    "stage",
    "times",
    "update",
    "wheel"
);

pub fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let serve = |kind, text: &'static str| get(([(CONTENT_TYPE, kind)], text));
    let mut router = Router::new()
        .route("/assets/style.css", serve("text/css; charset=utf-8", STYLE))
        .route("/assets/icon.svg", serve("image/svg+xml", include_str!("assets/icon.svg")));
    for (path, text) in SCRIPTS {
        router = router.route(&format!("/{path}"), serve("text/javascript; charset=utf-8", text));
    }
    router
}
