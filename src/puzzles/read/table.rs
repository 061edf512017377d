//! A text file that is split in one way, and reading it once its columns are known.

use std::cmp::Reverse;

use itertools::Itertools;

use super::lines::Line;
use super::record::RowSink;
use super::rows::{self, Row, Split};
use super::vocabulary::is_category;
use super::{SAMPLE_ROWS, check, header, headings};
use crate::puzzles::error::{Doubt, ReadError};
use crate::puzzles::layout::{Column, FileLayout, is_punctuation, separator_name};
use crate::puzzles::report::SkipReason;

pub struct Table<'a> {
    lines: &'a [Line<'a>],
    pub split: Split<'a>,
    /// The first rows, without comments.
    pub top: Vec<Row<'a>>,
    /// How many of them are a title, and whether the next is a header.
    pub titles: usize,
    pub has_header: bool,
    pub headings: headings::Style,
    /// If several are puzzles, the header holds their categories.
    pub columns: Vec<Column>,
    /// The commonest number of cells; of two, the smaller.
    pub width: usize,
    /// How many of the rows have the separator, leaving out headings.
    pub percent_split: usize,
    /// Whether most separators have no space after them, and so are not punctuation.
    pub is_tight: bool,
}

impl<'a> Table<'a> {
    pub fn new(lines: &'a [Line<'a>], split: Split<'a>) -> Self {
        let sample = &lines[..lines.len().min(SAMPLE_ROWS)];
        let top = rows::of(sample, split).filter(|row| !row.line.is_comment).collect_vec();
        let is_table = matches!(split, Split::At(_));
        let header = header::find(&top).filter(|_| is_table);
        let body = top[header.unwrap_or(0)..].iter();
        let body = body.filter(|row| headings::name(&row.line, headings::NONE).is_none());
        let parted = body.clone().filter(|row| row.is_split(split.separator())).collect_vec();
        let is_cell = |row: &Row, at| !row.runs_on_at(at, split.separator());
        let tight_width = |row: &Row| (0..row.cells.len()).filter(|&at| is_cell(row, at)).count();
        let is_tight = parted.iter().filter(|row| tight_width(row) > 1).count() * 2 > parted.len();
        let width_of = |row| if is_tight { tight_width(row).max(2) } else { row.cells.len() };
        let widths = parted.iter().copied().counts_by(width_of);
        let width = widths.into_iter().max_by_key(|&(width, rows)| (rows, Reverse(width)));
        Self {
            titles: header.unwrap_or_else(|| header::title_rows(&top, is_table)),
            has_header: header.is_some(),
            headings: headings::markdown(sample).unwrap_or(headings::NONE),
            columns: vec![Column::Puzzle],
            width: width.map_or(1, |it| it.0).max(header.map_or(0, |at| top[at].cells.len())),
            percent_split: parted.len() * 100 / body.count().max(1),
            lines,
            split,
            top,
            is_tight,
        }
    }

    pub fn header(&self) -> Option<&Row<'a>> {
        self.top.get(self.titles).filter(|_| self.has_header)
    }

    /// The rows to learn from. The pieces of a split phrase would shift the cells after them.
    pub fn body(&self) -> Vec<&Row<'a>> {
        let widest = if is_punctuation(self.split.separator()) { self.width } else { usize::MAX };
        let rows = self.top.iter().skip(self.titles + usize::from(self.has_header));
        rows.filter(|row| (2..=widest).contains(&row.cells.len())).collect()
    }

    /// The lines of the title, and all that follow.
    pub fn lines(&self) -> (&'a [Line<'a>], &'a [Line<'a>]) {
        let first = self.top.get(self.titles).map_or(0, |row| row.line.number);
        self.lines.split_at(self.lines.partition_point(|line| line.number < first))
    }

    /// Takes these for its columns. Those of a grid are headed by its first full row.
    pub fn set_columns(&mut self, columns: Vec<Column>) {
        (self.width, self.columns) = (self.width.max(columns.len()), columns);
        if let Some(first) = self.top.iter().position(|it| it.filled() > 1 && self.is_grid()) {
            (self.titles, self.has_header) = (first, true);
        }
    }

    pub fn is_described(&self) -> bool {
        self.columns.iter().any(|it| matches!(it, Column::Category | Column::Trivia))
    }

    pub fn is_grid(&self) -> bool {
        self.columns.iter().filter(|&&column| column == Column::Puzzle).count() > 1
    }

    pub fn refusal(&self, doubt: Doubt) -> ReadError {
        let rows = self.top.iter().filter(|row| row.cells.len() > 1 || self.width == 1);
        check::refusal(doubt, &rows.collect_vec(), self.split.separator())
    }

    /// `is_named` is whether the operator gave the layout.
    pub fn read(&self, sink: &mut RowSink, is_named: bool) -> Result<(), ReadError> {
        let ((titles, body), mut heading) = (self.lines(), "");
        let rows = rows::of(body, self.split).skip(usize::from(self.has_header));
        for (nth, mut row) in rows::of(titles, Split::Whole).chain(rows).enumerate() {
            let Line { number, text, is_comment, .. } = row.line;
            let name = headings::name(&row.line, self.headings);
            if let Some(name) = name.filter(|_| row.filled() < 2 || is_comment) {
                heading = name;
            } else if is_comment {
                sink.report.comments += 1;
            } else if nth < titles.len() {
                sink.report.skip(number, text, SkipReason::Title);
            } else if matches!(self.split, Split::Lines(height) if row.cells.len() < height) {
                return Err(ReadError::ShortRecord(number));
            } else if self.header().is_some_and(|header| header.values() == row.values()) {
                sink.report.skip(number, text, SkipReason::Header);
            } else if let Err(reason) = self.mend(&mut row, is_named) {
                sink.report.skip(number, text, reason);
            } else if let Some(header) = self.header().filter(|_| self.is_grid()) {
                let places = self.columns.iter().positions(|&it| it == Column::Puzzle);
                for at in places.filter(|&at| !row.cell(at).is_empty()) {
                    let cell = Row::at(number, [row.cell(at).into()]);
                    sink.add(&cell, &[Column::Puzzle], header.cell(at));
                }
            } else {
                sink.add(&row, &self.columns, heading);
            }
        }
        let (separator, facts) = (self.split.separator(), &mut sink.report.facts);
        let layout = FileLayout::new(Some(separator), &self.columns);
        facts.push(match self.split {
            Split::Whole => "one phrase a line".into(),
            Split::Brackets => "one phrase a line, with its category in brackets".into(),
            _ => format!("columns '{layout}' separated by {}", separator_name(separator)),
        });
        facts.push(if self.has_header { "with a header" } else { "no header" }.into());
        facts.extend((!heading.is_empty()).then(|| "under headings that are categories".into()));
        if !is_named {
            check::note_ends(sink, !self.has_header && self.is_described());
        }
        let doubt = check::outcome(sink, self.has_header && self.width > 1).filter(|_| !is_named);
        doubt.map_or(Ok(()), |doubt| Err(self.refusal(doubt)))
    }

    /// Puts together a puzzle that its own punctuation had split, or says why the row does not fit.
    fn mend(&self, row: &mut Row, is_named: bool) -> Result<(), SkipReason> {
        let Split::At(separator) = self.split else {
            // `Thing,TEAPOT` among plain phrases must not be played as one. `PEOPLE, PLACES` may.
            let pieces = row.line.text.split([',', ';', ':', '\t']).tuple_windows();
            let mut tight = pieces.filter(|(_, right)| !right.starts_with(' '));
            let has_columns = tight.any(|(left, right)| is_category(left) || is_category(right));
            let is_stray =
                (has_columns || row.line.text.contains('|')) && self.width == 1 && !is_named;
            return if is_stray { Err(SkipReason::StrayColumns) } else { Ok(()) };
        };
        if row.cells.len() == 1 && !self.has_header {
            return Err(SkipReason::NoSeparator);
        }
        let first = self.columns.iter().position(|&it| it == Column::Puzzle).unwrap_or_default();
        let spare = first + 1..=first + row.cells.len().saturating_sub(self.width);
        let last = spare.take_while(|&at| row.runs_on_at(at, separator)).last();
        if let Some(last) = last.filter(|_| !self.is_grid()) {
            let whole = row.cells[first..=last].join(separator);
            row.cells.splice(first..=last, [whole]);
        }
        // After a tab or a bar, more cells can only be more columns.
        let has_more = row.cells.iter().skip(self.width).any(|cell| !cell.trim().is_empty());
        if has_more && is_punctuation(separator) { Err(SkipReason::TooManyCells) } else { Ok(()) }
    }
}
