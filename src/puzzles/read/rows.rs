//! Divides lines into rows of cells.

use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord, Terminator};

use super::lines::Line;
use crate::puzzles::layout::is_punctuation;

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

#[derive(Clone, Debug)]
pub struct Row<'a> {
    /// The first of its lines.
    pub line: Line<'a>,
    /// With the spaces around them, which tell punctuation from a separator.
    pub cells: Vec<String>,
}

impl Row<'_> {
    pub fn cell(&self, at: usize) -> &str {
        self.cells.get(at).map_or("", |cell| cell.trim())
    }

    pub fn values(&self) -> Vec<&str> {
        (0..self.cells.len()).map(|at| self.cell(at)).collect()
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.trim().is_empty()).count()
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
pub struct Rows<'a> {
    lines: &'a [Line<'a>],
    split: Split<'a>,
    /// It is given one row at a time, so that a stray quote cannot swallow the rest.
    csv: Reader<Cursor<Vec<u8>>>,
}

impl<'a> Rows<'a> {
    pub fn new(lines: &'a [Line<'a>], split: Split<'a>) -> Self {
        let mut csv = ReaderBuilder::new();
        csv.has_headers(false).flexible(true).terminator(Terminator::Any(b'\0'));
        csv.delimiter(match split {
            Split::At(separator) => separator.bytes().next().unwrap_or_default(),
            _ => b'\n',
        });
        Self { lines, split, csv: csv.from_reader(Cursor::default()) }
    }

    fn parse(&mut self, text: &str) -> Vec<String> {
        *self.csv.get_mut() = Cursor::new(text.into());
        let mut record = StringRecord::new();
        let rewound = self.csv.seek_raw(SeekFrom::Start(0), Position::new());
        match rewound.and_then(|()| self.csv.read_record(&mut record)) {
            Ok(_) => record.iter().map(String::from).collect(),
            Err(_) => vec![text.into()],
        }
    }

    /// The cells of the row that begins with this line. A quote that it leaves open is stray if
    /// nothing closes it, or if the cell would hold other rows' separators. It then stays in the cell.
    fn csv_row(&mut self, line: Line, separator: &str) -> Vec<String> {
        let is_open = |line: &Line| line.text.matches('"').count() % 2 == 1;
        if line.is_comment || !is_open(&line) {
            return self.parse(line.text);
        }
        if let Some(last) = self.lines.iter().take(MAX_QUOTED_LINES).position(is_open) {
            let (more, rest) = self.lines.split_at(last + 1);
            let texts: Vec<_> = [line].iter().chain(more).map(|line| line.text).collect();
            let cells = self.parse(&texts.join("\n"));
            let below = || cells.iter().filter_map(|cell| Some(cell.split_once('\n')?.1));
            let has_row = |text: &str| text.split(separator).skip(1).any(|it| !it.starts_with(' '));
            let is_quoted = line.text.split(separator).any(|cell| cell.starts_with('"'));
            if is_quoted && !below().any(has_row) {
                self.lines = rest;
                return cells;
            }
        }
        line.text.split(separator).map(String::from).collect()
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        let line = *self.lines.split_off_first()?;
        let cells = match self.split {
            Split::At(separator) if separator.len() == 1 => self.csv_row(line, separator),
            Split::At(separator) => {
                line.text.split(separator).filter(|it| !it.is_empty()).map(String::from).collect()
            }
            Split::Lines(height) if !line.is_comment => {
                let more = (1..height).filter_map(|_| self.lines.split_off_first());
                [&line].into_iter().chain(more).map(|line| line.text.into()).collect()
            }
            Split::Brackets => match bracketed(line.text.trim()) {
                Some(cells) => cells.map(String::from).into(),
                None => vec![line.text.into()],
            },
            Split::Whole if line.text.starts_with('"') && line.text.ends_with('"') => {
                self.parse(line.text)
            }
            Split::Whole | Split::Lines(_) => vec![line.text.into()],
        };
        Some(Row { line, cells })
    }
}

/// The puzzle and category of `TEAPOT (Thing)` or `[Thing] TEAPOT`.
fn bracketed(line: &str) -> Option<[&str; 2]> {
    let after = || line.strip_suffix([')', ']'])?.rsplit_once(['(', '[']);
    let before = || line.strip_prefix(['(', '['])?.split_once([')', ']']).map(|(c, p)| (p, c));
    let (puzzle, category) = after().or_else(before)?;
    let puzzle = puzzle.trim_matches([':', '-', ' ', '[', ']']);
    (!puzzle.is_empty()).then_some([puzzle, category])
}
