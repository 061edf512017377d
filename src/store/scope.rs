//! Which part of the results a question is about, and which part of the answer is wanted.

use serde_json::json;

use super::sql::integer;

/// Whether a game is in the scopes that are given, by [`Scope::json`], as the first parameter.
pub(super) const IN_SCOPE: &str = "(
    network IN (SELECT value FROM json_each(?1, '$.networks'))
    OR (network, channel COLLATE NOCASE, public IS TRUE)
       IN (SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(?1, '$.channels')))";

/// Other games do not exist for the answer. The network's daily puzzles always count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scope {
    pub network: String,
    /// `None` for all of them.
    pub channels: Option<Vec<ChannelScope>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChannelScope {
    pub name: String,
    /// Whether games that were played in secret count too.
    pub with_secret: bool,
}

impl Scope {
    pub fn all(network: &str) -> Self {
        Self { network: network.to_owned(), channels: None }
    }

    /// Every game of one channel.
    pub fn channel(network: &str, name: &str) -> Self {
        let channel = ChannelScope { name: name.to_owned(), with_secret: true };
        Self { network: network.to_owned(), channels: Some(vec![channel]) }
    }

    pub(super) fn json(scopes: &[Self]) -> String {
        let (mut networks, mut allowed) = (Vec::new(), Vec::new());
        let daily = ChannelScope { name: String::new(), with_secret: true };
        for Self { network, channels } in scopes {
            let Some(channels) = channels else {
                networks.push(network);
                continue;
            };
            for ChannelScope { name, with_secret } in channels.iter().chain([&daily]) {
                allowed.push((network, name, true));
                if *with_secret {
                    allowed.push((network, name, false));
                }
            }
        }
        json!({ "networks": networks, "channels": allowed }).to_string()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paging {
    pub offset: usize,
    pub limit: usize,
}

impl Paging {
    pub fn first(limit: usize) -> Self {
        Self { offset: 0, limit }
    }

    /// One more than the page, to tell if it is the last.
    pub(super) fn limit(self) -> i64 {
        integer(self.limit.saturating_add(1))
    }

    pub(super) fn offset(self) -> i64 {
        integer(self.offset)
    }

    /// Makes the page from the rows that follow the offset.
    pub(super) fn page<T>(self, mut rows: Vec<T>) -> Page<T> {
        let has_more = rows.len() > self.limit;
        rows.truncate(self.limit);
        Page { rows, has_more }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page<T> {
    pub rows: Vec<T>,
    pub has_more: bool,
}

impl<T> Page<T> {
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Page<U> {
        Page { rows: self.rows.into_iter().map(convert).collect(), has_more: self.has_more }
    }
}
