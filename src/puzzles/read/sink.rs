//! Adds each record of a file to the pack, or reports why not.

use super::SAMPLE_ROWS;
use super::record::Record;
use crate::game::{Alphabet, Puzzle};
use crate::puzzles::pack::PackBuilder;
use crate::puzzles::report::{LoadReport, SkipReason};
use crate::puzzles::source::ReadOptions;

pub struct RowSink<'a> {
    pub builder: &'a mut PackBuilder,
    pub report: &'a mut LoadReport,
    pub options: &'a ReadOptions,
    pub alphabet: &'a Alphabet,
    pub skips_unplayable: bool,
    /// The first puzzles, duplicates among them.
    pub sample: Vec<Puzzle>,
}

impl RowSink<'_> {
    pub(super) fn add(&mut self, line: usize, written: &str, record: Record) {
        let added =
            record.parse(self.alphabet, self.skips_unplayable).and_then(|(puzzle, uses)| {
                if self.sample.len() < SAMPLE_ROWS {
                    self.sample.push(puzzle.clone());
                }
                if self.builder.add(puzzle, uses) { Ok(()) } else { Err(SkipReason::Duplicate) }
            });
        match added {
            Ok(()) => self.report.puzzles += 1,
            Err(reason) => self.report.skip(line, written, reason),
        }
    }
}
