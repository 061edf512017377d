//! Reads any list that an operator may have.
//!
//! Bytes are decoded, their layout is recognised from a sample, and each line becomes a draft.
//! The [`Intake`] makes a puzzle of the draft, or records why not.

mod clean;
mod decode;
mod edges;
mod header;
mod html;
mod infer;
mod intake;
mod json;
mod loose_json;
mod marker;
mod mend_json;
mod phrases;
mod raw_json;
mod recognise;
mod rows;
mod table;
#[cfg(test)]
mod tests;
mod title;
mod vocabulary;

pub use intake::Intake;

use super::Layout;
use super::reading::Reason;

/// How many rows are studied to recognise a layout.
const SAMPLE_ROWS: usize = 2000;

/// Why nothing can be read from a file.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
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
    Ambiguous(Layout, Layout),
}

/// Without a layout, the file's own is recognised.
pub fn read(bytes: &[u8], layout: Option<&Layout>, intake: &mut Intake) -> Result<(), Unreadable> {
    let (text, encoding) = decode::decode(bytes)?;
    match loose_json::find(&text) {
        Some((json, faults)) => {
            faults.iter().for_each(|it| intake.skip(it.line, it.text, Reason::NotJson));
            json::read(&json, layout, intake)?;
        }
        None => recognise::read(&text, layout, intake)?,
    }
    intake.describe(encoding);
    Ok(())
}
