//! Reads a puzzle list, or refuses it.
//!
//! The bytes are decoded, and read in one of three ways: as `json`, as a `table` whose cells are
//! separated by a string or by line ends, or as `phrases` under headings. Each record goes to the
//! [`RowSink`]. Then `check` judges the outcome, whichever way it came about.

mod check;
mod clean;
mod decode;
mod header;
mod html;
mod infer;
mod json;
mod marker;
mod phrases;
mod recognise;
mod rhythm;
mod rows;
mod sink;
mod table;
#[cfg(test)]
mod tests;
mod title;
mod vocabulary;

use super::error::ReadError;
pub use sink::RowSink;

pub fn read(bytes: &[u8], mut sink: RowSink) -> Result<(), ReadError> {
    let (text, encoding) = decode::decode(bytes, sink.options.encoding, sink.report)?;
    sink.outcome.is_layout_known = sink.options.layout.is_some();
    match json::find(&text) {
        Some(json) => json::read(&text, json, &mut sink)?,
        None => recognise::read(&text, &mut sink)?,
    }
    sink.report.facts.push(encoding);
    check::outcome(sink.outcome, sink.report)
}
