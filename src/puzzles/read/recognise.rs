//! Recognises the layout of a text file, and has it read accordingly.

use super::clean::clean;
use super::html::has_markup;
use super::infer::{Evidence, Inference, infer};
use super::rows::{Row, Rows, SAMPLE_ROWS};
use super::sink::RowSink;
use super::table::Table;
use super::vocabulary::{columns, is_category, is_column_name};
use super::{check, header, phrases, rhythm, title};
use crate::puzzles::error::{Implausibility, ReadError};
use crate::puzzles::layout::{Column, FileLayout, LINE_END, SEPARATORS};

/// The top of the file, split at one separator.
struct Trial<'a> {
    separator: &'a str,
    sample: Vec<Row<'a>>,
}

pub fn read(text: &str, sink: &mut RowSink) -> Result<(), ReadError> {
    let (rows, given) = (Rows::new(text), sink.options.layout.as_ref());
    // Our own files, the built-in packs among them, need no detection.
    if given.is_none() && text.lines().next() == Some(&FileLayout::ours().to_string()) {
        sink.outcome.is_layout_known = true;
        Table::ours().read(&rows, sink);
        return Ok(());
    }
    let trials = SEPARATORS.map(|(separator, _)| Trial::new(&rows, separator, 0));
    let table = match given {
        Some(layout) => as_given(layout, &rows, &trials),
        None => {
            other_kind(text, &trials).map_or(Ok(()), |kind| Err(ReadError::NotAList(kind)))?;
            recognise(&trials, sink)?.or_else(|| by_rhythm(&rows, sink))
        }
    };
    match &table {
        Some(table) => table.read(&rows, sink),
        None => phrases::read(rows, sink),
    }
    if given.is_none() {
        check::note_edges(sink.builder, sink.report, table.is_some_and(|it| it.header.is_none()));
    }
    Ok(())
}

/// The kinds of text that would pass for a list.
fn other_kind(text: &str, trials: &[Trial]) -> Option<&'static str> {
    let lines = text.lines().map(|line| line[..line.floor_char_boundary(500)].trim());
    let lines: Vec<_> = lines.filter(|line| !line.is_empty()).take(SAMPLE_ROWS).collect();
    let count = |test: fn(&str) -> bool| lines.iter().filter(|line| test(line)).count();
    let is_code = |line: &str| {
        ["{", "[", "};", "];", "');", "\");"].iter().any(|end| line.ends_with(end))
            || ["= [", "= {", "()", "print(", "#include"].iter().any(|it| line.contains(it))
    };
    if count(|line| line.starts_with('<') && has_markup(&clean(line))) * 2 > lines.len() {
        Some("XML or HTML")
    } else if count(is_code) >= (lines.len() / 100).max(if lines.len() == 1 { 1 } else { 2 }) {
        Some("program code")
    } else {
        trials.iter().any(Trial::has_field_on_each_line).then_some("YAML, TOML or the like")
    }
}

/// Records of several lines, if the file divides into them and one line is plainly not the puzzle.
fn by_rhythm<'a>(rows: &Rows<'a>, sink: &mut RowSink) -> Option<Table<'a>> {
    let lines: Vec<_> = rows.clone().take(SAMPLE_ROWS).map(|row| row.text.trim()).collect();
    let is_whole = |&height: &usize| rows.clone().count().is_multiple_of(height);
    let has_headings = lines.iter().take(2).any(|line| phrases::marked(line).is_some());
    let period = rhythm::period(&lines).filter(|_| !has_headings);
    sink.outcome.doubt = period.map(Implausibility::Rhythm);
    let width = period.filter(is_whole)?;
    let Trial { separator, sample } = Trial::new(rows, LINE_END, width);
    let records: Vec<_> = sample.iter().map(Row::values).collect();
    let inference = infer(&records, width, Some(separator))?;
    // Categories that never repeat are headings over groups of equal size.
    let is_unique = rhythm::frequencies(&lines).into_iter().step_by(width).all(|count| count == 1);
    let are_headings = width > 2 && is_unique && inference.columns[0] == Column::Category;
    sink.outcome.doubt.take_if(|_| inference.evidence >= Evidence::Repeats && !are_headings)?;
    inference.note_doubt(Some(separator), sink);
    Some(Table { separator, columns: inference.columns, header: None, preamble: 0, width })
}

/// The layout's own separator is used if the file has it, so that commas serve for any file.
fn as_given<'a>(given: &'a FileLayout, rows: &Rows<'a>, trials: &[Trial<'a>]) -> Option<Table<'a>> {
    let wanted = Trial::new(rows, given.separator.as_deref()?, given.columns.len());
    let others = trials.iter().rev().filter(|trial| !wanted.is_common() && trial.is_common());
    let trial = others.max_by_key(|trial| trial.is_tight()).unwrap_or(&wanted);
    let table = trial.table(given.columns.clone(), header::find(&trial.sample).map(|it| it.at));
    Some(Table { width: table.width.max(given.columns.len()), ..table })
}

/// `None` is one phrase a line.
fn recognise<'a>(trials: &[Trial<'a>], sink: &mut RowSink) -> Result<Option<Table<'a>>, ReadError> {
    let named = trials.iter().filter_map(Trial::by_header).min_by_key(|table| table.preamble);
    if let Some(table) = named.or_else(|| trials.iter().find_map(Trial::by_category_columns)) {
        sink.outcome.is_layout_known = true;
        return Ok(Some(table));
    }
    if trials.iter().any(Trial::lacks_puzzle_column) {
        return Err(ReadError::NoPuzzleColumn);
    }
    let inferred = trials.iter().rev().filter_map(|trial| Some((trial, trial.by_contents()?)));
    let best = inferred.max_by_key(|(trial, (_, inference))| {
        let is_known = inference.evidence == Evidence::KnownNames;
        (is_known, trial.is_tight(), inference.evidence, trial.split_rows().count())
    });
    let Some((trial, (table, inference))) = best else { return Ok(None) };
    // With a space after it, the separator may be no more than punctuation.
    let may_be_prose = !trial.is_tight() && inference.evidence < Evidence::KnownNames;
    let is_everywhere =
        trial.split_rows().count() * 10 >= (trial.sample.len() - table.preamble) * 9;
    let is_weak = inference.evidence <= Evidence::Looks;
    if may_be_prose && is_weak && (!is_everywhere || trial.separator == ",") {
        sink.report.alternative = is_everywhere.then(|| table.layout());
        return Ok(None);
    }
    inference.note_doubt(Some(trial.separator), sink);
    if may_be_prose && inference.evidence != Evidence::Alone {
        sink.report.alternative = Some(FileLayout::new(None, &[Column::Puzzle]));
    }
    Ok(Some(table))
}

impl<'a> Trial<'a> {
    fn new(rows: &Rows<'a>, separator: &'a str, width: usize) -> Self {
        let mut sample: Vec<Row> = rows.split_at(separator, width).take(SAMPLE_ROWS).collect();
        // Doubled, or at either end of a line, these are Markdown and not separators.
        for row in sample.iter_mut().filter(|_| matches!(separator, "*" | "`")) {
            row.cells.truncate(if row.filled() < row.cells.len() { 1 } else { usize::MAX });
        }
        Self { separator, sample }
    }

    fn by_header(&self) -> Option<Table<'a>> {
        let header = header::find(&self.sample)?;
        let is_whole = header.columns.contains(&Column::Puzzle);
        let is_plain = is_whole && header.columns.contains(&Column::Category) && header.at == 0;
        let mut table = (is_plain || is_whole && self.is_common())
            .then(|| self.table(header.columns, Some(header.at)))?;
        // The categories may be under a name that we do not know.
        if !table.columns.contains(&Column::Category)
            && let Some((_, inference)) = self.by_contents()
            && let Some(at) = inference.columns.iter().position(|&it| it == Column::Category)
            && inference.evidence >= Evidence::Repeats
            && !is_column_name(&self.sample[header.at].cell(at))
        {
            table.columns.resize(table.width, Column::Ignored);
            table.columns[at] = Column::Category;
        }
        Some(table)
    }

    /// Whether the header names every column as something else.
    fn lacks_puzzle_column(&self) -> bool {
        let names = header::find(&self.sample).map(|header| self.sample[header.at].values());
        names.is_some_and(|names| self.is_common() && names.iter().all(|it| is_column_name(it)))
    }

    /// `category: Thing` above `puzzle: TEAPOT`, which would pass for two columns.
    fn has_field_on_each_line(&self) -> bool {
        let fields = self.split_rows().filter(|row| !is_column_name(&row.cell(1)));
        let names: Vec<Column> = fields.flat_map(|row| columns(&[row.cell(0)])).collect();
        let often = |column| names.iter().filter(|&&it| it == column).count() * 8 > names.len();
        let is_data = |row: &Row| is_category(&row.cell(0)) && !is_column_name(&row.cell(0));
        matches!(self.separator, ":" | "=")
            && often(Column::Category)
            && often(Column::Puzzle)
            && !self.sample.iter().any(is_data)
    }

    /// A sheet with a column of puzzles under each category.
    fn by_category_columns(&self) -> Option<Table<'a>> {
        let at = title::of_table(&self.sample);
        let (top, below) = self.sample.get(at..)?.split_first()?;
        let categories = |row: &Row| row.values().iter().filter(|it| is_category(it)).count();
        let is_top = categories(top) > 1 && categories(top) * 2 >= top.filled();
        let has_puzzles = below.iter().map(categories).sum::<usize>() * 4 < below.len();
        (is_top && has_puzzles && self.is_common())
            .then(|| self.table(vec![Column::Puzzle; top.cells.len()], Some(at)))
    }

    fn by_contents(&self) -> Option<(Table<'a>, Inference)> {
        if !self.is_common() {
            return None;
        }
        let header = header::find(&self.sample).map(|header| header.at);
        let table = self.table(Vec::new(), header);
        let body = self.sample[table.preamble..].iter().filter(|row| row.cells.len() > 1);
        let is_tight = self.is_tight();
        // The pieces of a split phrase would shift the cells after them into the wrong columns.
        let body = body.filter(|row| is_tight || row.filled() <= table.width).map(|row| {
            let is_whole = row.cells.len() <= table.width;
            let starts = |&at: &usize| is_whole || !is_tight || !row.runs_on_at(at, self.separator);
            (0..row.cells.len()).filter(starts).map(|at| row.cell(at)).collect()
        });
        let inference = infer(&body.collect::<Vec<_>>(), table.width, Some(self.separator))?;
        Some((Table { columns: inference.columns.clone(), ..table }, inference))
    }

    fn table(&self, columns: Vec<Column>, header: Option<usize>) -> Table<'a> {
        let preamble = header.map_or_else(|| title::of_table(&self.sample), |at| at + 1);
        let header = header.map(|at| &self.sample[at]);
        let width = header.map_or(0, |row| row.cells.len()).max(self.usual_width());
        let header = header.map(|row| row.values().into_iter().map(String::from).collect());
        Table { separator: self.separator, columns, header, preamble, width }
    }

    fn split_rows(&self) -> impl Iterator<Item = &Row<'_>> {
        self.sample.iter().filter(|row| row.cells.len() > 1)
    }

    fn is_common(&self) -> bool {
        let untitled = self.sample.len() - title::of_table(&self.sample);
        self.split_rows().count() * 2 > untitled
    }

    /// How many cells a row has, not counting separators that read as punctuation.
    fn tight_width(&self, row: &Row) -> usize {
        (0..row.cells.len()).filter(|&at| !row.runs_on_at(at, self.separator)).count()
    }

    /// Whether most separators have no space after them, and so are not punctuation.
    fn is_tight(&self) -> bool {
        let tight = self.split_rows().filter(|row| self.tight_width(row) > 1).count();
        tight * 2 > self.split_rows().count()
    }

    /// The commonest number of cells; of two, the smaller.
    fn usual_width(&self) -> usize {
        let is_tight = self.is_tight();
        let width =
            |row: &Row| if is_tight { self.tight_width(row).max(2) } else { row.cells.len() };
        let mut widths: Vec<usize> = self.split_rows().map(width).collect();
        widths.sort_unstable();
        let commonest = widths.chunk_by(|a, b| a == b).rev().max_by_key(|run| run.len());
        commonest.map_or(0, |run| run[0])
    }
}
