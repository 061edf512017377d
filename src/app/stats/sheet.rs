//! Rows of stats, as an aligned table, JSON or CSV.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::app::Stdout;
use crate::store::Listing;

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

/// Users' text, without the control characters that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

pub fn for_terminal(cell: &Value) -> String {
    match cell {
        Value::String(text) => printable(text),
        Value::Bool(flag) => if *flag { "yes" } else { "no" }.to_owned(),
        Value::Null => String::new(),
        number => number.to_string(),
    }
}

fn for_spreadsheet(cell: &Value) -> String {
    match cell {
        Value::String(text) if looks_like_a_value(text) => format!("'{text}"),
        Value::String(text) => text.clone(),
        Value::Bool(flag) => u8::from(*flag).to_string(),
        other => for_terminal(other),
    }
}

/// Whether a spreadsheet would take this for a formula, a number or a truth value.
fn looks_like_a_value(text: &str) -> bool {
    text.starts_with(|c: char| "=+-@＝＋－＠".contains(c) || c.is_whitespace() || c.is_control())
        || text.parse::<f64>().is_ok_and(f64::is_finite)
        || ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// One row as a JSON object, with its keys in the order of the columns.
struct Object<'a>(&'a [String], &'a [Value]);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().zip(self.1))
    }
}

pub fn print(listing: &Listing, style: Style) -> Result<()> {
    let (Listing { columns, rows }, mut out) = (listing, BufWriter::new(Stdout::new()));
    if style.json {
        let objects: Vec<_> = rows.iter().map(|row| Object(columns, row)).collect();
        serde_json::to_writer_pretty(&mut out, &objects)?;
        writeln!(out)?;
    } else if style.csv {
        let mut csv = csv::Writer::from_writer(&mut out);
        csv.write_record(columns)?;
        rows.iter().try_for_each(|row| csv.write_record(row.iter().map(for_spreadsheet)))?;
        csv.flush()?;
    } else {
        write_table(listing, &mut out)?;
    }
    Ok(out.flush()?)
}

fn write_table(Listing { columns, rows }: &Listing, mut out: impl Write) -> io::Result<()> {
    if rows.is_empty() {
        return writeln!(out, "No results.");
    }
    let mut lines = vec![String::new(); rows.len() + 1];
    for (at, name) in columns.iter().enumerate() {
        let texts = rows.iter().map(|row| for_terminal(&row[at]));
        let texts: Vec<_> = [name.clone()].into_iter().chain(texts).collect();
        let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0);
        let is_numeric = rows.iter().any(|row| row[at].is_number());
        for (line, text) in lines.iter_mut().zip(texts) {
            *line +=
                &if is_numeric { format!("{text:>width$}  ") } else { format!("{text:<width$}  ") };
        }
    }
    lines.iter().try_for_each(|line| writeln!(out, "{}", line.trim_end()))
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
