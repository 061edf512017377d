//! Loads a pack from its sources.

use std::path::PathBuf;
use std::{fmt, fs, io};

use super::pack::Builder;
use super::{Pack, Source};
use crate::game::{Puzzle, Question};

const BUILT_IN: [&str; 3] = [
    include_str!("../../puzzles/main.csv"),
    include_str!("../../puzzles/bonus.csv"),
    include_str!("../../puzzles/questions.csv"),
];

#[derive(Debug, thiserror::Error)]
#[error("cannot read {}: {cause}", path.display())]
pub struct LoadError {
    path: PathBuf,
    cause: io::Error,
}

/// What was made of one file.
#[derive(Clone, Debug)]
pub struct Reading {
    name: String,
    skipped: usize,
}

impl Reading {
    /// Whether an operator should look at it: a line was skipped, or the layout is a guess.
    pub fn needs_attention(&self) -> bool {
        self.skipped > 0
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} lines skipped", self.name, self.skipped)
    }
}

impl Pack {
    pub fn load(sources: &[Source]) -> Result<(Self, Vec<Reading>), LoadError> {
        let mut builder = Builder::default();
        let mut readings = Vec::new();
        for source in sources {
            readings.push(match source {
                Source::BuiltIn => {
                    let skipped = BUILT_IN.iter().map(|text| read(text, &mut builder)).sum();
                    Reading { name: "builtin".to_owned(), skipped }
                }
                Source::Path { path, .. } => {
                    let text = fs::read_to_string(path)
                        .map_err(|cause| LoadError { path: path.clone(), cause })?;
                    Reading { name: path.display().to_string(), skipped: read(&text, &mut builder) }
                }
            });
        }
        Ok((builder.finish(), readings))
    }
}

fn read(text: &str, builder: &mut Builder) -> usize {
    let mut reader = csv::ReaderBuilder::new().flexible(true).from_reader(text.as_bytes());
    let mut add = |row: csv::StringRecord| {
        let cell = |at| row.get(at).unwrap_or_default();
        let answers = cell(4).split('|').map(str::to_owned).collect();
        let question = (!cell(3).is_empty()).then(|| Question { text: cell(3).into(), answers });
        let puzzle = Puzzle::new(cell(0), cell(1), question).ok()?;
        builder.add(&puzzle, cell(2).parse().ok()?).then_some(())
    };
    reader.records().map(|row| add(row.ok()?)).filter(Option::is_none).count()
}
