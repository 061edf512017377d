//! A JSON value that keeps its keys in order, and borrows its text so that its line can be found.

use std::borrow::Cow;
use std::fmt;

use itertools::Itertools;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

/// The parser recurses, and has no limit of its own.
const MAX_DEPTH: usize = 16;

pub enum Json<'a> {
    Text(Cow<'a, str>),
    /// A number, a boolean or null.
    Other,
    List(Box<[Self]>),
    Object(Box<[(Self, Self)]>),
}

impl Json<'_> {
    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self, Self::Text(_) | Self::Other)
    }

    pub fn is_flat_list(&self) -> bool {
        matches!(self, Self::List(items) if items.iter().all(Self::is_scalar))
    }

    /// As a CSV would hold it: a list has bars between its items.
    pub fn cell(&self) -> String {
        match self {
            Self::List(items) => items.iter().map(Self::cell).join("|"),
            _ => html_escape::decode_html_entities(self.text()).into(),
        }
    }
}

impl<'de> Deserialize<'de> for Json<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        AtDepth(0).deserialize(deserializer)
    }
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

    fn visit_unit<E>(self) -> Result<Json<'de>, E> {
        Ok(Json::Other)
    }

    fn visit_bool<E>(self, _: bool) -> Result<Json<'de>, E> {
        Ok(Json::Other)
    }

    fn visit_i64<E>(self, _: i64) -> Result<Json<'de>, E> {
        Ok(Json::Other)
    }

    fn visit_u64<E>(self, _: u64) -> Result<Json<'de>, E> {
        Ok(Json::Other)
    }

    fn visit_f64<E>(self, _: f64) -> Result<Json<'de>, E> {
        Ok(Json::Other)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Json<'de>, A::Error> {
        let items = std::iter::from_fn(|| list.next_element_seed(self).transpose());
        items.collect::<Result<_, _>>().map(Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Json<'de>, A::Error> {
        let entries = std::iter::from_fn(|| map.next_entry_seed(self, self).transpose());
        entries.collect::<Result<_, _>>().map(Json::Object)
    }
}
