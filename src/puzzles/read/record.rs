//! Makes a puzzle of each record's cells and adds it to the pack, or reports why not.

use lazy_regex::regex_is_match;
use unicode_normalization::UnicodeNormalization;

use super::SAMPLE_ROWS;
use super::rows::Row;
use super::vocabulary::columns;
use crate::game::{Alphabet, Puzzle, Question};
use crate::puzzles::export::FORMULA_STARTS;
use crate::puzzles::layout::Column;
use crate::puzzles::pack::PackBuilder;
use crate::puzzles::report::{LoadReport, SkipReason};
use crate::puzzles::uses::Uses;

/// What a spreadsheet leaves where a formula failed.
const FAILED_FORMULAS: [&str; 6] = ["#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#ERROR!"];

type Cells<'a> = &'a [(Column, &'a str)];

pub struct RowSink<'a> {
    pub builder: &'a mut PackBuilder,
    pub report: &'a mut LoadReport,
    pub alphabet: &'a Alphabet,
    pub skips_unplayable: bool,
    /// The first puzzles, duplicates among them.
    pub sample: Vec<Puzzle>,
}

impl RowSink<'_> {
    /// The row's category is `heading`, unless a cell has one.
    pub(super) fn add(&mut self, row: &Row, columns: &[Column], heading: &str) {
        let cells = columns.iter().copied().zip(row.values()).chain([(Column::Category, heading)]);
        let parsed = parse(&Vec::from_iter(cells), self.alphabet, self.skips_unplayable);
        let room = SAMPLE_ROWS - self.sample.len();
        self.sample.extend(parsed.iter().take(room).map(|(puzzle, _)| puzzle.clone()));
        let written = if row.line.text.is_empty() { &row.cells.join(", ") } else { row.line.text };
        match parsed.and_then(|(puzzle, uses)| self.builder.add(puzzle, uses)) {
            Ok(()) => self.report.puzzles += 1,
            Err(reason) => self.report.skip(row.line.number, written, reason),
        }
    }
}

/// Of a column's cells, the first that is not empty counts. With `is_strict`, the puzzle's letters
/// must all be in the alphabet.
fn parse(cells: Cells, alphabet: &Alphabet, is_strict: bool) -> Result<(Puzzle, Uses), SkipReason> {
    let written =
        |column| cells.iter().find(|it| it.0 == column && !it.1.is_empty()).map_or("", |it| it.1);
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
    let uses = written(Column::Use).parse().map_err(|_| SkipReason::UnknownUse)?;
    let (asked, answers) = (part(Column::Question)?, part(Column::Answers)?);
    let has_question = !asked.is_empty() || !answers.is_empty();
    let answers = answers.split('|').flat_map(clean).collect();
    let question = has_question.then_some(Question { text: asked, answers });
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

/// One puzzle, checked as a row of a pack is.
pub fn check_puzzle(category: &str, text: &str, alphabet: &Alphabet) -> Result<Puzzle, SkipReason> {
    Ok(parse(&[(Column::Category, category), (Column::Puzzle, text)], alphabet, true)?.0)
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

    let is_inches = || regex_is_match!(r#"^[^"]*\d""#, text);
    if text.contains(['<', '&', '*']) && regex_is_match!(r"<[/a-zA-Z]|&[^ &;]*;|\*\*", text) {
        Err(SkipReason::Markup)
    } else if text.matches('"').count() % 2 == 1 && !is_inches() {
        Err(SkipReason::OpenQuote)
    } else {
        Ok(text.into())
    }
}
