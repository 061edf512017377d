//! Splits text into rows of cells.
//!
//! A CSV parser lets one stray quote swallow the rest of the file. Here only its line is lost.

use std::borrow::Cow;

use super::html::ends_in_entity;
use super::marker::{self, Unmark};
use crate::puzzles::layout::{LINE_END, is_punctuation};
use crate::puzzles::report::{LoadReport, SkipReason, counted};

/// How many rows are studied to recognise a layout, and to check the outcome.
pub const SAMPLE_ROWS: usize = 2000;
const MARKER_SAMPLE: usize = 100;
/// The last cell keeps whatever is left of a longer row.
const MAX_CELLS: usize = 256;
/// The limit on a quoted cell that runs over several lines.
const MAX_QUOTED_BYTES: usize = 4096;

#[derive(Clone, Debug, Default)]
pub struct Row<'a> {
    pub line: usize,
    pub text: &'a str,
    /// As written, with their quotes and spaces.
    pub cells: Vec<&'a str>,
    pub after_gap: bool,
    pub has_open_quote: bool,
    /// Whether it had a number or a bullet.
    pub is_item: bool,
    pub is_underlined: bool,
    /// The last comment since the row before.
    pub comment: Option<&'a str>,
}

impl<'a> Row<'a> {
    pub fn cell(&self, at: usize) -> Cow<'a, str> {
        unquoted(self.cells.get(at).copied().unwrap_or_default())
    }

    pub fn values(&self) -> Vec<Cow<'a, str>> {
        self.cells.iter().copied().map(unquoted).collect()
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !unquoted(cell).is_empty()).count()
    }

    /// Whether the separator before this cell reads as part of a phrase: `YES, SIR` or `10,000`.
    pub fn runs_on_at(&self, at: usize, separator: &str) -> bool {
        let Some([before, cell]) = self.cells.get(at.saturating_sub(1)..=at) else { return false };
        let is_spaced = separator.ends_with(' ') || cell.starts_with(' ');
        let digits = cell.bytes().take_while(u8::is_ascii_digit).count();
        let is_number = before.ends_with(|c: char| c.is_ascii_digit())
            && matches!((separator, digits), (",", 3) | (":", 2));
        is_punctuation(separator)
            && (is_spaced || is_number)
            && !cell.trim().is_empty()
            && [before, cell].iter().all(|cell| !is_quoted(cell.trim()))
    }
}

/// The rows that hold anything, without comments.
#[derive(Clone, Default)]
pub struct Rows<'a> {
    rest: &'a str,
    lines_read: usize,
    separator: Option<&'a str>,
    /// How many lines make a row. If it is more than one, each line is a cell.
    height: usize,
    unmark: Option<Unmark>,
    comments: usize,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str) -> Self {
        let plain = Self { rest: text, ..Self::default() };
        let sample: Vec<_> = plain.clone().take(MARKER_SAMPLE).map(|row| row.text).collect();
        Self { unmark: marker::recognise(&sample), ..plain }
    }

    /// `width` matters only if the separator is a line end.
    pub fn split_at(&self, separator: &'a str, width: usize) -> Self {
        match separator {
            LINE_END => Self { height: width, ..self.clone() },
            _ => Self { separator: Some(separator), ..self.clone() },
        }
    }

    /// Passes over so many rows. They are reported as titles, except for a header at their end.
    pub fn skip_preamble(&mut self, rows: usize, has_header: bool, report: &mut LoadReport) {
        for (_, row) in (1..=rows).zip(self).filter(|&(nth, _)| nth < rows || !has_header) {
            report.skip(row.line, row.text, SkipReason::Title);
        }
    }

    pub fn describe(&self, report: &mut LoadReport) {
        report.facts.extend(self.unmark.map(|_| "numbered or bulleted".into()));
        report.facts.extend((self.comments > 0).then(|| counted(self.comments, "comment")));
    }

    fn split_line(&mut self) -> Row<'a> {
        let start = self.unmark.and_then(|unmark| unmark(self.rest)).unwrap_or(self.rest);
        let mut row = Row { line: self.lines_read + 1, ..Row::default() };
        row.is_item = start.len() < self.rest.len();
        let mut rest = start;
        loop {
            let separator = self.separator.filter(|_| row.cells.len() + 1 < MAX_CELLS);
            let length = quoted_length(rest, separator).unwrap_or_else(|| {
                let length = bare_length(rest, separator);
                let cell = rest[..length].trim_start();
                row.has_open_quote |= cell.strip_prefix('"').is_some_and(|it| !it.contains('"'));
                length
            });
            row.cells.push(&rest[..length]);
            rest = &rest[length..];
            match separator.and_then(|separator| rest.strip_prefix(separator)) {
                Some(next) => rest = next,
                None => break,
            }
        }
        row.text = &start[..start.len() - rest.len()];
        self.lines_read += 1 + row.text.matches('\n').count();
        self.rest = rest.strip_prefix('\n').unwrap_or(rest);
        Row { is_underlined: self.rest.starts_with("---") || self.rest.starts_with("==="), ..row }
    }

    fn next_line(&mut self) -> Option<Row<'a>> {
        let (mut after_gap, mut comment) = (false, None);
        while !self.rest.is_empty() {
            self.rest = self.rest.trim_start_matches('\u{feff}');
            let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
            if is_comment(line) {
                (self.comments, comment) = (self.comments + 1, Some(line.trim()));
            } else if line.chars().all(|c| c.is_whitespace() || ",;|:\"-=_*".contains(c)) {
                after_gap = true;
            } else {
                return Some(Row { after_gap, comment, ..self.split_line() });
            }
            self.lines_read += 1;
            self.rest = rest;
        }
        None
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        let mut row = self.next_line()?;
        row.cells.extend((1..self.height).filter_map(|_| self.next_line()).flat_map(|it| it.cells));
        Some(row)
    }
}

/// `#1 FAN` is a phrase. A spreadsheet quotes a comment that holds a comma.
fn is_comment(line: &str) -> bool {
    let line = line.trim();
    let is_rank =
        |rest: &str| (1..=2).contains(&rest.bytes().take_while(u8::is_ascii_digit).count());
    line.starts_with("//")
        || line.strip_prefix("; ").is_some_and(|rest| !rest.contains(';'))
        || line.strip_prefix('#').is_some_and(|rest| !is_rank(rest))
        || line.starts_with("\"# ")
            && line.trim_end_matches([',', ';']).ends_with('"')
            && line.matches('"').count() == 2
}

/// The length of the first cell, if it is properly quoted.
fn quoted_length(text: &str, separator: Option<&str>) -> Option<usize> {
    let mut rest = text.trim_start_matches(' ').strip_prefix('"')?;
    loop {
        rest = rest.split_once('"')?.1;
        match rest.strip_prefix('"') {
            Some(after_pair) => rest = after_pair,
            None => break,
        }
    }
    let is_end = |rest: &str| separator.is_some_and(|it| rest.starts_with(it));
    if !is_end(rest) {
        rest = rest.trim_start_matches(' ');
    }
    let length = text.len() - rest.len();
    let is_closed = rest.is_empty() || rest.starts_with('\n') || is_end(rest);
    (is_closed && (length <= MAX_QUOTED_BYTES || !text[..length].contains('\n'))).then_some(length)
}

fn bare_length(text: &str, separator: Option<&str>) -> usize {
    let separator = separator.unwrap_or(LINE_END).as_bytes();
    let bytes = text.as_bytes();
    let is_end = |&at: &usize| match bytes[at] {
        b'\n' => true,
        b';' if ends_in_entity(&text[..at]) => false,
        byte => byte == separator[0] && bytes[at..].starts_with(separator),
    };
    (0..bytes.len()).find(is_end).unwrap_or(bytes.len())
}

fn is_quoted(cell: &str) -> bool {
    cell.starts_with('"') && quoted_length(cell, None) == Some(cell.len())
}

fn unquoted(cell: &str) -> Cow<'_, str> {
    let cell = cell.trim();
    let inside = is_quoted(cell).then(|| cell[1..cell.len() - 1].trim());
    inside.map_or(cell.into(), |inside| inside.replace("\"\"", "\"").into())
}
