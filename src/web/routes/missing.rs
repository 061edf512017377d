//! The answer to an address that names nothing: a redirect if it is nearly right, or else a 404.

use axum::extract::State;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use percent_encoding::percent_decode_str;

use super::Shared;
use crate::web::pages;
use crate::web::site::Site;

/// Bounds the `../`s in a page's links, whatever the length of the request.
const MAX_DEPTH: usize = 16;

pub async fn fallback(State(site): Shared, uri: Uri) -> Response {
    let name = percent_decode_str(uri.path().trim_matches('/')).decode_utf8_lossy();
    match site.scope(&name) {
        Some(_) => Redirect::temporary(&root(&uri)).into_response(),
        None => not_found(&site, &uri),
    }
}

/// A secret channel's page is exactly that of one which does not exist.
pub fn not_found(site: &Site, uri: &Uri) -> Response {
    if uri.path().ends_with('/') {
        let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
        let target = format!("{}{}{query}", root(uri), uri.path().trim_matches('/'));
        return Redirect::temporary(&target).into_response();
    }
    (StatusCode::NOT_FOUND, pages::not_found(&site.theme(None), &root(uri))).into_response()
}

/// The front page, relative to `uri`. It begins with `./`, so no link made from it leaves the site.
pub fn root(uri: &Uri) -> String {
    let depth = uri.path().matches('/').count().saturating_sub(1);
    format!("./{}", "../".repeat(depth.min(MAX_DEPTH)))
}
