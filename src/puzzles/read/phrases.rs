//! Reads a file with one phrase a line, perhaps under headings that are their categories.

use super::rows::{Row, Rows};
use super::sink::{Record, RowSink};
use super::vocabulary::{is_category, is_column_name};
use super::{SAMPLE_ROWS, title};
use crate::puzzles::report::SkipReason;

/// What makes a line a heading. `[Food]`, `Food:` and `Category: Food` always are.
#[derive(Clone, Copy)]
enum Headings {
    Marked,
    /// The name of a category, on a line of its own.
    Named,
    /// The first line after each gap.
    Blocks,
    /// Every other line.
    Alternate,
}

pub fn read(mut rows: Rows, sink: &mut RowSink) {
    let sample: Vec<Row> = rows.clone().take(SAMPLE_ROWS).collect();
    let is_heading = |row: &Row| marked(&row.cell(0)).is_some();
    let titles = match Headings::of(&sample) {
        Headings::Marked => title::of_phrases(&sample),
        _ => 0,
    };
    let titles = sample.iter().take(titles).take_while(|row| !is_heading(row)).count();
    let headings = Headings::of(&sample[titles..]);
    let has_header = sample[..titles].last().is_some_and(|row| is_column_name(&row.cell(0)));
    for row in rows.by_ref().take(titles - usize::from(has_header)) {
        sink.skip(row.line, row.text, SkipReason::Title);
    }
    if has_header {
        rows.next();
    }
    let tags = sample.iter().filter_map(|row| tagged(row.text.trim()));
    let is_tagged = tags.filter(|(tag, _)| is_category(tag)).count() * 3 > sample.len();
    let mut category = String::new();
    for (nth, row) in rows.by_ref().enumerate() {
        let phrase = row.cell(0);
        if let Some(heading) = marked(&phrase).or(headings.has(nth, &row).then_some(&phrase)) {
            heading.clone_into(&mut category);
        } else if let Some((category, phrase)) = tagged(&phrase).filter(|_| is_tagged) {
            sink.add(row.line, row.text, Record::phrase(category, phrase));
        } else if has_category(&phrase) {
            sink.skip(row.line, row.text, SkipReason::StrayColumns);
        } else {
            sink.add(row.line, row.text, Record::phrase(&category, &phrase));
        }
    }
    sink.describe("one phrase a line");
    if has_header {
        sink.describe("with a header");
    }
    if is_tagged {
        sink.describe("each with its category");
    } else if !category.is_empty() {
        sink.describe("under headings that are categories");
    }
    sink.describe_rows(&rows);
}

impl Headings {
    fn of(sample: &[Row]) -> Self {
        let is_named =
            |&at: &usize| is_category(sample[at].text) && marked(sample[at].text).is_none();
        let named: Vec<usize> = (0..sample.len()).filter(is_named).collect();
        let [0, later @ ..] = named.as_slice() else { return Self::Marked };
        if later.is_empty() {
            Self::Marked
        } else if named.len() * 4 > sample.len()
            && named.iter().all(|at| at % 2 == 0)
            && sample.len().is_multiple_of(2)
        {
            Self::Alternate
        } else if later.iter().all(|&at| sample[at].after_gap) && !sample[1].after_gap {
            Self::Blocks
        } else {
            Self::Named
        }
    }

    fn has(self, nth: usize, row: &Row) -> bool {
        match self {
            Self::Marked => false,
            Self::Named => is_category(row.text),
            Self::Blocks => nth == 0 || row.after_gap,
            Self::Alternate => nth.is_multiple_of(2),
        }
    }
}

fn marked(line: &str) -> Option<&str> {
    let line = line.trim();
    let bracketed = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let labelled = line.split_once(':').filter(|(label, _)| label.eq_ignore_ascii_case("category"));
    let labelled = labelled.map(|(_, name)| name.trim());
    bracketed
        .or(labelled)
        .or(line.strip_suffix(':'))
        .filter(|heading| heading.chars().count() <= 30)
}

/// The category and phrase of `TEAPOT (Thing)`, `[Thing] TEAPOT`, or columns lined up with spaces.
fn tagged(line: &str) -> Option<(&str, &str)> {
    let after =
        || line.strip_suffix([')', ']'])?.rsplit_once(['(', '[']).map(|(text, tag)| (tag, text));
    let before = || line.strip_prefix(['(', '['])?.split_once([')', ']']);
    after().or_else(before).or_else(|| line.split_once("  "))
}

/// `Thing,TEAPOT` among plain phrases must not be played as one. `PEOPLE, PLACES` may.
fn has_category(line: &str) -> bool {
    let separators = [',', ';', ':', '\t'];
    let mut splits = line.split_once(separators).into_iter().chain(line.rsplit_once(separators));
    line.contains('|')
        || splits.any(|(left, right)| {
            !right.starts_with(' ') && (is_category(left) || is_category(right))
        })
}
