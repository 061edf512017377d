//! Writes a pack as our own CSV, which reads back unchanged.

use std::io::{self, Write};

use super::layout::FileLayout;
use super::pack::Pack;

/// A spreadsheet would run a cell that begins with one of these, so an apostrophe goes first.
pub(super) const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

impl Pack {
    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        writeln!(out, "{}", FileLayout::ours())?;
        for entry in self.entries() {
            let Some(puzzle) = self.puzzle(entry) else { continue };
            let question = puzzle.question();
            let answers = question.map(|it| it.answers.join("|")).unwrap_or_default();
            let question = question.map_or("", |it| &it.text);
            let cells =
                [puzzle.category(), puzzle.text(), &entry.uses.to_string(), question, &answers];
            writeln!(out, "{}", cells.map(written).join(","))?;
        }
        out.flush()
    }
}

/// Also quotes what would otherwise read back as a comment or as the number of a list.
fn written(cell: &str) -> String {
    let guard = if cell.starts_with(FORMULA_STARTS) { "'" } else { "" };
    let is_plain =
        cell.chars().next().is_none_or(char::is_alphabetic) && !cell.contains([',', '"', ';']);
    if is_plain { cell.to_owned() } else { format!("\"{guard}{}\"", cell.replace('"', "\"\"")) }
}
