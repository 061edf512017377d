//! Recognises the layout of a text file, or refuses it.

use itertools::Itertools;

use super::lines::{self, Line};
use super::rows::{self, Row, Split};
use super::table::Table;
use super::vocabulary::{columns, is_category, is_column_name, stem};
use super::{SAMPLE_ROWS, check, headings, infer};
use crate::puzzles::error::{Doubt, ReadError};
use crate::puzzles::layout::{Column, FileLayout, LINE_END, SEPARATORS};

/// The ways to split a file that most of its rows allow, the likeliest first.
fn candidates<'a>(lines: &'a [Line]) -> Vec<Table<'a>> {
    let tables = SEPARATORS.iter().map(|(separator, _)| Table::new(lines, Split::At(separator)));
    tables.filter(|it| it.percent_split > 50).sorted_by_key(|it| !it.is_tight).collect()
}

pub fn table<'a>(lines: &'a [Line]) -> Result<Table<'a>, ReadError> {
    let mut tables = candidates(lines);
    // Our own listing is a list, whatever its puzzles look like.
    if !lines.first().is_some_and(|line| line.text.starts_with("category,puzzle,use,")) {
        check::is_list(&lines::content(lines))?;
    }
    if let Some(at) = tables.iter_mut().position(by_header) {
        return Ok(tables.swap_remove(at));
    }
    let mut doubt = None;
    for mut table in tables {
        // With a space after it, a separator may be no more than punctuation.
        let is_sure = table.is_tight || table.percent_split >= 80 && table.top.len() > 1;
        if by_contents(&mut table) && (is_sure || table.is_described()) {
            return Ok(table);
        } else if table.is_tight {
            return Err(table.refusal(Doubt::Columns));
        }
        doubt = doubt.or(is_sure.then(|| table.refusal(Doubt::Columns)));
    }
    let mut bracketed = Table::new(lines, Split::Brackets);
    if bracketed.percent_split > 50 {
        bracketed.columns.push(Column::Category);
        return Ok(bracketed);
    }
    doubt.map_or_else(|| records(phrases(lines)), Err)
}

/// The layout's own separator is used if the file has it, so that commas serve for any file.
pub fn as_given<'a>(layout: &'a FileLayout, lines: &'a [Line]) -> Table<'a> {
    let mut table = match layout.separator.as_deref() {
        None => return phrases(lines),
        Some(LINE_END) => return in_lines(phrases(lines), layout.columns.clone()),
        Some(separator) => Table::new(lines, Split::At(separator)),
    };
    if table.percent_split <= 50 {
        table = candidates(lines).into_iter().next().unwrap_or(table);
    }
    table.set_columns(layout.columns.clone());
    table
}

/// Returns whether the header names the puzzles' column. It may have its own word for categories.
fn by_header(table: &mut Table) -> bool {
    let Some(names) = table.header().map(Row::values) else { return false };
    let (mut named, found) = (columns(&names), infer::columns(&table.body(), false));
    let is_own = |&at: &usize| names.get(at).is_some_and(|name| !is_column_name(name));
    let category = found.iter().flatten().position(|&it| it == Column::Category).filter(is_own);
    if let Some(at) = category.filter(|_| !named.contains(&Column::Category)) {
        named[at] = Column::Category;
    }
    table.columns = named;
    table.columns.contains(&Column::Puzzle)
}

/// Returns whether its cells show which column is which.
fn by_contents(table: &mut Table) -> bool {
    let categories = |row: &Row| row.values().into_iter().filter(|it| is_category(it)).count();
    let mut rows = table.top.iter().skip_while(|row| row.filled() < 2);
    // A sheet may have a column of puzzles under each category.
    if let Some(top) = rows.next().filter(|top| categories(top) * 2 >= top.filled().max(4))
        && rows.clone().map(categories).sum::<usize>() * 4 < rows.count()
    {
        table.set_columns(vec![Column::Puzzle; top.cells.len()]);
        return true;
    }
    let is_named = table.header().is_some_and(|it| it.values().into_iter().all(is_column_name));
    let is_trivia = matches!(table.split, Split::At("*" | "`"));
    table.columns = infer::columns(&table.body(), is_trivia).unwrap_or_default();
    !is_named && !table.columns.is_empty()
}

/// One phrase a line, perhaps below a title or under headings.
fn phrases<'a>(lines: &'a [Line<'a>]) -> Table<'a> {
    let (mut table, content) = (Table::new(lines, Split::Whole), lines::content(lines));
    let style = headings::markdown(lines).or(headings::plain(&content));
    table.titles = if style.is_some() { 0 } else { table.titles };
    let style = style.or(headings::plain(&content[table.titles..]));
    let first = content.get(table.titles).map(|line| stem(line.text));
    let is_named = matches!(first.as_deref(), Some("puzzle" | "phrase" | "word" | "answer"));
    (table.headings, table.has_header) = style.map_or((headings::NONE, is_named), |it| (it, false));
    table
}

/// Records of several lines, if the phrases come in a rhythm that is not that of headings.
fn records(phrases: Table) -> Result<Table, ReadError> {
    let (all, content) = (phrases.lines().1, lines::content(phrases.lines().1));
    let has_heading = |style| content.iter().any(|line| headings::name(line, style).is_some());
    let is_marked = has_heading(headings::NONE) || headings::markdown(all).is_some();
    // Categories that never repeat are headings over groups of equal size.
    let are_groups = has_heading(phrases.headings) && content.iter().map(|it| it.text).all_unique();
    let is_record = |&height: &usize| !is_marked && (height == 2 || !are_groups);
    let Some(height) = check::rhythm(&content).filter(is_record) else { return Ok(phrases) };
    let rows = rows::of(all, Split::Lines(height)).filter(|row| !row.line.is_comment);
    let rows = rows.take(SAMPLE_ROWS).collect_vec();
    let rows = rows.iter().collect_vec();
    let table = infer::columns(&rows, false).map(|it| in_lines(phrases, it));
    let refusal = || check::refusal(Doubt::Rhythm(height), &rows, LINE_END);
    table.filter(Table::is_described).ok_or_else(refusal)
}

fn in_lines(mut table: Table, columns: Vec<Column>) -> Table {
    (table.split, table.width) = (Split::Lines(columns.len()), columns.len());
    (table.columns, table.has_header, table.headings) = (columns, false, headings::NONE);
    table
}
