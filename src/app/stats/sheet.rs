//! Rows of stats, as an aligned table, JSON or CSV.

use std::io::{self, BufWriter, Write};

use serde::{Serialize, Serializer};

use crate::app::{Failure, Stdout};

#[derive(Clone, Copy, Debug, clap::Args)]
#[group(multiple = false)]
pub struct Style {
    /// Print a JSON array of objects
    #[arg(long)]
    json: bool,
    /// Print CSV with a header
    #[arg(long)]
    csv: bool,
}

impl Style {
    pub fn is_table(self) -> bool {
        !self.json && !self.csv
    }
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Cell {
    Text(String),
    Number(u64),
    Flag(bool),
    /// `null` in JSON.
    Empty,
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<u64> for Cell {
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Cell {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// A row of a [`Sheet`], from values of any type that converts to a [`Cell`].
macro_rules! row {
    ($($value:expr),+ $(,)?) => { vec![$($crate::app::stats::sheet::Cell::from($value)),+] };
}
pub(super) use row;

/// Users' text, without the control characters that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

impl Cell {
    fn for_terminal(&self) -> String {
        match self {
            Self::Text(text) => printable(text),
            Self::Number(number) => number.to_string(),
            Self::Flag(flag) => if *flag { "yes" } else { "no" }.to_owned(),
            Self::Empty => String::new(),
        }
    }

    fn for_spreadsheet(&self) -> String {
        match self {
            Self::Text(text) if looks_like_a_value(text) => format!("'{text}"),
            Self::Text(text) => text.clone(),
            Self::Number(number) => number.to_string(),
            Self::Flag(flag) => u8::from(*flag).to_string(),
            Self::Empty => String::new(),
        }
    }
}

/// Whether a spreadsheet would take this for a formula, a number or a truth value.
fn looks_like_a_value(text: &str) -> bool {
    text.starts_with(|c: char| "=+-@＝＋－＠".contains(c) || c.is_whitespace() || c.is_control())
        || text.parse::<f64>().is_ok_and(f64::is_finite)
        || ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

#[derive(Debug)]
pub struct Sheet {
    pub columns: Vec<&'static str>,
    pub rows: Vec<Vec<Cell>>,
}

/// One row as a JSON object, with its keys in the order of the columns.
struct Object<'a>(&'a [&'a str], &'a [Cell]);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().zip(self.1))
    }
}

impl Sheet {
    pub fn new(columns: &[&'static str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        Self { columns: columns.to_vec(), rows: rows.into_iter().collect() }
    }

    pub fn print(&self, style: Style) -> Result<(), Failure> {
        Ok(self.write(style, Stdout::new())?)
    }

    fn write(&self, style: Style, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        match style {
            Style { json: true, .. } => self.write_json(&mut out)?,
            Style { csv: true, .. } => self.write_csv(&mut out)?,
            _ => self.write_table(&mut out)?,
        }
        out.flush()
    }

    fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        let objects: Vec<_> = self.rows.iter().map(|row| Object(&self.columns, row)).collect();
        serde_json::to_writer_pretty(&mut out, &objects)?;
        writeln!(out)
    }

    fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(&self.columns)?;
        for row in &self.rows {
            csv.write_record(row.iter().map(Cell::for_spreadsheet))?;
        }
        csv.flush()
    }

    fn write_table(&self, mut out: impl Write) -> io::Result<()> {
        if self.rows.is_empty() {
            return writeln!(out, "No results.");
        }
        let is_numeric = |at: usize| self.rows.iter().any(|row| matches!(row[at], Cell::Number(_)));
        let numeric: Vec<_> = (0..self.columns.len()).map(is_numeric).collect();
        let mut lines = vec![self.columns.iter().map(ToString::to_string).collect::<Vec<_>>()];
        lines.extend(self.rows.iter().map(|row| row.iter().map(Cell::for_terminal).collect()));
        let mut widths = vec![0; self.columns.len()];
        for (column, text) in lines.iter().flat_map(|line| line.iter().enumerate()) {
            widths[column] = widths[column].max(text.chars().count());
        }
        for line in lines {
            let pad = |((text, &width), &numeric): ((&String, &usize), &bool)| {
                if numeric { format!("{text:>width$}") } else { format!("{text:<width$}") }
            };
            let padded: Vec<_> = line.iter().zip(&widths).zip(&numeric).map(pad).collect();
            writeln!(out, "{}", padded.join("  ").trim_end())?;
        }
        Ok(())
    }
}

#[derive(Debug, clap::Args)]
pub struct Limit {
    /// How many to list
    #[arg(long, value_name = "N", default_value_t = 10)]
    limit: usize,
    /// List them all
    #[arg(long, conflicts_with = "limit")]
    all: bool,
}

impl Limit {
    pub fn count(&self) -> usize {
        if self.all { usize::MAX } else { self.limit }
    }
}
