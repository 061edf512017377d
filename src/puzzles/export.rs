//! Writes a pack as our own CSV, which reads back unchanged.

use std::io::{self, Write};

use super::layout::Column;
use super::pack::Pack;
use super::pools::Entry;

/// A spreadsheet would run a cell that begins with one of these, and our reader takes the last two
/// for a comment, so an apostrophe goes first.
pub(super) const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '#', '/'];

impl Pack {
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(Column::OURS.map(Column::name))?;
        for Entry { puzzle, uses, .. } in &self.entries {
            let question = puzzle.question();
            let answers = question.map(|it| it.answers.join("|")).unwrap_or_default();
            let question = question.map_or("", |it| &it.text);
            let cells = [puzzle.category(), puzzle.text(), &uses.to_string(), question, &answers];
            csv.write_record(cells.map(guarded))?;
        }
        csv.flush()
    }
}

fn guarded(cell: &str) -> String {
    if cell.starts_with(FORMULA_STARTS) { format!("'{cell}") } else { cell.into() }
}
