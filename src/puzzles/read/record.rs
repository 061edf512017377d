//! The parts of one puzzle as they were written, and the checks that make a puzzle of them.

use unicode_normalization::UnicodeNormalization;

use super::vocabulary::columns;
use crate::game::{Alphabet, Puzzle, Question};
use crate::puzzles::export::FORMULA_STARTS;
use crate::puzzles::layout::Column;
use crate::puzzles::report::SkipReason;
use crate::puzzles::uses::Uses;

/// What a spreadsheet leaves where a formula failed.
const FAILED_FORMULAS: [&str; 6] = ["#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#ERROR!"];

/// By [`Column`].
#[derive(Clone, Copy, Default)]
pub struct Record<'a>([&'a str; Column::Ignored as usize + 1]);

impl<'a> Record<'a> {
    pub fn new(columns: &[Column], cells: &[&'a str]) -> Self {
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

    /// With `is_strict`, its letters must all be in the alphabet.
    pub fn parse(self, alphabet: &Alphabet, is_strict: bool) -> Result<(Puzzle, Uses), SkipReason> {
        let written = |column| self.0[column as usize];
        let part = |column| clean(written(column));
        // Lists that were joined or sorted have headers among their puzzles.
        let names = [Column::Category, Column::Puzzle];
        if columns(&names.map(written)) == names {
            return Err(SkipReason::Header);
        }
        // Upper-casing can reveal more to clean, and a listing must read back the same.
        let text = clean(&alphabet.to_uppercase(&part(Column::Puzzle)?))?;
        if text.is_empty() || FAILED_FORMULAS.contains(&&*text) {
            return Err(SkipReason::NoPuzzle);
        } else if let Some(letter) = alphabet.foreign_letter(&text).filter(|_| is_strict) {
            return Err(SkipReason::ForeignLetter(letter));
        }
        let uses = written(Column::Use).trim().parse().map_err(|_| SkipReason::UnknownUse)?;
        let (asked, answers) = (part(Column::Question)?, part(Column::Answers)?);
        let question = (!asked.is_empty() || !answers.is_empty()).then(|| Question {
            text: asked,
            answers: answers.split('|').flat_map(clean).collect(),
        });
        let category = part(Column::Category)?;
        let trivia = part(Column::Trivia).unwrap_or_default().replace(char::is_whitespace, " ");
        let topic = trivia.split(": ").next().unwrap_or_default();
        let hint = [written(Column::Hint), topic].into_iter().find(|hint| !hint.is_empty());
        let hint = hint.filter(|_| category.is_empty()).and_then(|hint| clean(hint).ok());
        let hinted = hint.and_then(|hint| Puzzle::new(&hint, &text, question.clone()).ok());
        let puzzle = hinted.map_or_else(|| Puzzle::new(&category, &text, question), Ok)?;
        // A name that cannot be said costs the credit, and not the puzzle.
        let author = part(Column::Author).unwrap_or_default();
        Ok((puzzle.clone().credited(&author, &[]).unwrap_or(puzzle), uses))
    }
}

/// One puzzle, checked as a row of a pack is.
pub fn check_puzzle(category: &str, text: &str, alphabet: &Alphabet) -> Result<Puzzle, SkipReason> {
    Ok(Record::phrase(category, text).parse(alphabet, true)?.0)
}

/// A cell in the characters that a player would type, unless it is damaged.
fn clean(cell: &str) -> Result<String, SkipReason> {
    let mut plain = String::with_capacity(cell.len());
    for c in cell.nfc() {
        match c {
            char::REPLACEMENT_CHARACTER => return Err(SkipReason::Undecoded),
            '‘' | '’' | '‚' | '‛' | '′' | '´' | 'ʼ' => plain.push('\''),
            '“' | '”' | '„' | '″' => plain.push('"'),
            '‐'..='―' | '−' => plain.push('-'),
            '…' | 'ﬀ'..='ﬆ' | '！'..='～' => plain.extend(c.nfkc()),
            // Invisible, and some would turn the rest of a chat line back to front.
            '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => {}
            '\u{2060}'..='\u{206f}' | '\u{feff}' => {}
            _ => plain.push(c),
        }
    }
    let mut text = plain.trim();
    let inside = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    text = inside.filter(|inside| !inside.contains('"')).map_or(text, str::trim);
    // An apostrophe stops a spreadsheet from taking a cell for a formula.
    text = text.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(text);

    let opens_tag = |piece: &str| piece.starts_with(|c: char| c == '/' || c.is_ascii_alphabetic());
    let is_entity =
        |piece: &str| piece.split_once(';').is_some_and(|(name, _)| !name.contains(' '));
    let is_inches = text.split('"').next().is_some_and(|it| it.ends_with(char::is_numeric));
    if text.split('<').skip(1).any(opens_tag)
        || text.split('&').skip(1).any(is_entity)
        || text.contains("**")
    {
        Err(SkipReason::Markup)
    } else if text.matches('"').count() % 2 == 1 && !is_inches {
        Err(SkipReason::OpenQuote)
    } else {
        Ok(text.into())
    }
}
