//! Reads a file with one phrase a line, perhaps under headings that are their categories.

use std::collections::HashSet;

use super::rows::{Row, Rows, SAMPLE_ROWS};
use super::sink::{Record, RowSink};
use super::title;
use super::vocabulary::{is_capitals, is_category, is_column_name};
use crate::puzzles::error::Implausibility::Rhythm;
use crate::puzzles::report::SkipReason;

const MAX_HEADING_CHARS: usize = 30;

type Test = fn(&Row) -> bool;

/// What may set a heading apart from the puzzles below it, besides a well-known name.
const HEADING_STYLES: [Test; 4] = [
    |row| row.is_underlined || row.text.starts_with("==") || row.text.starts_with("--"),
    |row| !row.is_item,
    |row| is_capitals(row.text),
    |row| !is_capitals(row.text),
];

pub fn read(mut rows: Rows, sink: &mut RowSink) {
    let sample: Vec<Row> = rows.clone().take(SAMPLE_ROWS).collect();
    let (only_known, is_markdown) = (sink.options.layout.is_some(), is_markdown(&sample));
    let test = |rows| styled_headings(rows).filter(|_| !only_known).or(named_headings(rows));
    let starts_with_heading = is_markdown && sample[0].comment.is_some() || test(&sample).is_some();
    let titles = if starts_with_heading { 0 } else { title::of_phrases(&sample) };
    let titles = sample.iter().take(titles).take_while(|it| marked(&it.cell(0)).is_none()).count();
    let has_header = sample[..titles].last().is_some_and(|row| is_column_name(&row.cell(0)));
    rows.skip_preamble(titles, has_header, sink.report);
    let sample = &sample[titles..];
    let is_heading = test(sample).unwrap_or(|_| false);
    let is_tagged = are_tagged(sample, only_known);
    let mut category = String::new();
    for mut row in rows.by_ref() {
        row.after_gap |= Some(row.line) == sample.first().map(|first| first.line);
        if let Some(heading) = row.comment.filter(|_| is_markdown).and_then(markdown_heading) {
            heading.clone_into(&mut category);
        }
        let phrase = row.cell(0);
        let tag = tagged(&phrase).filter(|_| is_tagged);
        if let Some(heading) = marked(&phrase).or(is_heading(&row).then_some(&phrase)) {
            heading.trim_matches(['=', '-', ' ']).clone_into(&mut category);
        } else if tag.is_none() && has_category(&phrase) {
            sink.report.skip(row.line, row.text, SkipReason::StrayColumns);
        } else {
            let (category, phrase) = tag.unwrap_or((&category, &phrase));
            sink.add(row.line, row.text, Record::phrase(category, phrase));
        }
    }
    // Blank lines that divide a list evenly into twos or threes probably divide its records.
    let blocks: Vec<_> = sample.chunk_by(|_, next| !next.after_gap).map(<[Row]>::len).collect();
    let size = (2..=3).find(|&size| blocks.len() >= 3 && blocks.iter().all(|&it| it == size));
    let doubt = size.map(Rhythm).or(sink.outcome.doubt.take());
    sink.outcome.doubt = doubt.filter(|_| category.is_empty() && !is_tagged);
    let facts = &mut sink.report.facts;
    facts.push("one phrase a line".into());
    facts.extend(has_header.then(|| "with a header".into()));
    facts.extend(is_tagged.then(|| "each with its category".into()));
    facts.extend((!category.is_empty()).then(|| "under headings that are categories".into()));
    rows.describe(sink.report);
}

/// The style of the first row, if later ones have it too, each short and with puzzles below it.
fn styled_headings(sample: &[Row]) -> Option<Test> {
    HEADING_STYLES.into_iter().find(|has_style| {
        let is_heading = |part: &[Row]| {
            let is_short = part[0].text.chars().count() <= MAX_HEADING_CHARS;
            has_style(&part[0]) && part.len() > 1 && is_short && marked(part[0].text).is_none()
        };
        let mut parts = sample.chunk_by(|_, next| !has_style(next));
        (2..sample.len().div_ceil(2)).contains(&parts.clone().count()) && parts.all(is_heading)
    })
}

/// If well-known categories start blocks, every block starts with a heading. Otherwise only they
/// are headings, and only if the list starts with one.
fn named_headings(sample: &[Row]) -> Option<Test> {
    let is_named: Test = |row| is_category(row.text) && marked(row.text).is_none();
    let named: Vec<usize> = (0..sample.len()).filter(|&at| is_named(&sample[at])).collect();
    let [first, _, ..] = named[..] else { return None };
    let in_blocks = named.iter().all(|&at| at == 0 || sample[at].after_gap) && !sample[1].after_gap;
    if in_blocks { Some(|row| row.after_gap) } else { (first == 0).then_some(is_named) }
}

/// `[Food]`, `Food:` and `Category: Food` are headings in any file.
pub fn marked(line: &str) -> Option<&str> {
    let line = line.trim();
    let bracketed = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let labelled = line.split_once(':').filter(|(label, _)| label.eq_ignore_ascii_case("category"));
    let labelled = labelled.map(|(_, name)| name.trim());
    let heading = bracketed.filter(|it| !it.contains("] ")).or(labelled).or(line.strip_suffix(':'));
    heading.filter(|heading| heading.chars().count() <= MAX_HEADING_CHARS)
}

fn markdown_heading(comment: &str) -> Option<&str> {
    let name = comment.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' ')?;
    Some(name.trim_matches([' ', '#', '-', '=', ':'])).filter(|it| it.len() <= MAX_HEADING_CHARS)
}

/// Whether comments are headings: there are several, and they look like Markdown or categories.
fn is_markdown(sample: &[Row]) -> bool {
    let headings = sample.iter().filter_map(|row| Some((row, markdown_heading(row.comment?)?)));
    let is_likely = |(row, name): (&Row, _)| {
        row.is_item || is_category(name) || row.comment.is_some_and(|it| it.starts_with("##"))
    };
    headings.clone().count() > 1 && headings.into_iter().any(is_likely)
}

/// The category and phrase of `TEAPOT (Thing)`, `[Thing] TEAPOT`, or columns lined up with spaces.
fn tagged(line: &str) -> Option<(&str, &str)> {
    let after =
        || line.strip_suffix([')', ']'])?.rsplit_once(['(', '[']).map(|(text, tag)| (tag, text));
    let before = || line.strip_prefix(['(', '['])?.split_once([')', ']']);
    let (tag, text) = after().or_else(before).or_else(|| line.split_once("  "))?;
    let text = text.trim().trim_start_matches([':', '-', ' ']);
    Some((tag, text.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(text)))
}

/// Whether many tags are well-known categories, or nearly every line has one in brackets or one
/// that repeats.
fn are_tagged(sample: &[Row], only_known: bool) -> bool {
    let tags: Vec<_> = sample.iter().filter_map(|row| Some(tagged(row.text.trim())?.0)).collect();
    let is_general = tags.iter().collect::<HashSet<_>>().len() * 4 <= tags.len() * 3
        || sample.iter().filter(|row| row.text.contains([')', ']'])).count() >= tags.len().max(2);
    tags.iter().filter(|tag| is_category(tag)).count() * 3 > sample.len()
        || !only_known && is_general && tags.len() * 5 > sample.len() * 4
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
