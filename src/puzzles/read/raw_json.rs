//! Looks into JSON one level at a time. Each `json` is the text of one valid value.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

pub fn is_container(json: &str) -> bool {
    json.starts_with(['[', '{'])
}

pub fn items(json: &str) -> Vec<&str> {
    let items = json.starts_with('[').then(|| serde_json::from_str::<Vec<&RawValue>>(json).ok());
    items.flatten().unwrap_or_default().into_iter().map(RawValue::get).collect()
}

pub fn string(json: &str) -> Option<Cow<'_, str>> {
    let inside = json.strip_prefix('"')?.strip_suffix('"')?;
    if inside.contains('\\') { serde_json::from_str(json).ok() } else { Some(inside.into()) }
}

/// A value as a CSV would hold it: a list has bars between its members.
pub fn cell(json: &str) -> Cow<'_, str> {
    fn scalar(json: &str) -> Cow<'_, str> {
        let number = if json.starts_with(char::is_numeric) { json } else { "" };
        string(json).unwrap_or(number.into())
    }
    match items(json) {
        list if list.is_empty() => scalar(json),
        list => list.into_iter().map(scalar).collect::<Vec<_>>().join("|").into(),
    }
}

/// An object's keys and unparsed values, in order and with any repeated key.
#[derive(Default)]
pub struct Fields<'a>(pub Vec<(String, &'a str)>);

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Fields<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<String, &RawValue>()? {
            self.0.push((key, value.get()));
        }
        Ok(self)
    }
}
