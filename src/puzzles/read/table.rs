//! Reads a file whose lines divide into columns.

use std::borrow::Cow;

use super::rows::{Row, Rows};
use super::sink::{Record, RowSink};
use crate::puzzles::layout::{Column, FileLayout, is_punctuation, separator_name};
use crate::puzzles::report::SkipReason;

pub struct Table<'a> {
    pub separator: &'a str,
    /// If several are puzzles, the header holds their categories.
    pub columns: Vec<Column>,
    pub header: Option<Vec<String>>,
    /// The rows above the first puzzle: any title, and then any header.
    pub preamble: usize,
    /// How many cells a row should have.
    pub width: usize,
}

impl<'s> Table<'s> {
    pub fn ours() -> Self {
        let header = Some(Column::OURS.map(|column| column.name().to_owned()).into());
        let (columns, width) = (Column::OURS.into(), Column::OURS.len());
        Self { separator: ",", columns, header, preamble: 1, width }
    }

    pub fn layout(&self) -> FileLayout {
        FileLayout::new(Some(self.separator), &self.columns)
    }

    pub fn read(&self, rows: &Rows<'s>, sink: &mut RowSink) {
        let mut rows = rows.split_at(self.separator, self.width);
        rows.skip_preamble(self.preamble, self.header.is_some(), sink.report);
        let categories = self.header.as_ref().filter(|_| self.puzzle_columns() > 1);
        for row in &mut rows {
            let skip = |reason| sink.report.skip(row.line, row.text, reason);
            let Ok(cells) = self.cells(&row).map_err(skip) else { continue };
            let Some(names) = categories else {
                sink.add(row.line, row.text, Record::new(&self.columns, &cells));
                continue;
            };
            for (name, puzzle) in names.iter().zip(&cells).filter(|(_, cell)| !cell.is_empty()) {
                sink.add(row.line, puzzle, Record::phrase(name, puzzle));
            }
        }
        let separator = separator_name(self.separator);
        sink.report.facts.push(match categories {
            Some(_) => format!("a column for each category, separated by {separator}"),
            None => format!("columns '{}' separated by {separator}", self.layout()),
        });
        sink.report
            .facts
            .push(self.header.as_ref().map_or("no header", |_| "with a header").into());
        rows.describe(sink.report);
    }

    fn puzzle_columns(&self) -> usize {
        self.columns.iter().filter(|&&column| column == Column::Puzzle).count()
    }

    /// Lists that were joined or sorted have headers among their puzzles.
    fn is_header(&self, cells: &[Cow<str>]) -> bool {
        let is_named = |(at, column): (usize, &Column)| {
            *column == Column::Ignored
                || cells.get(at).is_some_and(|it| it.eq_ignore_ascii_case(column.name()))
        };
        self.header.as_ref().is_some_and(|header| header == cells)
            || self.columns.contains(&Column::Category)
                && self.columns.iter().enumerate().all(is_named)
    }

    /// A row's cells, with a puzzle that its own punctuation had split put together again.
    fn cells<'a>(&self, row: &Row<'a>) -> Result<Vec<Cow<'a, str>>, SkipReason> {
        if row.has_open_quote {
            return Err(SkipReason::OpenQuote);
        }
        let mut cells = row.values();
        if self.is_header(&cells) {
            return Err(SkipReason::Header);
        }
        if cells.len() == 1 && self.header.is_none() {
            return Err(SkipReason::NoSeparator);
        }
        let first = self.columns.iter().position(|&it| it == Column::Puzzle).unwrap_or_default();
        let spare = first + 1..=first + cells.len().saturating_sub(self.width);
        let last = spare.take_while(|&at| row.runs_on_at(at, self.separator)).last();
        if let Some(last) = last.filter(|_| self.puzzle_columns() == 1) {
            let whole = row.cells[first..=last].join(self.separator);
            cells.splice(first..=last, [whole.into()]);
        }
        // After a tab or a bar, more cells can only be more columns.
        if is_punctuation(self.separator) && cells.iter().skip(self.width).any(|it| !it.is_empty())
        {
            return Err(SkipReason::TooManyCells);
        }
        Ok(cells)
    }
}
