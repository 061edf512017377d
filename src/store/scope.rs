//! Which part of the results a question is about, and which part of the answer is wanted.

use serde_json::json;

/// Results in any other channel do not exist for the answer. Daily puzzles always count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scope {
    pub network: String,
    /// `None` for all of them.
    pub channels: Option<Vec<String>>,
}

impl Scope {
    pub fn all(network: &str) -> Self {
        Self { network: network.to_owned(), channels: None }
    }

    pub fn only(network: &str, channels: Vec<String>) -> Self {
        Self { network: network.to_owned(), channels: Some(channels) }
    }

    pub(super) fn contains(&self, network: &str, channel: &str) -> bool {
        let has_channel = |channels: &Vec<String>| channels.iter().any(|name| name == channel);
        self.network == network && self.channels.as_ref().is_none_or(has_channel)
    }

    /// A parameter for `json_each`, or NULL for all channels.
    pub(super) fn channels_json(&self) -> Option<String> {
        self.channels.as_ref().map(|channels| json!(channels).to_string())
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

    /// How many rows must be read from the start: one more than the page, to tell if it is the last.
    pub(super) fn depth(self) -> usize {
        self.offset.saturating_add(self.limit).saturating_add(1)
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
    pub(super) fn map<U>(self, convert: impl FnMut(T) -> U) -> Page<U> {
        Page { rows: self.rows.into_iter().map(convert).collect(), has_more: self.has_more }
    }
}

impl<T> Default for Page<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), has_more: false }
    }
}
