//! The one way from a line of a file into the pack.

use std::borrow::Cow;

use super::clean::clean;
use super::html::has_markup;
use super::rows::Rows;
use crate::game::{Alphabet, Puzzle, PuzzleError, Question};
use crate::puzzles::layout::{Column, Layout};
use crate::puzzles::pack::Builder;
use crate::puzzles::reading::{Reading, Reason, counted};
use crate::puzzles::uses::Uses;

/// No usable cell is longer, however much of it is codes and spaces.
const MAX_CELL_BYTES: usize = 2048;
/// What a spreadsheet leaves where a formula failed.
const FAILED_FORMULAS: [&str; 6] = ["#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#ERROR!"];

/// The parts of a puzzle as the file has them.
#[derive(Clone, Copy, Default)]
pub struct Draft<'a> {
    pub category: &'a str,
    pub hint: &'a str,
    pub puzzle: &'a str,
    pub uses: &'a str,
    pub question: &'a str,
    pub answers: &'a str,
}

impl<'a> Draft<'a> {
    pub fn phrase(category: &'a str, puzzle: &'a str) -> Self {
        Self { category, puzzle, ..Self::default() }
    }

    pub fn of(columns: &[Column], cells: &'a [Cow<str>]) -> Self {
        let mut draft = Self::default();
        for (column, cell) in columns.iter().zip(cells) {
            match column {
                Column::Category => draft.category = cell,
                Column::Hint => draft.hint = cell,
                Column::Puzzle => draft.puzzle = cell,
                Column::Use => draft.uses = cell,
                Column::Question => draft.question = cell,
                Column::Answers => draft.answers = cell,
                Column::Ignored => {}
            }
        }
        draft
    }

    fn checked(self) -> Result<(Puzzle, Uses), Reason> {
        // A second cleaning catches what only capitals reveal, so that a listing reads back the same.
        let text = cleaned(self.puzzle)?.to_uppercase();
        let text = cleaned(&text)?;
        if text.is_empty() || FAILED_FORMULAS.contains(&&*text) {
            return Err(Reason::NoPuzzle);
        }
        let uses = self.uses.trim().parse().map_err(|_| Reason::UnknownUse)?;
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

    fn question(self) -> Result<Option<Question>, Reason> {
        let (text, answers) = (cleaned(self.question)?, cleaned(self.answers)?);
        if text.is_empty() && answers.is_empty() {
            return Ok(None);
        }
        let answers = answers.split('|').map(|answer| clean(answer).into_owned()).collect();
        Ok(Some(Question { text: text.into_owned(), answers }))
    }
}

fn cleaned(cell: &str) -> Result<Cow<'_, str>, Reason> {
    if cell.len() > MAX_CELL_BYTES {
        return Err(Reason::Enormous);
    }
    let cell = clean(cell);
    if cell.contains(char::REPLACEMENT_CHARACTER) {
        Err(Reason::Corrupt)
    } else if has_markup(&cell) {
        Err(Reason::Markup)
    } else {
        Ok(cell)
    }
}

impl From<PuzzleError> for Reason {
    fn from(error: PuzzleError) -> Self {
        Self::Unusable(error)
    }
}

pub struct Intake<'a> {
    pub builder: &'a mut Builder,
    pub reading: &'a mut Reading,
    /// If set, a puzzle that cannot be played in it is skipped.
    pub alphabet: Option<&'a Alphabet>,
}

impl Intake<'_> {
    pub(super) fn offer(&mut self, line: usize, written: &str, draft: Draft) {
        match draft.checked().and_then(|(puzzle, uses)| self.admit(&puzzle, uses)) {
            Ok(()) => self.reading.puzzles += 1,
            Err(reason) => self.skip(line, written, reason),
        }
    }

    fn admit(&mut self, puzzle: &Puzzle, uses: Uses) -> Result<(), Reason> {
        if let Some(letter) = self.alphabet.and_then(|it| it.stranger_in(puzzle.text())) {
            return Err(Reason::Stranger(letter));
        }
        self.builder.add(puzzle, uses).then_some(()).ok_or(Reason::Duplicate)
    }

    pub(super) fn skip(&mut self, line: usize, written: &str, reason: Reason) {
        self.reading.skip(line, written, reason);
    }

    /// Adds to the account of how the file was read.
    pub(super) fn describe(&mut self, fact: impl Into<String>) {
        self.reading.facts.push(fact.into());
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
    pub(super) fn doubt(&mut self, alternative: Option<Layout>) {
        self.reading.alternative = alternative;
    }
}
