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
        let has_authors = self.puzzles().any(|puzzle| puzzle.author().is_some());
        let width = Column::OURS.len() - usize::from(!has_authors);
        csv.write_record(&Column::OURS.map(Column::name)[..width])?;
        for Entry { puzzle, uses, .. } in &self.entries {
            let question = puzzle.question();
            let answers = question.map(|it| it.answers.join("|")).unwrap_or_default();
            let question = question.map_or("", |it| &it.text);
            let (uses, author) = (uses.to_string(), puzzle.author().unwrap_or_default());
            let cells = [puzzle.category(), puzzle.text(), &uses, question, &answers, author];
            csv.write_record(&cells.map(guarded)[..width])?;
        }
        csv.flush()
    }
}

fn guarded(cell: &str) -> String {
    if cell.starts_with(FORMULA_STARTS) { format!("'{cell}") } else { cell.into() }
}
