//! Splits text into rows of cells.
//!
//! A CSV parser lets one stray quote swallow the rest of the file. Here it costs only its line.

use std::borrow::Cow;

use super::html::ends_in_entity;
use super::marker::{self, Unmark};
use crate::puzzles::layout::Separator;

const MARKER_SAMPLE: usize = 100;
/// The last cell keeps whatever is left of a longer row.
const MAX_CELLS: usize = 256;
/// A quoted cell may run over several lines, but not on and on.
const MAX_QUOTED_BYTES: usize = 4096;

#[derive(Clone, Debug, Default)]
pub struct Row<'a> {
    pub line: usize,
    pub text: &'a str,
    /// As written, with their quotes and spaces.
    pub cells: Vec<&'a str>,
    pub after_gap: bool,
    pub has_open_quote: bool,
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
    pub fn runs_on_at(&self, at: usize, separator: Separator) -> bool {
        let Some([before, cell]) = self.cells.get(at.saturating_sub(1)..=at) else { return false };
        let is_spaced = separator == Separator::Dash || cell.starts_with(' ');
        let digits = cell.bytes().take_while(u8::is_ascii_digit).count();
        let is_number = before.ends_with(|c: char| c.is_ascii_digit())
            && matches!((separator, digits), (Separator::Comma, 3) | (Separator::Colon, 2));
        separator.is_punctuation()
            && (is_spaced || is_number)
            && !cell.trim().is_empty()
            && [before, cell].iter().all(|cell| !is_quoted(cell.trim()))
    }
}

/// The rows that hold anything, without comments.
#[derive(Clone)]
pub struct Rows<'a> {
    rest: &'a str,
    lines_read: usize,
    separator: Option<Separator>,
    unmark: Option<Unmark>,
    pub comments: usize,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str) -> Self {
        let plain = Self { rest: text, lines_read: 0, separator: None, unmark: None, comments: 0 };
        let sample: Vec<_> = plain.clone().take(MARKER_SAMPLE).map(|row| row.text).collect();
        Self { unmark: marker::recognise(&sample), ..plain }
    }

    pub fn split_at(&self, separator: Option<Separator>) -> Self {
        Self { separator, ..self.clone() }
    }

    pub fn is_list(&self) -> bool {
        self.unmark.is_some()
    }

    fn next_row(&mut self) -> Row<'a> {
        let start = self.unmark.and_then(|unmark| unmark(self.rest)).unwrap_or(self.rest);
        let mut row = Row { line: self.lines_read + 1, ..Row::default() };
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
            match separator.and_then(|separator| rest.strip_prefix(separator.as_str())) {
                Some(next) => rest = next,
                None => break,
            }
        }
        row.text = &start[..start.len() - rest.len()];
        self.lines_read += 1 + row.text.matches('\n').count();
        self.rest = rest.strip_prefix('\n').unwrap_or(rest);
        row
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        let mut after_gap = false;
        while !self.rest.is_empty() {
            self.rest = self.rest.trim_start_matches('\u{feff}');
            let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
            if is_comment(line) {
                self.comments += 1;
            } else if line.chars().all(|c| c.is_whitespace() || ",;|:\"-=_*".contains(c)) {
                after_gap = true;
            } else {
                return Some(Row { after_gap, ..self.next_row() });
            }
            self.lines_read += 1;
            self.rest = rest;
        }
        None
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
fn quoted_length(text: &str, separator: Option<Separator>) -> Option<usize> {
    let mut rest = text.trim_start_matches(' ').strip_prefix('"')?;
    loop {
        rest = rest.split_once('"')?.1;
        match rest.strip_prefix('"') {
            Some(after_pair) => rest = after_pair,
            None => break,
        }
    }
    let is_end = |rest: &str| separator.is_some_and(|it| rest.starts_with(it.as_str()));
    if !is_end(rest) {
        rest = rest.trim_start_matches(' ');
    }
    let length = text.len() - rest.len();
    let is_closed = rest.is_empty() || rest.starts_with('\n') || is_end(rest);
    (is_closed && (length <= MAX_QUOTED_BYTES || !text[..length].contains('\n'))).then_some(length)
}

fn bare_length(text: &str, separator: Option<Separator>) -> usize {
    let separator = separator.map_or("\n", Separator::as_str).as_bytes();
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
    if is_quoted(cell) {
        cell[1..cell.len() - 1].trim().replace("\"\"", "\"").into()
    } else {
        cell.into()
    }
}
