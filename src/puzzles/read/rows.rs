//! Divides lines into rows of cells.

use std::io::{Cursor, SeekFrom};

use csv::{Position, ReaderBuilder, Terminator};
use itertools::Itertools;
use lazy_regex::regex_is_match;

use super::lines::Line;
use crate::puzzles::layout::{LINE_END, is_punctuation};

/// How many are studied, and shown in a refusal. No list needs more.
pub const MAX_COLUMNS: usize = 64;
/// How many more lines a quoted cell may run over.
const MAX_QUOTED_LINES: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split<'a> {
    Whole,
    At(&'a str),
    /// So many lines make a row.
    Lines(usize),
    /// A puzzle, and a category in brackets before or after it.
    Brackets,
}

impl<'a> Split<'a> {
    pub fn separator(self) -> &'a str {
        match self {
            Self::At(separator) => separator,
            Self::Lines(_) => LINE_END,
            Self::Whole | Self::Brackets => ",",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Row<'a> {
    /// The first of its lines.
    pub line: Line<'a>,
    /// With the spaces around them, which tell punctuation from a separator.
    pub cells: Vec<String>,
}

impl Row<'_> {
    /// One that is not a line of the file, though it begins on one.
    pub fn at(number: usize, cells: impl IntoIterator<Item = String>) -> Self {
        Self { line: Line { number, ..Line::default() }, cells: cells.into_iter().collect() }
    }

    pub fn cell(&self, at: usize) -> &str {
        self.cells.get(at).map_or("", |cell| cell.trim())
    }

    pub fn values(&self) -> Vec<&str> {
        self.cells.iter().map(|cell| cell.trim()).collect()
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.trim().is_empty()).count()
    }

    /// The first two are Markdown at the start of a line, and a slash after a space wraps a phrase.
    pub fn is_split(&self, separator: &str) -> bool {
        match (separator, &self.cells[..]) {
            ("*" | "`", [first, _, ..]) => !first.is_empty(),
            ("/", [first, second, ..]) => first.ends_with(' ') == second.starts_with(' '),
            (_, cells) => cells.len() > 1,
        }
    }

    /// Whether the separator before this cell reads as part of a phrase: `YES, SIR` or `10,000`.
    pub fn runs_on_at(&self, at: usize, separator: &str) -> bool {
        let Some([before, cell]) = self.cells.get(at.saturating_sub(1)..=at) else { return false };
        let is_spaced = separator.ends_with(' ') || cell.starts_with(char::is_whitespace);
        let digits = cell.bytes().take_while(u8::is_ascii_digit).count();
        let is_number = before.ends_with(|c: char| c.is_ascii_digit())
            && matches!((separator, digits), (",", 3) | (":", 2));
        is_punctuation(separator) && !cell.trim().is_empty() && (is_spaced || is_number)
    }
}

/// A comment is a row too, except inside a record of several lines, where it is a cell.
pub fn of<'a>(mut lines: &[Line<'a>], split: Split) -> impl Iterator<Item = Row<'a>> {
    let delimiter = split.separator().bytes().next().filter(|_| split != Split::Whole);
    let mut csv = ReaderBuilder::new();
    csv.has_headers(false).flexible(true).terminator(Terminator::Any(b'\0'));
    let mut csv = csv.delimiter(delimiter.unwrap_or(b'\n')).from_reader(Cursor::default());
    // It is given one row at a time, so that a stray quote cannot swallow the rest.
    let mut parse = move |text: String| -> Vec<String> {
        *csv.get_mut() = Cursor::new(text);
        _ = csv.seek_raw(SeekFrom::Start(0), Position::new());
        csv.deserialize().flatten().next().unwrap_or_default()
    };
    std::iter::from_fn(move || {
        let line = *lines.first()?;
        let height = match split {
            Split::At(mark) if !line.is_comment => quoted_height(&line, &lines[1..], mark),
            Split::Lines(height) if !line.is_comment => height.min(lines.len()),
            _ => 1,
        };
        let mut texts = lines.split_off(..height)?.iter().map(|line| line.text);
        let cells = match split {
            Split::At(separator) if separator.len() > 1 || height == 1 && is_open(&line) => {
                let is_cell = |cell: &&str| !cell.is_empty() || separator.len() == 1;
                line.text.split(separator).filter(is_cell).map(String::from).collect()
            }
            Split::At(_) => parse(texts.join("\n")),
            Split::Brackets if let Some(cells) = bracketed(line.text.trim()) => cells,
            Split::Whole if regex_is_match!(r#"^".*"$"#, line.text) => parse(line.text.into()),
            _ => texts.map(String::from).collect(),
        };
        Some(Row { line, cells })
    })
}

fn is_open(line: &Line) -> bool {
    line.text.matches('"').count() % 2 == 1
}

/// How many lines the first row has. A quote that its first line leaves open is stray if nothing
/// closes it, or if the cell would hold other rows' separators.
fn quoted_height(first: &Line, rest: &[Line], separator: &str) -> usize {
    let opens = is_open(first) && first.text.split(separator).any(|cell| cell.starts_with('"'));
    let is_row = |line: &Line| {
        let inside = line.text.split('"').next().unwrap_or_default();
        inside.split(separator).skip(1).any(|it| !it.starts_with(' '))
    };
    let mut inside = rest.iter().take(MAX_QUOTED_LINES).take_while(|line| opens && !is_row(line));
    inside.position(is_open).map_or(1, |last| last + 2)
}

/// The puzzle and category of `TEAPOT (Thing)` or `[Thing] TEAPOT`.
fn bracketed(line: &str) -> Option<Vec<String>> {
    let after = || line.strip_suffix([')', ']'])?.rsplit_once(['(', '[']);
    let before = || line.strip_prefix(['(', '['])?.split_once([')', ']']).map(|(c, p)| (p, c));
    let (puzzle, category) = after().or_else(before)?;
    let puzzle = puzzle.trim_matches([':', '-', ' ', '[', ']']);
    (!puzzle.is_empty()).then(|| vec![puzzle.into(), category.into()])
}
