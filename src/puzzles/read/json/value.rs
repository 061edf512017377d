//! A JSON value that keeps its keys in order, and borrows its text so that its line can be found.

use std::borrow::Cow;
use std::fmt;

use itertools::Itertools;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

/// The parser recurses, and has no limit of its own.
const MAX_DEPTH: usize = 16;

pub enum Json<'a> {
    /// A number, a boolean or null has none.
    Text(Cow<'a, str>),
    List(Box<[Self]>),
    Object(Box<[(Self, Self)]>),
}

impl Json<'_> {
    /// The text with which it begins.
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) => text,
            Self::List(items) => items.first().map_or("", Self::text),
            Self::Object(entries) => entries.first().map_or("", |(key, _)| key.text()),
        }
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self, Self::Text(_))
    }

    pub fn is_flat_list(&self) -> bool {
        matches!(self, Self::List(items) if items.iter().all(Self::is_scalar))
    }

    /// As a CSV would hold it: a list has bars between its items.
    pub fn cell(&self) -> String {
        match self {
            Self::List(items) => items.iter().map(Self::cell).join("|"),
            Self::Text(text) => html_escape::decode_html_entities(text).into(),
            Self::Object(_) => String::new(),
        }
    }
}

impl<'de> Deserialize<'de> for Json<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        AtDepth(0).deserialize(deserializer)
    }
}

/// The visitor's methods for values that have no text.
macro_rules! scalars {
    ($($visit:ident($($value:ty)?))*) => {$(
        fn $visit<E>(self $(, _: $value)?) -> Result<Self::Value, E> {
            Ok(Json::Text("".into()))
        }
    )*};
}

#[derive(Clone, Copy)]
struct AtDepth(usize);

impl<'de> DeserializeSeed<'de> for AtDepth {
    type Value = Json<'de>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Json<'de>, D::Error> {
        if self.0 > MAX_DEPTH {
            return Err(de::Error::custom("lists are nested too deeply"));
        }
        deserializer.deserialize_any(Self(self.0 + 1))
    }
}

impl<'de> Visitor<'de> for AtDepth {
    type Value = Json<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Json<'de>, E> {
        Ok(Json::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Json<'de>, E> {
        Ok(Json::Text(text.to_owned().into()))
    }

    scalars!(visit_unit() visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64));

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Json<'de>, A::Error> {
        let items = std::iter::from_fn(|| list.next_element_seed(self).transpose());
        items.collect::<Result<_, _>>().map(Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Json<'de>, A::Error> {
        let entries = std::iter::from_fn(|| map.next_entry_seed(self, self).transpose());
        entries.collect::<Result<_, _>>().map(Json::Object)
    }
}
