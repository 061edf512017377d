//! Reads a text file whose layout is known.

use super::lines::Line;
use super::record::Record;
use super::rows::{Row, Rows, Split};
use super::sink::RowSink;
use super::vocabulary::is_category;
use super::{check, headings};
use crate::puzzles::error::ReadError;
use crate::puzzles::layout::{Column, FileLayout, LINE_END, is_punctuation, separator_name};
use crate::puzzles::report::SkipReason;

pub struct Table<'a> {
    pub split: Split<'a>,
    /// If several are puzzles, the header holds their categories.
    pub columns: Vec<Column>,
    /// How many cells a row should have.
    pub width: usize,
    pub header: Option<Vec<String>>,
    /// The line of the header, or else of the first puzzle. Above it is a title.
    pub first_line: usize,
    pub headings: headings::Style,
    /// Whether the operator named the layout, which is then not doubted.
    pub is_named: bool,
}

impl<'a> Table<'a> {
    pub fn is_described(&self) -> bool {
        self.columns.iter().any(|it| matches!(it, Column::Category | Column::Trivia))
    }

    pub fn read(&self, lines: &'a [Line<'a>], sink: &mut RowSink) -> Result<(), ReadError> {
        let (titles, body) =
            lines.split_at(lines.partition_point(|it| it.number < self.first_line));
        let mut heading = "";
        for line in titles {
            match headings::name(line, self.headings) {
                Some(name) => heading = name,
                None if line.is_comment => {}
                None => sink.report.skip(line.number, line.text, SkipReason::Title),
            }
        }
        let grid = self.header.as_ref().filter(|_| self.puzzle_columns() > 1);
        for mut row in Rows::new(body, self.split).skip(usize::from(self.header.is_some())) {
            let Line { number, text, is_comment, .. } = row.line;
            let name = headings::name(&row.line, self.headings);
            if let Some(name) = name.filter(|_| row.filled() < 2 || is_comment) {
                heading = name;
            } else if is_comment {
                sink.report.comments += 1;
            } else if matches!(self.split, Split::Lines(height) if row.cells.len() < height) {
                return Err(ReadError::ShortRecord(number));
            } else if let Err(reason) = self.mend(&mut row) {
                sink.report.skip(number, text, reason);
            } else if let Some(categories) = grid {
                let cells = row.values().into_iter().zip(categories).zip(&self.columns);
                for ((puzzle, category), &column) in cells {
                    if column == Column::Puzzle && !puzzle.is_empty() {
                        sink.add(number, puzzle, Record::phrase(category, puzzle));
                    }
                }
            } else {
                let record = Record::new(&self.columns, &row.values());
                sink.add(number, text, record.or(Column::Category, heading));
            }
        }
        self.describe(!heading.is_empty(), &mut sink.report.facts);
        let doubt = check::outcome(sink, self.header.is_some() && self.width > 1);
        if let Some(doubt) = doubt.filter(|_| !self.is_named) {
            let rows = Rows::new(body, self.split).filter(|row| !row.line.is_comment);
            return Err(check::refusal(doubt, rows, self.separator()));
        }
        if !self.is_named {
            check::note_ends(sink, self.header.is_none() && self.is_described());
        }
        Ok(())
    }

    fn separator(&self) -> &str {
        match self.split {
            Split::At(separator) => separator,
            Split::Lines(_) => LINE_END,
            Split::Whole | Split::Brackets => ",",
        }
    }

    fn describe(&self, has_headings: bool, facts: &mut Vec<String>) {
        let layout = FileLayout::new(Some(self.separator()), &self.columns);
        facts.push(match self.split {
            Split::Whole => "one phrase a line".into(),
            Split::Brackets => "one phrase a line, with its category in brackets".into(),
            _ => format!("columns '{layout}' separated by {}", separator_name(self.separator())),
        });
        facts.push(if self.header.is_some() { "with a header" } else { "no header" }.into());
        if has_headings {
            facts.push("under headings that are categories".into());
        }
    }

    fn puzzle_columns(&self) -> usize {
        self.columns.iter().filter(|&&column| column == Column::Puzzle).count()
    }

    /// Lists that were joined or sorted have headers among their puzzles.
    fn is_header(&self, row: &Row) -> bool {
        let is_named = |(at, column): (usize, &Column)| {
            *column == Column::Ignored || row.cell(at).eq_ignore_ascii_case(column.name())
        };
        self.header.as_ref().is_some_and(|header| *header == row.values())
            || self.is_described() && self.columns.iter().enumerate().all(is_named)
    }

    /// Puts together a puzzle that its own punctuation had split, or says why the row does not fit.
    fn mend(&self, row: &mut Row) -> Result<(), SkipReason> {
        if self.is_header(row) {
            return Err(SkipReason::Header);
        }
        let Split::At(separator) = self.split else {
            let is_stray = self.width == 1 && !self.is_named && has_columns(row.line.text);
            return if is_stray { Err(SkipReason::StrayColumns) } else { Ok(()) };
        };
        if row.cells.len() == 1 && self.header.is_none() {
            return Err(SkipReason::NoSeparator);
        }
        let first = self.columns.iter().position(|&it| it == Column::Puzzle).unwrap_or_default();
        let spare = first + 1..=first + row.cells.len().saturating_sub(self.width);
        let last = spare.take_while(|&at| row.runs_on_at(at, separator)).last();
        if let Some(last) = last.filter(|_| self.puzzle_columns() == 1) {
            let whole = row.cells[first..=last].join(separator);
            row.cells.splice(first..=last, [whole]);
        }
        // After a tab or a bar, more cells can only be more columns.
        let has_more = row.cells.iter().skip(self.width).any(|cell| !cell.trim().is_empty());
        if has_more && is_punctuation(separator) { Err(SkipReason::TooManyCells) } else { Ok(()) }
    }
}

/// `Thing,TEAPOT` among plain phrases must not be played as one. `PEOPLE, PLACES` may.
fn has_columns(line: &str) -> bool {
    let separators = [',', ';', ':', '\t'];
    let mut splits = line.split_once(separators).into_iter().chain(line.rsplit_once(separators));
    line.contains('|')
        || splits.any(|(left, right)| {
            !right.starts_with(' ') && (is_category(left) || is_category(right))
        })
}
