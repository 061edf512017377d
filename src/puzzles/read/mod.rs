//! Reads a puzzle list, or refuses it.
//!
//! A file is `json`, or else its `lines` are a `table`, which may have a single column. Each record
//! goes to the [`RowSink`]. Whatever is not plain from the file is refused rather than guessed: by
//! `recognise` before the file is read, or by `check` when the outcome does not look like puzzles.

mod check;
mod header;
mod headings;
mod infer;
mod json;
mod lines;
mod recognise;
mod record;
mod rows;
mod table;
#[cfg(test)]
mod tests;
mod vocabulary;

use encoding_rs::UTF_8;
use html_escape::decode_html_entities;

use super::error::ReadError;
use super::source::ReadOptions;
use super::text_file;
pub use record::{RowSink, check_puzzle};

/// How many rows are studied to recognise a layout, and to check the outcome.
const SAMPLE_ROWS: usize = 1000;

pub fn read(bytes: Vec<u8>, options: &ReadOptions, mut sink: RowSink) -> Result<(), ReadError> {
    let layout = options.layout.as_ref();
    let (text, encoding) = text_file::decode(bytes, options.encoding.map_or(UTF_8, |it| it.0));
    let text = text_file::unfenced(text);
    let written = || text.lines().filter(|line| !line.trim().is_empty());
    let undecoded = written().filter(|line| line.contains(char::REPLACEMENT_CHARACTER));
    if text.contains('\0') || undecoded.count() * 2 > written().count() {
        return Err(ReadError::NotText(encoding.name()));
    }
    if json::is_json(&text) {
        json::read(&text, layout, &mut sink)?;
    } else {
        // Before the lines are split, since an entity ends in a semicolon.
        let text = decode_html_entities(&text);
        let lines = lines::of(&text);
        let given = layout.map(|layout| Ok(recognise::as_given(layout, &lines)));
        given.unwrap_or_else(|| recognise::table(&lines))?.read(&mut sink, layout.is_some())?;
    }
    sink.report.facts.push(encoding.name().into());
    Ok(())
}
