//! Reads JSON: lists by category, records or rows, however they are wrapped.

mod value;

use lazy_regex::regex_captures;

use super::record::RowSink;
use super::rows::Row;
use super::vocabulary::{columns, is_category, is_column_name, is_level, is_wordy};
use super::{SAMPLE_ROWS, check, infer};
use crate::puzzles::error::{Doubt, ReadError};
use crate::puzzles::layout::{Column, FileLayout};
use crate::puzzles::report::SkipReason;
use value::Json;

/// Keys whose contents describe the file.
const METADATA: [&str; 5] = ["meta", "metadata", "tags", "authors", "credits"];
/// Keys that hold the puzzles without being their category.
const WRAPPERS: [&str; 8] =
    ["puzzles", "phrases", "words", "data", "items", "list", "entries", "categories"];

/// `[Food]` is a heading in a text file, and `[1] TEAPOT` a numbered line.
pub fn is_json(text: &str) -> bool {
    let opening = regex_captures!(r"^(?:\s|//.*\n)*(?:\{|/\*|\[[\[ ]*(.?))", text);
    opening.is_some_and(|(_, first)| !first.starts_with(char::is_alphanumeric))
}

pub fn read(text: &str, layout: Option<&FileLayout>, sink: &mut RowSink) -> Result<(), ReadError> {
    let mut walk = Walk { text, passed: 0, line: 1, sink, has_records: false, rows: Vec::new() };
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).peekable();
    let is_value = |line| json5::from_str::<Json>(line).is_ok_and(|json| !json.is_scalar());
    match json5::from_str(text) {
        Ok(json) => walk.value(json, "", false),
        // JSON Lines: a value on each line.
        Err(_) if lines.peek().is_some_and(|(_, first)| is_value(first)) => {
            lines.for_each(|(number, line)| match json5::from_str(line) {
                Ok(json) => walk.value(json, "", true),
                Err(_) => walk.sink.report.skip(number, line, SkipReason::NotJson),
            });
        }
        Err(error) => {
            // The parser puts an unexpected end where the outermost value began.
            let at_end = error.code().filter(|code| code.to_string().starts_with("EOF"));
            let end = json5::Position::from_offset(text.trim_end().len(), text);
            return Err(ReadError::Json(at_end.map_or(error, |it| json5::Error::new_at(end, it))));
        }
    }
    walk.finish(layout)
}

struct Walk<'a, 's, 'b> {
    text: &'a str,
    /// How many bytes of the text have been passed, and the line that they end on.
    passed: usize,
    line: usize,
    sink: &'s mut RowSink<'b>,
    has_records: bool,
    /// Cells with no names that we know, and their category. They wait for their columns to be inferred.
    rows: Vec<(Row<'a>, String)>,
}

impl Walk<'_, '_, '_> {
    /// `is_item` is whether the value is in a list.
    fn value(&mut self, json: Json, category: &str, is_item: bool) {
        self.reach(&json);
        let row = |items: &[Json]| Row::at(self.line, items.iter().map(Json::cell));
        match json {
            Json::Text(_) => self.sink.add(&row(&[json]), &[Column::Puzzle], category),
            Json::List(ref items) if is_item && items.len() > 1 && json.is_flat_list() => {
                self.rows.push((row(items), category.into()));
            }
            Json::List(items) => items.into_iter().for_each(|it| self.value(it, category, true)),
            Json::Object(entries) => self.object(entries.into(), category, is_item),
        }
    }

    fn object(&mut self, mut entries: Vec<(Json, Json)>, category: &str, is_item: bool) {
        let keys: Vec<_> = entries.iter().map(|(key, _)| key.text()).collect();
        let named = columns(&keys);
        let values = || entries.iter().map(|(_, value)| value);
        let scalar =
            |column| values().zip(&named).find(|&(it, &of)| of == column && it.is_scalar());
        let row = || Row::at(self.line, values().map(Json::cell));
        let is_map = keys.iter().filter(|key| is_category(key)).count() * 2 > keys.len().max(2);
        // A question's lists are its choices.
        let is_question = scalar(Column::Hint).or(scalar(Column::Question)).is_some();
        if scalar(Column::Puzzle).is_some() && !is_map {
            self.has_records = true;
            return self.sink.add(&row(), &named, category);
        } else if is_question || is_item && values().all(Json::is_scalar) {
            return self.rows.push((row(), category.into()));
        } else if values().all(Json::is_scalar) {
            let rows = entries.into_iter().map(|(key, value)| Json::List([key, value].into()));
            return rows.for_each(|row| self.value(row, category, true));
        }

        let name = entries.iter().find(|(key, _)| is_item && key.text() == "name");
        let own = scalar(Column::Category).map(|it| it.0).or(name.map(|it| &it.1)).map(Json::cell);
        entries.retain(|(key, value)| {
            // A flat list such as "hints" or "categories" only describes the puzzles.
            let is_label = is_column_name(key.text()) && columns(&[key.text()]) != [Column::Puzzle];
            let describes = METADATA.contains(&key.text()) || is_label && value.is_flat_list();
            !describes && !value.is_scalar()
        });
        let is_alone = entries.len() == 1;
        let has_wrapper = entries.iter().any(|(key, _)| WRAPPERS.contains(&key.text()));
        for (key, value) in entries {
            self.reach(&key);
            let (name, is_wrapper) = (key.cell(), WRAPPERS.contains(&key.text()));
            if has_wrapper && !is_wrapper && !is_category(&name) {
                self.sink.report.skip(self.line, &name, SkipReason::NoPuzzle);
                continue;
            }
            let is_identifier = name.starts_with(char::is_lowercase) && !is_category(&name);
            let wraps = is_alone && (is_identifier || WRAPPERS.contains(&&*name.to_lowercase()));
            let is_id = !is_wordy(&name) || name.contains(char::is_numeric) && !name.contains(' ');
            let is_topic = !is_wrapper && !wraps && (!is_id || value.is_flat_list());
            // Of several topics, the outer one is the category, unless the inner one is well known.
            let is_better = category.is_empty() && !is_level(&name) || is_category(&name);
            let inner = if is_topic && is_better { &name } else { category };
            self.value(value, own.as_deref().unwrap_or(inner), false);
        }
    }

    /// Moves on to the line where a value begins, if it borrows any of the text.
    fn reach(&mut self, json: &Json) {
        let at = json.text().as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        if let Some(between) = self.text.get(self.passed..at) {
            (self.passed, self.line) = (at, self.line + between.matches('\n').count());
        }
    }

    fn finish(self, layout: Option<&FileLayout>) -> Result<(), ReadError> {
        let Self { sink, has_records, rows, .. } = self;
        let sample: Vec<_> = rows.iter().take(SAMPLE_ROWS).map(|(row, _)| row).collect();
        let refusal = |doubt| check::refusal(doubt, &sample, ",");
        // Beside real puzzles, rows are notes or broken records.
        let found = (rows.len() <= sink.report.rows()).then(Vec::new);
        let found = found.or_else(|| Some(layout?.columns.clone()));
        let found = found.or_else(|| infer::columns(&sample, false));
        let found = found.ok_or_else(|| refusal(Doubt::Columns))?;
        rows.iter().for_each(|(row, category)| sink.add(row, &found, category));
        sink.report.facts.push("JSON".into());
        let doubt = check::outcome(sink, has_records).filter(|_| layout.is_none());
        doubt.map_or(Ok(()), |doubt| Err(refusal(doubt)))
    }
}
