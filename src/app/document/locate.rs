//! Finds the place in a document that an error is about.

use std::ops::Range;

use serde_path_to_error::Segment;
use toml::de::{DeValue, Error};

use super::Node;

const MAX_KEY_CHARS: usize = 60;

/// The value of a dotted key, where a number counts items from 0, or the last node on the way.
pub fn under<'n, 'a>(node: &'n Node<'a>, key: &str) -> Result<&'n Node<'a>, &'n Node<'a>> {
    key.split('.').try_fold(node, |node, key| {
        let item = || node.get_ref().get(key.parse::<usize>().ok()?);
        node.get_ref().get(key).or_else(item).ok_or(node)
    })
}

/// The keys that lead from `node` to the key or value at `span`.
pub fn keys_to(node: &Node<'_>, span: &Range<usize>) -> Option<Vec<String>> {
    let inside = match node.get_ref() {
        DeValue::Array(items) => items.iter().find_map(|item| keys_to(item, span)),
        DeValue::Table(table) => table.iter().find_map(|(key, value)| {
            let mut keys = keys_to(value, span).or_else(|| (key.span() == *span).then(Vec::new))?;
            keys.insert(0, as_key(key.get_ref()));
            Some(keys)
        }),
        _ => None,
    };
    inside.or_else(|| (node.span() == *span).then(Vec::new))
}

/// Where reading `node` failed. For some errors in an item, the parser blames the whole list.
pub fn error_span(node: &Node<'_>, error: &serde_path_to_error::Error<Error>) -> Range<usize> {
    let (mut node, mut blamed) = (node, error.inner().span().unwrap_or(node.span()));
    for step in error.path() {
        match step {
            Segment::Map { key } => node = node.get_ref().get(key).unwrap_or(node),
            Segment::Seq { index } if let Some(item) = node.get_ref().get(index) => {
                blamed = if blamed == node.span() { item.span() } else { blamed };
                node = item;
            }
            _ => {}
        }
    }
    blamed
}

/// A key as TOML writes it, cut to a length that fits a message.
fn as_key(key: &str) -> String {
    let is_bare = key.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'));
    let key: String = key.chars().take(MAX_KEY_CHARS).collect();
    if is_bare && !key.is_empty() { key } else { format!("{key:?}") }
}
