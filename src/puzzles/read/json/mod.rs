//! Reads JSON: lists by category, records or rows, however they are wrapped.

mod scan;

use std::borrow::Cow;

use super::infer::infer;
use super::rows::SAMPLE_ROWS;
use super::sink::{Record, RowSink};
use super::vocabulary::{columns, is_category};
use crate::puzzles::error::ReadError;
use crate::puzzles::layout::{Column, FileLayout};
use crate::puzzles::report::SkipReason;
use scan::{Member, Scanner, State, members, string, without_blanks};

const MAX_DEPTH: usize = 8;
/// How far into a file a title, a code fence or `const puzzles =` may push the JSON.
const MAX_PREAMBLE_BYTES: usize = 2048;
/// Keys whose contents describe the file.
const METADATA: [&str; 5] = ["meta", "metadata", "tags", "authors", "credits"];

/// The part of a file that is JSON, or `None` if the file is something else.
pub fn find(text: &str) -> Option<&str> {
    let start = text[..text.floor_char_boundary(MAX_PREAMBLE_BYTES)].find(['{', '['])?;
    let (preamble, json) = text.split_at(start);
    let json = json.trim_end_matches(|c: char| c.is_whitespace() || "`;".contains(c));
    // `[Food]` and `[[Food]]` are headings in a text file.
    let inside = without_blanks(&json[1..]);
    let opens = inside.strip_prefix('[').is_some_and(|it| !it.starts_with(char::is_alphabetic))
        || inside.starts_with(['"', '\'', '{', '}', ']'])
        || json.starts_with('{') && inside.trim_start_matches(char::is_alphabetic).starts_with(':');
    let is_comment = |line: &str| line.is_empty() || line.starts_with(['#', '/', '`']);
    let starts_line = preamble.rsplit('\n').next().is_some_and(|it| it.trim().is_empty());
    let is_certain = starts_line && preamble.lines().map(str::trim).all(is_comment);
    let is_one_value =
        || json.contains('\n') && json.ends_with([']', '}']) && scanned(json).1.is_empty();
    (opens && (is_certain || is_one_value())).then_some(json)
}

/// The state of the first value, and what follows it.
fn scanned(json: &str) -> (State, &str) {
    let mut scanner = Scanner(json);
    (scanner.value(0, &mut |_| {}), without_blanks(scanner.0))
}

/// `json` is a part of `text`.
pub fn read(text: &str, json: &str, sink: &mut RowSink) -> Result<(), ReadError> {
    let mut walk = Walk { text, counted: 0, line: 1, sink, records: 0, phrases: 0, rows: vec![] };
    let is_whole = |line| matches!(scanned(line), (State::Sound, "" | ","));
    match scanned(json) {
        (state, "") => {
            walk.value(json, "", 0);
            if state == State::Unclosed {
                let line = walk.line_of(&json[json.len()..]);
                walk.sink.report.skip(line, "(the file ends early)", SkipReason::NotJson);
            }
        }
        // JSON Lines: a value on each line.
        _ if json.lines().next().is_some_and(is_whole) => {
            for line in json.lines().map(without_blanks).filter(|line| !line.is_empty()) {
                match is_whole(line) {
                    true => walk.item(line, "", 1),
                    false => walk.skip(line, SkipReason::NotJson),
                }
            }
        }
        (_, rest) => return Err(ReadError::Json(walk.line_of(&json[json.len() - rest.len()..]))),
    }
    walk.finish();
    Ok(())
}

struct Walk<'a, 's, 'b> {
    text: &'a str,
    /// A byte of the text, and the line that it is on.
    counted: usize,
    line: usize,
    sink: &'s mut RowSink<'b>,
    records: usize,
    phrases: usize,
    /// Cells with no names that we know, which wait until their columns can be inferred.
    rows: Vec<(usize, &'a str, Vec<Cow<'a, str>>)>,
}

impl<'a> Walk<'a, '_, '_> {
    fn value(&mut self, json: &'a str, category: &str, depth: usize) {
        if let Some(phrase) = string(json) {
            self.phrases += 1;
            self.add(json, Record::phrase(category, &phrase));
        } else if depth >= MAX_DEPTH || !is_container(json) {
            self.skip(json, SkipReason::NoPuzzle);
        } else if json.starts_with('[') {
            self.members(json).into_iter().for_each(|(_, it)| self.item(it, category, depth + 1));
        } else {
            self.object(json, category, depth, false);
        }
    }

    /// A member of a list.
    fn item(&mut self, json: &'a str, category: &str, depth: usize) {
        if json.starts_with('{') && depth < MAX_DEPTH {
            self.object(json, category, depth, true);
        } else if category.is_empty() && is_flat_list(json) && members(json).len() > 1 {
            let cells = self.members(json).into_iter().map(|(_, value)| cell(value)).collect();
            self.hold(json, cells);
        } else {
            self.value(json, category, depth);
        }
    }

    fn object(&mut self, json: &'a str, category: &str, depth: usize, is_item: bool) {
        let (keys, values): (Vec<_>, Vec<_>) = self.members(json).into_iter().unzip();
        let named = columns(&keys);
        let field = |column| named.iter().position(|&it| it == column).map(|at| values[at]);
        let cells = || values.iter().map(|value| cell(value)).collect::<Vec<_>>();
        let is_map = keys.iter().filter(|key| is_category(key)).count() * 2 > keys.len().max(2);
        if field(Column::Puzzle).is_some_and(|it| !is_container(it)) && !is_map {
            self.records += 1;
            return self.add(json, Record::new(&named, &cells()).or(Column::Category, category));
        }
        let mut lists: Vec<usize> = (0..keys.len()).collect();
        lists.retain(|&at| is_container(values[at]) && !METADATA.contains(&&*keys[at]));
        if lists.is_empty() && is_item && keys.len() > 1 {
            return self.hold(json, cells());
        }
        // Beside the puzzles, a flat list such as "categories" only describes them.
        let has_records = lists.iter().any(|&at| values[at][1..].trim_start().starts_with('{'));
        let is_label =
            |at: usize| named[at] == Column::Hint || keys[at].to_lowercase() == "categories";
        let describes = |at| (has_records || is_label(at)) && !is_category(&keys[at]);
        let is_alone = lists.len() == 1;
        lists.retain(|&at| is_alone || !describes(at) || !is_flat_list(values[at]));
        let name = keys.iter().position(|key| key == "name").map(|at| values[at]);
        let own = field(Column::Category).or(name.filter(|_| is_item)).and_then(string);
        let is_id = |key: &Cow<str>| key.contains(char::is_numeric) && !key.contains(' ');
        let are_ids = keys.iter().all(is_id) && !values.iter().any(|it| it.starts_with('['));
        for (at, (key, &value)) in keys.iter().zip(&values).enumerate() {
            if lists.is_empty() {
                self.hold(value, vec![if are_ids { "".into() } else { key.clone() }, cell(value)]);
            } else if lists.binary_search(&at).is_ok() || is_category(key) && is_map {
                let inner = if are_ids || lists.len() == 1 && is_wrapper(key, depth) {
                    category
                } else {
                    key
                };
                self.value(value, own.as_deref().unwrap_or(inner), depth + 1);
            }
        }
    }

    /// Reports the broken members, and returns the others.
    fn members(&mut self, json: &'a str) -> Vec<Member<'a>> {
        let reported = |it: Result<_, _>| it.map_err(|text| self.skip(text, SkipReason::NotJson));
        members(json).into_iter().flat_map(reported).collect()
    }

    fn add(&mut self, json: &str, record: Record) {
        let line = self.line_of(json);
        self.sink.add(line, json, record);
    }

    fn hold(&mut self, json: &'a str, cells: Vec<Cow<'a, str>>) {
        let line = self.line_of(json);
        self.rows.push((line, json, cells));
    }

    fn skip(&mut self, json: &str, reason: SkipReason) {
        let line = self.line_of(json);
        self.sink.report.skip(line, json, reason);
    }

    /// Counts from the last value that was asked about, which is usually near.
    fn line_of(&mut self, json: &str) -> usize {
        let at = json.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        let ends = |bytes| self.text.get(bytes).map_or(0, |it: &str| it.matches('\n').count());
        self.line = self.line + ends(self.counted..at) - ends(at..self.counted);
        self.counted = at;
        self.line
    }

    fn finish(self) {
        let Self { sink, records, phrases, rows, .. } = self;
        let given = sink.options.layout.as_ref();
        let mut inferred = given.map(|layout| layout.columns.clone()).unwrap_or_default();
        if records + phrases > 0 {
            // Beside real puzzles, the rest are notes or broken records.
            inferred.clear();
            sink.outcome.is_layout_known |= records > phrases;
            sink.report
                .facts
                .push(format!("JSON {}", if records > phrases { "records" } else { "lists" }));
        } else {
            let sample: Vec<_> = rows.iter().take(SAMPLE_ROWS).map(|row| row.2.clone()).collect();
            let width = sample.first().map_or(0, |row| row.len().min(64));
            if let Some(inference) = infer(&sample, width, None).filter(|_| given.is_none()) {
                inference.note_doubt(None, sink);
                inferred = inference.columns;
            }
            sink.report.facts.push(format!("JSON rows of '{}'", FileLayout::new(None, &inferred)));
        }
        for (line, json, cells) in rows {
            if inferred.len() > 1 && columns(&cells) == inferred {
                sink.report.skip(line, json, SkipReason::Header);
            } else {
                sink.add(line, json, Record::new(&inferred, &cells));
            }
        }
    }
}

/// Whether the key of an object's only list is no category.
fn is_wrapper(key: &str, depth: usize) -> bool {
    let names = ["puzzles", "phrases", "words", "data", "items", "list", "entries", "categories"];
    let is_identifier = depth == 0 && key.starts_with(char::is_lowercase) && !is_category(key);
    is_identifier || names.contains(&&*key.to_lowercase())
}

fn is_container(json: &str) -> bool {
    json.starts_with(['[', '{'])
}

fn is_flat_list(json: &str) -> bool {
    json.starts_with('[') && !members(json).iter().flatten().any(|(_, item)| is_container(item))
}

/// A value as a CSV would hold it: a list has bars between its items.
fn cell(json: &str) -> Cow<'_, str> {
    let scalar =
        |it| string(it).unwrap_or(if it.starts_with(char::is_numeric) { it } else { "" }.into());
    let items = || members(json).into_iter().flatten().map(|(_, item)| scalar(item));
    if json.starts_with('[') { items().collect::<Vec<_>>().join("|").into() } else { scalar(json) }
}
