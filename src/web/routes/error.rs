//! Why a page cannot be shown, and what is shown instead.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use serde::de::DeserializeOwned;
use tracing::debug;

use crate::host::StoreError;
use crate::web::pages::{self, Frame};

/// Bounds the `../`s in a page's links, whatever the length of the request.
const MAX_DEPTH: usize = 16;

/// As a response it is only a mark, which the router replaces with [`PageError::explain`].
#[derive(Clone, Copy)]
pub enum PageError {
    /// A secret channel's page is exactly that of one which does not exist.
    NotFound,
    /// No channel is listed, or there is no database.
    NoRecords,
    Unreadable,
    BadQuery,
}

/// As axum's, but a query that makes no sense gets one of our pages.
pub struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, PageError> {
        let query = axum::extract::Query::try_from_uri(&parts.uri);
        query.map(|query| Self(query.0)).map_err(|_| PageError::BadQuery)
    }
}

impl From<StoreError> for PageError {
    fn from(error: StoreError) -> Self {
        debug!("the web board has no records: {error}");
        Self::Unreadable
    }
}

impl IntoResponse for PageError {
    fn into_response(self) -> Response {
        axum::Extension(self).into_response()
    }
}

impl PageError {
    pub fn explain(self, frame: Frame, uri: &Uri) -> Response {
        let frame = Frame { root: root(uri), ..frame };
        let theme = &frame.theme;
        let (status, ornament, message) = match self {
            Self::NotFound if uri.path().ends_with('/') => {
                let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
                let target = format!("{}{}{query}", frame.root, uri.path().trim_matches('/'));
                return Redirect::temporary(&target).into_response();
            }
            Self::NotFound => (StatusCode::NOT_FOUND, "4_4", theme.web_not_found()),
            Self::BadQuery => (StatusCode::BAD_REQUEST, "4__", theme.web_bad_query()),
            Self::NoRecords => (StatusCode::OK, "___", theme.web_no_results()),
            Self::Unreadable => (StatusCode::SERVICE_UNAVAILABLE, "5_3", theme.web_no_records()),
        };
        (status, pages::notice(&frame, ornament, message)).into_response()
    }
}

/// The front page, relative to `uri`. It begins with `./`, so no link made from it leaves the site.
pub fn root(uri: &Uri) -> String {
    let depth = uri.path().matches('/').count().saturating_sub(1);
    format!("./{}", "../".repeat(depth.min(MAX_DEPTH)))
}
