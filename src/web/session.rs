//! The cookie that tells one browser from another, and the check that a request is this site's own.

use axum::http::{HeaderMap, header};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use ring::digest::{SHA256, digest};

use super::directory::Directory;
use crate::host::{Link, TokenHash};

const COOKIE: &str = "wheelbot";

/// The bot has no list of these: a token means something only once its hash is linked.
pub struct Token([u8; 32]);

impl Token {
    pub fn new() -> Self {
        Self(rand::random())
    }

    pub fn of(headers: &HeaderMap) -> Option<Self> {
        let cookies = headers.get_all(header::COOKIE).iter().filter_map(|it| it.to_str().ok());
        let mut pairs =
            cookies.flat_map(|it| it.split(';')).filter_map(|it| it.trim().split_once('='));
        let (_, value) = pairs.find(|&(name, _)| name == COOKIE)?;
        URL_SAFE_NO_PAD.decode(value).ok()?.try_into().ok().map(Self)
    }

    pub fn hash(&self) -> TokenHash {
        let mut hash = [0; 32];
        hash.copy_from_slice(digest(&SHA256, &self.0).as_ref());
        TokenHash(hash)
    }

    /// With no `Path` it goes to the `api` folder that set it, wherever a proxy has put that.
    pub fn cookie(&self, headers: &HeaderMap, directory: &Directory) -> String {
        let is_https = text(headers, "x-forwarded-proto") == Some("https")
            || [text(headers, "origin"), directory.public_url.as_deref()]
                .iter()
                .flatten()
                .any(|url| url.starts_with("https:"));
        let (value, life) = (URL_SAFE_NO_PAD.encode(self.0), Link::LIFE.as_secs());
        let secure = if is_https { "; Secure" } else { "" };
        format!("{COOKIE}={value}; Max-Age={life}; HttpOnly; SameSite=Strict{secure}")
    }
}

/// A program that is no browser names no origin, and has no cookie but its own.
pub fn is_same_origin(headers: &HeaderMap, directory: &Directory) -> bool {
    match (text(headers, "sec-fetch-site"), text(headers, "origin")) {
        (Some(site), _) => matches!(site, "same-origin" | "none"),
        (None, None) => true,
        (None, Some(origin)) => {
            let own = [text(headers, "host"), directory.public_url.as_deref().and_then(authority)];
            authority(origin)
                .is_some_and(|it| own.iter().flatten().any(|own| own.eq_ignore_ascii_case(it)))
        }
    }
}

fn authority(url: &str) -> Option<&str> {
    url.split('/').nth(2)
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}
