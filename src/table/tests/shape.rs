//! Lists the fields and variants that the types of a save declare, by watching them read one.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, IntoDeserializer, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};
use serde_json::{Error, Value};

type Names = &'static [&'static str];

/// Types are known by their stored names alone, so renaming one in Rust changes nothing here.
#[derive(Debug, Default)]
pub struct Shape {
    structs: BTreeSet<Names>,
    /// Each enum's variants, and those that a save has held.
    enums: BTreeMap<Names, BTreeSet<String>>,
    /// Serde reads a format's rounds without naming their types, so their variants show only here.
    strings: BTreeSet<String>,
}

impl Shape {
    /// Returns the variants in `json` that no earlier save held.
    pub fn read<T: DeserializeOwned>(&mut self, json: &Value) -> Vec<String> {
        let record = RefCell::new((self, Vec::new()));
        T::deserialize(Recorder { json, record: &record }).unwrap();
        record.into_inner().1
    }

    pub fn unseen_variants(&self) -> Vec<&str> {
        let all = self.enums.iter().flat_map(|(names, seen)| names.iter().map(move |n| (n, seen)));
        let unseen = all.filter(|(name, seen)| !seen.contains(**name)).map(|(name, _)| *name);
        unseen.filter(|name| !self.strings.contains(*name)).collect()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.structs.iter().try_for_each(|fields| writeln!(f, "{{ {} }}", fields.join(", ")))?;
        self.enums.keys().try_for_each(|variants| writeln!(f, "{}", variants.join(" | ")))
    }
}

#[derive(Clone, Copy)]
struct Recorder<'a, 's> {
    json: &'a Value,
    record: &'a RefCell<(&'s mut Shape, Vec<String>)>,
}

impl<'a> Recorder<'a, '_> {
    fn entries(self) -> MapDeserializer<'a, impl Iterator<Item = (&'a str, Self)>, Error> {
        let entries = self.json.as_object().into_iter().flatten();
        MapDeserializer::new(entries.map(move |(key, json)| (key.as_str(), Self { json, ..self })))
    }
}

impl<'a> IntoDeserializer<'a, Error> for Recorder<'a, '_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'a> Deserializer<'a> for Recorder<'a, '_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        self.record.borrow_mut().0.strings.extend(self.json.as_str().map(String::from));
        match self.json {
            Value::Array(items) => visitor
                .visit_seq(SeqDeserializer::new(items.iter().map(|json| Self { json, ..self }))),
            Value::Object(_) => visitor.visit_map(self.entries()),
            plain => plain.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.json.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.record.borrow_mut().0.structs.insert(fields);
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let key = self.json.as_object().and_then(|object| object.keys().next());
        let variant = self.json.as_str().or(key.map(String::as_str)).unwrap();
        {
            let (shape, new) = &mut *self.record.borrow_mut();
            if shape.enums.entry(variants).or_default().insert(variant.into()) {
                new.push(variant.into());
            }
        }
        match key {
            Some(_) => visitor.visit_enum(MapAccessDeserializer::new(self.entries())),
            None => visitor.visit_enum(variant.into_deserializer()),
        }
    }

    forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        seq tuple tuple_struct map identifier ignored_any
    }
}
