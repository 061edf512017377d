//! Recognises the layout of a text file, or refuses it.

use std::collections::HashSet;

use super::lines::{self, Line};
use super::rows::{Rows, Split};
use super::table::Table;
use super::trial::Trial;
use super::{SAMPLE_ROWS, check, headings, infer, title};
use crate::puzzles::error::{Doubt, ReadError};
use crate::puzzles::layout::{Column, FileLayout, LINE_END, SEPARATORS};

pub fn table<'a>(
    lines: &'a [Line<'a>],
    given: Option<&'a FileLayout>,
) -> Result<Table<'a>, ReadError> {
    let top = &lines[..lines.len().min(SAMPLE_ROWS)];
    let present = SEPARATORS.iter().filter(|(it, _)| top.iter().any(|line| line.text.contains(it)));
    let mut trials: Vec<_> = present.map(|(separator, _)| Trial::new(top, separator)).collect();
    trials.sort_by_key(|trial| !trial.is_tight);
    if let Some(layout) = given {
        return Ok(as_given(layout, top, &trials));
    }
    let content = lines::content(top);
    // Our own listing is a list, whatever its puzzles look like.
    if !top.first().is_some_and(|line| line.text.starts_with("category,puzzle,use,")) {
        check::is_list(&content)?;
    }
    if let Some(table) = trials.iter().find_map(Trial::by_header) {
        return Ok(table);
    }
    trials.retain(|trial| trial.percent_split > 50);
    for trial in &trials {
        // With a space after it, a separator may be no more than punctuation.
        let is_sure =
            |table: &Table| trial.is_tight || trial.is_everywhere() || table.is_described();
        match trial.by_contents().filter(is_sure) {
            Some(table) => return Ok(table),
            None if trial.is_tight => return Err(trial.refusal()),
            None => {}
        }
    }
    let bracketed = Rows::new(&content, Split::Brackets).filter(|row| row.cells.len() > 1);
    if bracketed.count() * 2 > content.len() {
        let columns = vec![Column::Puzzle, Column::Category];
        return Ok(Table { split: Split::Brackets, columns, width: 2, ..phrases(top) });
    }
    match trials.iter().find(|trial| trial.is_everywhere()) {
        Some(trial) => Err(trial.refusal()),
        None => records(top, phrases(top)),
    }
}

/// The layout's own separator is used if the file has it, so that commas serve for any file.
fn as_given<'a>(layout: &'a FileLayout, top: &'a [Line<'a>], trials: &[Trial<'a>]) -> Table<'a> {
    let (columns, width) = (layout.columns.clone(), layout.columns.len());
    let table = match layout.separator.as_deref() {
        None => phrases(top),
        Some(LINE_END) => in_lines(phrases(top), columns),
        Some(separator) => {
            let own = Trial::new(top, separator);
            let mut all = [&own].into_iter().chain(trials);
            let trial = all.find(|trial| trial.percent_split > 50).unwrap_or(&own);
            let is_grid = columns.iter().filter(|&&it| it == Column::Puzzle).count() > 1;
            let first = trial.rows.iter().position(|it| it.filled() > 1 && !it.line.is_comment);
            let table = trial.table(columns, if is_grid { first } else { trial.header });
            Table { width: table.width.max(width), ..table }
        }
    };
    Table { is_named: true, ..table }
}

/// One phrase a line, perhaps below a title or under headings.
fn phrases<'a>(top: &[Line]) -> Table<'a> {
    let lines = lines::content(top);
    let markdown = headings::markdown(top);
    let has_title = markdown.is_none() && headings::plain(&lines).is_none();
    let titles = if has_title { title::of_phrases(&lines) } else { 0 };
    let style = markdown.or(headings::plain(&lines[titles..]));
    let header = lines.get(titles).filter(|line| style.is_none() && title::names_phrases(line));
    Table {
        split: Split::Whole,
        columns: vec![Column::Puzzle],
        width: 1,
        header: header.map(|line| vec![line.text.into()]),
        first_line: lines.get(titles).map_or(0, |line| line.number),
        headings: style.unwrap_or(headings::NONE),
        is_named: false,
    }
}

/// Records of several lines, if the phrases come in a rhythm that is not that of headings.
fn records<'a>(top: &[Line], phrases: Table<'a>) -> Result<Table<'a>, ReadError> {
    let body = &top[top.partition_point(|line| line.number < phrases.first_line)..];
    let content = lines::content(body);
    let named = |style| content.iter().filter_map(move |line| headings::name(line, style));
    let has_headings = named(phrases.headings).next().is_some();
    let is_marked = named(headings::NONE).next().is_some() || headings::markdown(top).is_some();
    let Some(height) = check::rhythm(&content).filter(|_| !is_marked) else { return Ok(phrases) };
    let texts: HashSet<_> = content.iter().map(|line| line.text).collect();
    // Categories that never repeat are headings over groups of equal size.
    if height > 2 && has_headings && texts.len() == content.len() {
        return Ok(phrases);
    }
    let rows: Vec<_> = Rows::new(body, Split::Lines(height)).collect();
    let rows: Vec<_> = rows.iter().filter(|row| !row.line.is_comment).collect();
    let table = infer::columns(&rows, false).map(|columns| in_lines(phrases, columns));
    table
        .filter(Table::is_described)
        .ok_or_else(|| check::refusal(Doubt::Rhythm(height), rows.into_iter().cloned(), LINE_END))
}

fn in_lines(phrases: Table, columns: Vec<Column>) -> Table {
    let (split, width) = (Split::Lines(columns.len()), columns.len());
    Table { split, columns, width, header: None, headings: headings::NONE, ..phrases }
}
