//! The one way from a line of a file into the pack.

use std::borrow::Cow;

use super::clean::clean;
use super::html::has_markup;
use super::rows::Rows;
use crate::game::{Alphabet, Puzzle, PuzzleError, Question};
use crate::puzzles::layout::{Column, FileLayout};
use crate::puzzles::pack::PackBuilder;
use crate::puzzles::report::{LoadReport, SkipReason, counted};
use crate::puzzles::uses::Uses;

/// No usable cell is longer, however much of it is codes and spaces.
const MAX_CELL_BYTES: usize = 2048;
/// What a spreadsheet leaves where a formula failed.
const FAILED_FORMULAS: [&str; 6] = ["#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#ERROR!"];

/// The parts of a puzzle as the file has them.
#[derive(Clone, Copy, Default)]
pub struct Record<'a> {
    pub category: &'a str,
    pub hint: &'a str,
    pub puzzle: &'a str,
    pub uses: &'a str,
    pub question: &'a str,
    pub answers: &'a str,
}

impl<'a> Record<'a> {
    pub fn phrase(category: &'a str, puzzle: &'a str) -> Self {
        Self { category, puzzle, ..Self::default() }
    }

    pub fn of(columns: &[Column], cells: &'a [Cow<str>]) -> Self {
        let mut record = Self::default();
        for (column, cell) in columns.iter().zip(cells) {
            match column {
                Column::Category => record.category = cell,
                Column::Hint => record.hint = cell,
                Column::Puzzle => record.puzzle = cell,
                Column::Use => record.uses = cell,
                Column::Question => record.question = cell,
                Column::Answers => record.answers = cell,
                Column::Ignored => {}
            }
        }
        record
    }

    fn checked(self) -> Result<(Puzzle, Uses), SkipReason> {
        // A second cleaning catches what only capitals reveal, so that a listing reads back the same.
        let text = cleaned(self.puzzle)?.to_uppercase();
        let text = cleaned(&text)?;
        if text.is_empty() || FAILED_FORMULAS.contains(&&*text) {
            return Err(SkipReason::NoPuzzle);
        }
        let uses = self.uses.trim().parse().map_err(|_| SkipReason::UnknownUse)?;
        let puzzle = Puzzle::new(&cleaned(self.category)?, &text, self.question()?)?;
        if self.category.is_empty()
            && !self.hint.is_empty()
            && let Ok(hint) = cleaned(self.hint)
            && let Ok(hinted) = Puzzle::new(&hint, &text, self.question()?)
        {
            return Ok((hinted, uses));
        }
        Ok((puzzle, uses))
    }

    fn question(self) -> Result<Option<Question>, SkipReason> {
        let (text, answers) = (cleaned(self.question)?, cleaned(self.answers)?);
        if text.is_empty() && answers.is_empty() {
            return Ok(None);
        }
        let answers = answers.split('|').map(|answer| clean(answer).into_owned()).collect();
        Ok(Some(Question { text: text.into_owned(), answers }))
    }
}

fn cleaned(cell: &str) -> Result<Cow<'_, str>, SkipReason> {
    if cell.len() > MAX_CELL_BYTES {
        return Err(SkipReason::Enormous);
    }
    let cell = clean(cell);
    if cell.contains(char::REPLACEMENT_CHARACTER) {
        Err(SkipReason::Corrupt)
    } else if has_markup(&cell) {
        Err(SkipReason::Markup)
    } else {
        Ok(cell)
    }
}

impl From<PuzzleError> for SkipReason {
    fn from(error: PuzzleError) -> Self {
        Self::Unusable(error)
    }
}

pub struct RowSink<'a> {
    pub builder: &'a mut PackBuilder,
    pub report: &'a mut LoadReport,
    /// If set, a puzzle that cannot be played in it is skipped.
    pub alphabet: Option<&'a Alphabet>,
}

impl RowSink<'_> {
    pub(super) fn add(&mut self, line: usize, written: &str, record: Record) {
        match record.checked().and_then(|(puzzle, uses)| self.admit(&puzzle, uses)) {
            Ok(()) => self.report.puzzles += 1,
            Err(reason) => self.skip(line, written, reason),
        }
    }

    fn admit(&mut self, puzzle: &Puzzle, uses: Uses) -> Result<(), SkipReason> {
        if let Some(letter) = self.alphabet.and_then(|it| it.foreign_letter(puzzle.text())) {
            return Err(SkipReason::ForeignLetter(letter));
        }
        self.builder.add(puzzle, uses).then_some(()).ok_or(SkipReason::Duplicate)
    }

    pub(super) fn skip(&mut self, line: usize, written: &str, reason: SkipReason) {
        self.report.skip(line, written, reason);
    }

    /// Adds to the account of how the file was read.
    pub(super) fn describe(&mut self, fact: impl Into<String>) {
        self.report.facts.push(fact.into());
    }

    pub(super) fn describe_rows(&mut self, rows: &Rows) {
        if rows.is_list() {
            self.describe("numbered or bulleted");
        }
        if rows.comments > 0 {
            self.describe(counted(rows.comments, "comment"));
        }
    }

    /// Notes what else the layout could be, if it is a guess.
    pub(super) fn doubt(&mut self, alternative: Option<FileLayout>) {
        self.report.alternative = alternative;
    }
}
