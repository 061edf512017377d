//! Turns each record of a file into a puzzle of the pack, or reports why not.

use std::borrow::Cow;

use super::check::Outcome;
use super::clean::{clean, is_garbled};
use super::html::has_markup;
use super::rows::SAMPLE_ROWS;
use crate::game::{Alphabet, Puzzle, Question};
use crate::puzzles::layout::Column;
use crate::puzzles::pack::PackBuilder;
use crate::puzzles::report::{LoadReport, SkipReason, Understood};
use crate::puzzles::source::ReadOptions;
use crate::puzzles::uses::Uses;

/// No usable cell is longer, however much of it is codes and spaces.
const MAX_CELL_BYTES: usize = 2048;
/// What a spreadsheet leaves where a formula failed.
const FAILED_FORMULAS: [&str; 6] = ["#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#ERROR!"];

/// The parts of a puzzle as the file has them, by [`Column`].
#[derive(Clone, Copy, Default)]
pub struct Record<'a>([&'a str; Column::Ignored as usize + 1]);

impl<'a> Record<'a> {
    pub fn new(columns: &[Column], cells: &'a [Cow<str>]) -> Self {
        columns.iter().zip(cells).fold(Self::default(), |it, (&column, cell)| it.or(column, cell))
    }

    pub fn phrase(category: &'a str, puzzle: &'a str) -> Self {
        Self::default().or(Column::Category, category).or(Column::Puzzle, puzzle)
    }

    /// Fills a part, if it is empty.
    pub fn or(mut self, column: Column, cell: &'a str) -> Self {
        let part = &mut self.0[column as usize];
        *part = if part.is_empty() { cell } else { part };
        self
    }

    fn parse(self, alphabet: &Alphabet) -> Result<(Puzzle, Uses), SkipReason> {
        let written = |column| self.0[column as usize];
        let part = |column| cleaned(written(column));
        // Upper-casing can reveal more to clean, and a listing must read back the same.
        let text = alphabet.to_uppercase(&part(Column::Puzzle)?);
        let text = cleaned(&text)?;
        if text.is_empty() || FAILED_FORMULAS.contains(&&*text) {
            return Err(SkipReason::NoPuzzle);
        }
        let uses = written(Column::Use).trim().parse().map_err(|_| SkipReason::UnknownUse)?;
        let (asked, answers) = (part(Column::Question)?, part(Column::Answers)?);
        let question = (!asked.is_empty() || !answers.is_empty()).then(|| Question {
            text: asked.into_owned(),
            answers: answers.split('|').map(|answer| clean(answer).into_owned()).collect(),
        });
        let category = part(Column::Category)?;
        let trivia = part(Column::Trivia).unwrap_or_default();
        let topic = trivia.split(": ").next().unwrap_or_default();
        let hint = [written(Column::Hint), topic].into_iter().find(|hint| !hint.is_empty());
        let hint = hint.filter(|_| category.is_empty()).and_then(|hint| cleaned(hint).ok());
        let hinted = hint.and_then(|hint| Puzzle::new(&hint, &text, question.clone()).ok());
        Ok((hinted.map_or_else(|| Puzzle::new(&category, &text, question), Ok)?, uses))
    }
}

fn cleaned(cell: &str) -> Result<Cow<'_, str>, SkipReason> {
    match (cell.len() <= MAX_CELL_BYTES).then(|| clean(cell)) {
        None => Err(SkipReason::Enormous),
        Some(cell) if is_garbled(&cell) => Err(SkipReason::Corrupt),
        Some(cell) if has_markup(&cell) => Err(SkipReason::Markup),
        Some(cell) => Ok(cell),
    }
}

pub struct RowSink<'a> {
    pub builder: &'a mut PackBuilder,
    pub report: &'a mut LoadReport,
    pub options: &'a ReadOptions,
    pub alphabet: &'a Alphabet,
    pub skips_unplayable: bool,
    pub outcome: Outcome,
}

impl RowSink<'_> {
    pub(super) fn add(&mut self, line: usize, written: &str, record: Record) {
        let added = record.parse(self.alphabet).and_then(|(puzzle, uses)| {
            let sample = &mut self.outcome.sample;
            sample.extend((sample.len() < SAMPLE_ROWS).then(|| Understood(line, puzzle.clone())));
            let foreign =
                self.skips_unplayable.then(|| self.alphabet.foreign_letter(puzzle.text()));
            foreign.flatten().map_or(Ok(()), |letter| Err(SkipReason::ForeignLetter(letter)))?;
            self.builder.add(&puzzle, uses).then_some(()).ok_or(SkipReason::Duplicate)
        });
        match added {
            Ok(()) => self.report.puzzles += 1,
            Err(reason) => self.report.skip(line, written, reason),
        }
    }
}
