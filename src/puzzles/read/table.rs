//! Reads a file whose lines divide into columns.

use std::borrow::Cow;

use super::intake::{Draft, Intake};
use super::rows::{Row, Rows};
use crate::puzzles::layout::{Column, Layout, Separator};
use crate::puzzles::reading::Reason;

pub struct Table {
    pub separator: Separator,
    /// If several are puzzles, the header holds their categories.
    pub columns: Vec<Column>,
    pub header: Option<Vec<String>>,
    /// The rows above the first puzzle: any title, and then any header.
    pub preamble: usize,
    /// How many cells a row should have.
    pub width: usize,
}

impl Table {
    pub fn ours() -> Self {
        let header = Some(Column::OURS.map(|column| column.name().to_owned()).into());
        let (columns, width) = (Column::OURS.into(), Column::OURS.len());
        Self { separator: Separator::Comma, columns, header, preamble: 1, width }
    }

    pub fn layout(&self) -> Layout {
        Layout { separator: Some(self.separator), columns: self.columns.clone() }
    }

    pub fn read(&self, mut rows: Rows, intake: &mut Intake) {
        let titles = self.preamble - usize::from(self.header.is_some());
        for row in rows.by_ref().take(titles) {
            intake.skip(row.line, row.text, Reason::Title);
        }
        if self.header.is_some() {
            rows.next();
        }
        let categories = self.header.as_ref().filter(|_| self.puzzle_columns() > 1);
        for row in &mut rows {
            match (self.cells(&row), categories) {
                (Err(reason), _) => intake.skip(row.line, row.text, reason),
                (Ok(cells), None) => {
                    intake.offer(row.line, row.text, Draft::of(&self.columns, &cells))
                }
                (Ok(cells), Some(categories)) => {
                    for (category, puzzle) in categories.iter().zip(&cells) {
                        if !puzzle.is_empty() {
                            intake.offer(row.line, puzzle, Draft::phrase(category, puzzle));
                        }
                    }
                }
            }
        }
        intake.describe(match categories {
            Some(_) => format!("a column for each category, separated by {}", self.separator),
            None => format!("columns '{}' separated by {}", self.layout(), self.separator),
        });
        intake.describe(if self.header.is_some() { "with a header" } else { "no header" });
        intake.describe_rows(&rows);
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
    fn cells<'a>(&self, row: &Row<'a>) -> Result<Vec<Cow<'a, str>>, Reason> {
        if row.has_open_quote {
            return Err(Reason::OpenQuote);
        }
        let mut cells = row.values();
        if self.is_header(&cells) {
            return Err(Reason::Header);
        }
        if cells.len() == 1 && self.header.is_none() {
            return Err(Reason::NoSeparator);
        }
        let first = self.columns.iter().position(|&it| it == Column::Puzzle).unwrap_or_default();
        let spare = first + 1..=first + cells.len().saturating_sub(self.width);
        let last = spare.take_while(|&at| row.runs_on_at(at, self.separator)).last();
        if let Some(last) = last.filter(|_| self.puzzle_columns() == 1) {
            let whole = row.cells[first..=last].join(self.separator.as_str());
            cells.splice(first..=last, [whole.into()]);
        }
        // After a tab or a bar, more cells can only be more columns.
        if self.separator.is_punctuation() && cells.iter().skip(self.width).any(|it| !it.is_empty())
        {
            return Err(Reason::TooManyCells);
        }
        Ok(cells)
    }
}
