//! Finds the place in a document that an error is about.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::de::{DeValue, Error, ValueDeserializer};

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

/// Where reading `node` failed. For some errors in an item, serde reports the whole list. A binary
/// search then finds the shortest prefix of the list with that error, whose last item is at fault.
/// (Tracking the path while reading would add 700 KB of code to an idle bot.)
pub fn error_span<T: DeserializeOwned>(node: &Node<'_>, error: &Error) -> Range<usize> {
    let blamed = error.span().unwrap_or(node.span());
    let items = cut(&mut node.clone(), &blamed, 0);
    let passes = |count: usize| {
        let mut shorter = node.clone();
        cut(&mut shorter, &blamed, count);
        T::deserialize(ValueDeserializer::from(shorter)).err().as_ref() != Some(error)
    };
    let counts: Vec<_> = (0..=items.len()).collect();
    let shortest = counts.partition_point(|&count| passes(count));
    shortest.checked_sub(1).and_then(|last| items.get(last).cloned()).unwrap_or(blamed)
}

/// Cuts the list at `span` down to `count` items, and returns the places of those cut off.
fn cut(node: &mut Node<'_>, span: &Range<usize>, count: usize) -> Vec<Range<usize>> {
    let is_here = node.span() == *span;
    match node.get_mut() {
        DeValue::Array(items) if is_here => {
            let rest = items.iter().skip(count).map(Node::span).collect();
            *items = items.iter().take(count).cloned().collect();
            rest
        }
        DeValue::Array(items) => items.iter_mut().flat_map(|item| cut(item, span, count)).collect(),
        DeValue::Table(table) => {
            table.iter_mut().flat_map(|(_, value)| cut(value, span, count)).collect()
        }
        _ => Vec::new(),
    }
}

/// A key as TOML writes it, cut to a length that fits a message.
fn as_key(key: &str) -> String {
    let is_bare = key.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'));
    let key: String = key.chars().take(MAX_KEY_CHARS).collect();
    if is_bare && !key.is_empty() { key } else { format!("{key:?}") }
}
