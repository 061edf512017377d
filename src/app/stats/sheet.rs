//! Rows of stats, as an aligned table, JSON or CSV.

use std::io::{self, BufWriter, Write};

use serde::{Serialize, Serializer};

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

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Cell {
    Text(String),
    Number(u64),
    Flag(bool),
}

impl Cell {
    fn for_terminal(&self) -> String {
        match self {
            Self::Text(text) => text.replace(char::is_control, "\u{fffd}"),
            Self::Number(number) => number.to_string(),
            Self::Flag(flag) => if *flag { "yes" } else { "no" }.to_owned(),
        }
    }

    fn for_spreadsheet(&self) -> String {
        match self {
            Self::Text(text) if passes_for_a_value(text) => format!("'{text}"),
            Self::Text(text) => text.clone(),
            Self::Number(number) => number.to_string(),
            Self::Flag(flag) => u8::from(*flag).to_string(),
        }
    }
}

/// Whether a spreadsheet would take this for a formula, a number or a truth value.
fn passes_for_a_value(text: &str) -> bool {
    text.starts_with(|c: char| "=+-@＝＋－＠".contains(c) || c.is_whitespace() || c.is_control())
        || text.parse::<f64>().is_ok_and(f64::is_finite)
        || ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

#[derive(Debug)]
pub struct Sheet {
    pub columns: &'static [&'static str],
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
    pub fn write(&self, style: Style, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        match style {
            Style { json: true, .. } => self.write_json(&mut out)?,
            Style { csv: true, .. } => self.write_csv(&mut out)?,
            _ => self.write_table(&mut out)?,
        }
        out.flush()
    }

    fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        let objects: Vec<_> = self.rows.iter().map(|row| Object(self.columns, row)).collect();
        serde_json::to_writer_pretty(&mut out, &objects)?;
        writeln!(out)
    }

    fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(self.columns)?;
        for row in &self.rows {
            csv.write_record(row.iter().map(Cell::for_spreadsheet))?;
        }
        csv.flush()
    }

    fn write_table(&self, mut out: impl Write) -> io::Result<()> {
        let Some(first) = self.rows.first() else { return writeln!(out, "No results.") };
        let mut lines = vec![self.columns.iter().map(ToString::to_string).collect::<Vec<_>>()];
        lines.extend(self.rows.iter().map(|row| row.iter().map(Cell::for_terminal).collect()));
        let mut widths = vec![0; self.columns.len()];
        for (column, text) in lines.iter().flat_map(|line| line.iter().enumerate()) {
            widths[column] = widths[column].max(text.chars().count());
        }
        for line in lines {
            let pad = |((text, &width), like): ((&String, &usize), &Cell)| match like {
                Cell::Number(_) => format!("{text:>width$}"),
                _ => format!("{text:<width$}"),
            };
            let padded: Vec<_> = line.iter().zip(&widths).zip(first).map(pad).collect();
            writeln!(out, "{}", padded.join("  ").trim_end())?;
        }
        Ok(())
    }
}
