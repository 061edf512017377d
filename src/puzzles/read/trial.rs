//! The top of a file, split at one separator to see whether that makes a table of it.

use super::lines::Line;
use super::rows::{Row, Rows, Split};
use super::table::Table;
use super::vocabulary::{columns, is_category, is_column_name};
use super::{check, header, headings, infer, title};
use crate::puzzles::error::{Doubt, ReadError};
use crate::puzzles::layout::{Column, is_punctuation};

pub struct Trial<'a> {
    separator: &'a str,
    pub rows: Vec<Row<'a>>,
    pub header: Option<usize>,
    /// How many of the rows have the separator, leaving out comments and headings.
    pub percent_split: usize,
    /// Whether most separators have no space after them, and so are not punctuation.
    pub is_tight: bool,
    /// The commonest number of cells; of two, the smaller.
    width: usize,
}

impl<'a> Trial<'a> {
    pub fn new(top: &'a [Line<'a>], separator: &'a str) -> Self {
        let rows: Vec<_> = Rows::new(top, Split::At(separator)).collect();
        let header = header::find(&rows);
        let body = || {
            let is_body = |it: &&Row| headings::name(&it.line, headings::NONE).is_none();
            rows[header.unwrap_or(0)..].iter().filter(|it| !it.line.is_comment).filter(is_body)
        };
        // These are Markdown at the start of a line, and a slash after a space only wraps a phrase.
        let is_split = |row: &&Row| match (separator, &row.cells[..]) {
            ("*" | "`", [first, _, ..]) => !first.is_empty(),
            ("/", [first, second, ..]) => first.ends_with(' ') == second.starts_with(' '),
            (_, cells) => cells.len() > 1,
        };
        let tight_width =
            |row: &Row| (0..row.cells.len()).filter(|&at| !row.runs_on_at(at, separator)).count();
        let split: Vec<_> = body().filter(is_split).collect();
        let is_tight = split.iter().filter(|row| tight_width(row) > 1).count() * 2 > split.len();
        let width = |row: &&Row| if is_tight { tight_width(row).max(2) } else { row.cells.len() };
        let mut widths: Vec<_> = split.iter().map(width).collect();
        widths.sort_unstable();
        let commonest = widths.chunk_by(|a, b| a == b).rev().max_by_key(|run| run.len());
        let width = commonest.map_or(0, |run| run[0]);
        let percent_split = split.len() * 100 / body().count().max(1);
        Self { separator, rows, header, percent_split, is_tight, width }
    }

    pub fn is_everywhere(&self) -> bool {
        self.percent_split >= 80 && self.rows.len() > 1
    }

    pub fn by_header(&self) -> Option<Table<'a>> {
        let header = &self.rows[self.header.filter(|_| self.percent_split > 50)?];
        let mut table = self.table(columns(&header.values()), self.header);
        if !table.columns.contains(&Column::Category)
            && let Some(at) = infer::unnamed_category(&self.body(&table), header)
        {
            table.columns[at] = Column::Category;
        }
        table.columns.contains(&Column::Puzzle).then_some(table)
    }

    pub fn by_contents(&self) -> Option<Table<'a>> {
        let header = self.header.map(|at| self.rows[at].values());
        if header.is_some_and(|names| names.iter().all(|name| is_column_name(name))) {
            return None;
        }
        self.by_category_columns().or_else(|| {
            let table = self.table(Vec::new(), self.header);
            let columns = infer::columns(&self.body(&table), matches!(self.separator, "*" | "`"))?;
            Some(Table { columns, ..table })
        })
    }

    /// A sheet with a column of puzzles under each category.
    fn by_category_columns(&self) -> Option<Table<'a>> {
        let at = self.rows.iter().position(|row| row.filled() > 1 && !row.line.is_comment)?;
        let (top, below) = (&self.rows[at], &self.rows[at + 1..]);
        let categories = |row: &Row| row.values().iter().filter(|it| is_category(it)).count();
        let is_top = categories(top) > 1 && categories(top) * 2 >= top.filled();
        (is_top && below.iter().map(categories).sum::<usize>() * 4 < below.len())
            .then(|| self.table(vec![Column::Puzzle; top.cells.len()], Some(at)))
    }

    pub fn table(&self, columns: Vec<Column>, header: Option<usize>) -> Table<'a> {
        let header = header.map(|at| &self.rows[at]);
        let first = header.cloned().or_else(|| {
            let rows: Vec<_> = self.rows.iter().filter(|it| !it.line.is_comment).cloned().collect();
            rows.get(title::of_table(&rows)).cloned()
        });
        let lines: Vec<_> = self.rows.iter().map(|row| row.line).collect();
        Table {
            split: Split::At(self.separator),
            columns,
            width: header.map_or(0, |row| row.cells.len()).max(self.width),
            header: header.map(|row| row.values().into_iter().map(String::from).collect()),
            first_line: first.map_or(0, |row| row.line.number),
            headings: headings::markdown(&lines).unwrap_or(headings::NONE),
            is_named: false,
        }
    }

    /// The rows to learn from. The pieces of a split phrase would shift the cells after them.
    fn body(&self, table: &Table) -> Vec<&Row<'a>> {
        let first = table.first_line + usize::from(table.header.is_some());
        let widest = if is_punctuation(self.separator) { table.width } else { usize::MAX };
        let rows = self.rows.iter().filter(|it| !it.line.is_comment && it.line.number >= first);
        rows.filter(|row| (2..=widest).contains(&row.cells.len())).collect()
    }

    pub fn refusal(&self) -> ReadError {
        let rows = self.rows.iter().filter(|row| !row.line.is_comment && row.cells.len() > 1);
        check::refusal(Doubt::Columns, rows.cloned(), self.separator)
    }
}
