//! Reads any list that an operator may have.
//!
//! Bytes are decoded, their layout is recognised from a sample, and each line becomes a record.
//! The [`RowSink`] makes a puzzle of the record, or records why not.

mod clean;
mod decode;
mod edges;
mod header;
mod html;
mod infer;
mod json;
mod loose_json;
mod marker;
mod mend_json;
mod phrases;
mod raw_json;
mod recognise;
mod rows;
mod sink;
mod table;
#[cfg(test)]
mod tests;
mod title;
mod vocabulary;

pub use sink::RowSink;

use super::FileLayout;
use super::report::SkipReason;

/// How many rows are studied to recognise a layout.
const SAMPLE_ROWS: usize = 2000;

/// Why nothing can be read from a file.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("it is {0}, not a list in plain text; save it as CSV or text")]
    NotText(&'static str),
    #[error("its encoding is not UTF-8, UTF-16 or Windows-1252; save it as UTF-8")]
    Encoding,
    #[error(
        "its header has no column called puzzle; rename one, or name the columns with --layout"
    )]
    NoPuzzleColumn,
    #[error("it has a line for each field, as YAML and TOML do; save it as CSV or JSON")]
    FieldOnEachLine,
    #[error("it is not valid JSON: {0}; mend it there")]
    Json(serde_json::Error),
    #[error(
        "its layout is ambiguous: nothing shows which column holds the puzzles. Add a header, or \
         choose with --layout '{0}' or --layout '{1}', or --layout puzzle for one phrase a line \
         (in the config: {{ path = '...', layout = '{0}' }})"
    )]
    Ambiguous(FileLayout, FileLayout),
}

/// Without a layout, the file's own is recognised.
pub fn read(
    bytes: &[u8],
    layout: Option<&FileLayout>,
    sink: &mut RowSink,
) -> Result<(), ReadError> {
    let (text, encoding) = decode::decode(bytes)?;
    match loose_json::find(&text) {
        Some((json, faults)) => {
            faults.iter().for_each(|it| sink.skip(it.line, it.text, SkipReason::NotJson));
            json::read(&json, layout, sink)?;
        }
        None => recognise::read(&text, layout, sink)?,
    }
    sink.describe(encoding);
    Ok(())
}
