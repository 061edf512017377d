//! Reads JSON: lists by category, records or rows, however they are wrapped.
//!
//! Values stay unparsed slices of the file until they are needed, which keeps memory low and
//! gives each one a line number.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::infer::infer;
use super::mend_json::without_blanks;
use super::raw_json::{Fields, cell, is_container, items, string};
use super::sink::{Record, RowSink};
use super::vocabulary::{columns, is_category};
use super::{ReadError, SAMPLE_ROWS};
use crate::puzzles::layout::{Column, FileLayout};
use crate::puzzles::report::SkipReason;

const MAX_DEPTH: usize = 8;
/// Keys that wrap a list without being its category.
const WRAPPERS: [&str; 8] =
    ["puzzles", "phrases", "words", "data", "items", "list", "entries", "categories"];

/// Keys whose contents describe the file.
const ASIDES: [&str; 5] = ["meta", "metadata", "tags", "authors", "credits"];

pub fn read(text: &str, layout: Option<&FileLayout>, sink: &mut RowSink) -> Result<(), ReadError> {
    let mut walk =
        Walk { text, counted: 0, line: 1, sink, records: 0, phrases: 0, rows: Vec::new() };
    let parse = serde_json::from_str::<&RawValue>;
    match parse(text) {
        Ok(whole) => walk.value(whole.get(), "", 0),
        // A value on each line.
        Err(_) if text.trim_start().lines().next().is_some_and(|line| parse(line).is_ok()) => {
            for line in text.lines().filter(|line| !without_blanks(line).is_empty()) {
                match parse(line) {
                    Ok(value) => walk.item(value.get(), "", 1),
                    Err(_) => walk.skip(line, SkipReason::NotJson),
                }
            }
        }
        Err(error) => return Err(ReadError::Json(error)),
    }
    walk.finish(layout)
}

struct Walk<'a, 'i, 'b> {
    text: &'a str,
    /// The line of the byte up to which line ends have been counted.
    line: usize,
    counted: usize,
    sink: &'i mut RowSink<'b>,
    records: usize,
    phrases: usize,
    /// Cells with no names that we know, which wait until their columns can be inferred.
    rows: Vec<(usize, &'a str, Vec<Cow<'a, str>>)>,
}

impl<'a> Walk<'a, '_, '_> {
    fn value(&mut self, json: &'a str, category: &str, depth: usize) {
        if let Some(phrase) = string(json) {
            self.phrases += 1;
            let line = self.line_of(json);
            self.sink.add(line, json, Record::phrase(category, &phrase));
        } else if depth == MAX_DEPTH || !is_container(json) {
            self.skip(json, SkipReason::NoPuzzle);
        } else if json.starts_with('[') {
            items(json).into_iter().for_each(|item| self.item(item, category, depth + 1));
        } else {
            self.object(json, category, depth, false);
        }
    }

    /// A member of a list.
    fn item(&mut self, json: &'a str, category: &str, depth: usize) {
        let cells = items(json);
        if json.starts_with('{') && depth < MAX_DEPTH {
            self.object(json, category, depth, true);
        } else if cells.len() > 1 && category.is_empty() && !cells.iter().any(|it| is_container(it))
        {
            self.hold(json, cells.into_iter().map(cell).collect());
        } else {
            self.value(json, category, depth.min(MAX_DEPTH));
        }
    }

    fn object(&mut self, json: &'a str, category: &str, depth: usize, is_item: bool) {
        let Ok(Fields(fields)) = serde_json::from_str(json) else {
            return self.skip(json, SkipReason::NotJson);
        };
        let (keys, values): (Vec<_>, Vec<_>) = fields.iter().map(|(k, v)| (k.as_str(), *v)).unzip();
        let named = columns(&keys);
        let field = |column| named.iter().position(|&it| it == column).map(|at| values[at]);
        let is_map = keys.iter().filter(|key| is_category(key)).count() * 2 > keys.len().max(2);
        if field(Column::Puzzle).is_some_and(|it| !is_container(it)) && !is_map {
            let cells: Vec<_> = values.into_iter().map(cell).collect();
            let record = Record::of(&named, &cells);
            let category = if record.category.is_empty() { category } else { record.category };
            self.records += 1;
            let line = self.line_of(json);
            return self.sink.add(line, json, Record { category, ..record });
        }
        let is_list = |key: &str, value| is_container(value) && !ASIDES.contains(&key);
        let lists = fields.iter().filter(|(key, value)| is_list(key, value)).count();
        if lists == 0 && is_item && fields.len() > 1 {
            return self.hold(json, values.into_iter().map(cell).collect());
        }
        let name = keys.iter().position(|&key| key == "name").map(|at| values[at]);
        let own = field(Column::Category).or(name.filter(|_| is_item)).and_then(string);
        for (key, value) in fields.iter().map(|(key, value)| (key.as_str(), *value)) {
            let is_wrapper = WRAPPERS.contains(&key.to_lowercase().as_str()) && lists == 1;
            if lists == 0 {
                self.hold(value, vec![key.to_owned().into(), cell(value)]);
            } else if is_list(key, value) || is_category(key) && is_map {
                let category = own.as_deref().unwrap_or(if is_wrapper { category } else { key });
                self.value(value, category, depth + 1);
            }
        }
    }

    fn hold(&mut self, json: &'a str, cells: Vec<Cow<'a, str>>) {
        let line = self.line_of(json);
        self.rows.push((line, json, cells));
    }

    fn skip(&mut self, json: &str, reason: SkipReason) {
        let line = self.line_of(json);
        self.sink.skip(line, json, reason);
    }

    /// Values are visited in the file's order, so each line end is counted once.
    fn line_of(&mut self, json: &str) -> usize {
        let at = json.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        self.line += self.text.get(self.counted..at).map_or(0, |text| text.matches('\n').count());
        self.counted = at;
        self.line
    }

    fn finish(self, given: Option<&FileLayout>) -> Result<(), ReadError> {
        let Self { sink, records, phrases, rows, .. } = self;
        let mut columns = given.map(|layout| layout.columns.clone()).unwrap_or_default();
        if records + phrases > 0 {
            // Beside real puzzles, the rest are notes or broken records.
            columns.clear();
            sink.describe(if records > phrases { "JSON records" } else { "JSON lists" });
        } else {
            let sample: Vec<_> = rows.iter().take(SAMPLE_ROWS).map(|row| row.2.clone()).collect();
            let width = sample.first().map_or(0, |row| row.len().min(64));
            if let Some(inference) = infer(&sample, width).filter(|_| given.is_none()) {
                sink.doubt(inference.doubt(None)?);
                columns = inference.columns;
            }
            let layout = FileLayout { separator: None, columns: columns.clone() };
            sink.describe(format!("JSON rows of '{layout}'"));
        }
        for (line, json, cells) in rows {
            if columns.len() > 1 && super::vocabulary::columns(&cells) == columns {
                sink.skip(line, json, SkipReason::Header);
            } else {
                sink.add(line, json, Record::of(&columns, &cells));
            }
        }
        Ok(())
    }
}
