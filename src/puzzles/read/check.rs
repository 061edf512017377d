//! The signs that a file is not what it was taken for, and the refusal that follows.

use itertools::Itertools;
use lazy_regex::{Regex, regex};

use super::lines::Line;
use super::record::RowSink;
use super::rows::{MAX_COLUMNS, Row};
use super::vocabulary::{is_capitals, is_category, is_question, is_wordy, mentions_list};
use crate::game::Puzzle;
use crate::puzzles::error::{Doubt, ReadError};
use crate::puzzles::report::{SkipReason, excerpt};

/// In a shorter list, no row stands out.
const MIN_ROWS: usize = 4;
const MAX_RECORD_LINES: usize = 5;
const ROWS_SHOWN: usize = 4;
/// Phrases seldom have one of these.
const SYMBOLS: &str = "#*+;<=>@[\\]^_`{|}~¦§•→";

/// Shows the first rows with their columns numbered.
pub fn refusal(doubt: Doubt, rows: &[&Row], separator: &str) -> ReadError {
    let (mut shown, mut width) = (String::new(), 2);
    for row in rows.iter().take(ROWS_SHOWN) {
        let cells = (1..=MAX_COLUMNS).zip(row.values());
        width = width.max(row.cells.len().min(MAX_COLUMNS));
        let cells = cells.map(|(nth, cell)| format!("[{nth}] {}", excerpt(cell))).join("  ");
        shown += &format!("\n  line {}: {cells}", row.line.number);
    }
    let form = vec!["NAME"; width].join(separator).replace('\t', "\\t").replace('\n', "\\n");
    ReadError::Unsure { doubt, shown, form }
}

/// Refuses the kinds of text that would pass for a list.
pub fn is_list(lines: &[Line]) -> Result<(), ReadError> {
    let texts = lines.iter().map(|line| line.text.replace(char::is_whitespace, ""));
    let count = |sign: &Regex| texts.clone().filter(|text| sign.is_match(text)).count();
    let code = regex!(r#"([{\[]|[}\]];|['"]\);|'\),)$|=[{\[]|\(\)|(print|values)\("#i);
    if count(regex!("^<")) * 2 > lines.len() {
        Err(ReadError::NotAList("XML or HTML"))
    } else if count(code) * 20 > lines.len() {
        Err(ReadError::NotAList("SQL or program code"))
    } else {
        Ok(())
    }
}

/// Why what was read does not look like puzzles. If a header or JSON's keys named the columns, it
/// is only asked whether the answers are those of a multiple-choice quiz.
pub fn outcome(sink: &RowSink, is_named: bool) -> Option<Doubt> {
    let RowSink { sample, report, .. } = sink;
    let percent = |test: &dyn Fn(&Puzzle) -> bool| {
        sample.iter().filter(|puzzle| test(puzzle)).count() * 100 / sample.len().max(MIN_ROWS)
    };
    let counts = sample.iter().map(Puzzle::text).counts();
    let is_bare = |puzzle: &Puzzle| puzzle.category().is_empty();
    let opens_so = |text: &str| text.split(|c: char| !c.is_alphabetic()).take(1).any(is_category);
    let has_category = |it: &Puzzle| is_category(it.text()) || is_bare(it) && opens_so(it.text());
    let misfits = report.skipped(SkipReason::suggests_wrong_layout);
    let is_choice = |it: &Puzzle| regex!("^(?:.|TRUE|FALSE)$").is_match(it.text());
    let symbol = SYMBOLS.chars().find(|&c| percent(&|it| it.text().contains(c)) >= 50);
    let are_questions = percent(&|it| it.text().ends_with('?') && !is_category(it.category())) > 15
        || percent(&|it| it.text().contains('?') && is_bare(it)) > 40;
    let repeats = percent(&|it| is_bare(it) && counts[it.text()] > 2);
    let doubts = [
        (misfits >= MIN_ROWS && misfits * 3 >= report.rows()).then_some(Doubt::Misfits),
        symbol.map(Doubt::Symbol),
        (percent(&has_category) > 50).then_some(Doubt::Categories),
        are_questions.then_some(Doubt::Questions),
        (17..100).contains(&repeats).then_some(Doubt::Repeats),
    ];
    let doubt = doubts.into_iter().flatten().find(|_| !is_named && !sample.is_empty());
    (percent(&is_choice) > 50).then_some(Doubt::Choices).or(doubt)
}

/// How many lines make a record, if some trait belongs to one line of each and to few others.
/// A weak trait must be in nearly every record, and in more of them, or chance would bring it about.
pub fn rhythm(lines: &[Line]) -> Option<usize> {
    type Trait<'a> = &'a dyn Fn(&str) -> bool;
    let mean = lines.iter().map(|line| line.text.len()).sum::<usize>() / lines.len().max(1);
    let counts = lines.iter().map(|line| line.text).counts();
    // Each with the fewest records that must have it, and one in how many may lack it.
    let traits: [(Trait, usize, usize); 7] = [
        (&|text| counts[text] > 1, 3, 2),
        (&is_category, 2, 2),
        (&|text| text.ends_with('?'), 3, 2),
        (&|text| !is_wordy(text), 3, 8),
        (&is_capitals, 3, 8),
        (&is_question, 3, 8),
        (&|text| text.len() > mean, 6, 8),
    ];
    let by_trait = traits.into_iter().find_map(|(has, min_records, lacking_one_in)| {
        let marks: Vec<_> = lines.iter().map(|line| has(line.text)).collect();
        (2..=MAX_RECORD_LINES).find(|&height| {
            let at = |place| marks.iter().skip(place).step_by(height).filter(|&&it| it).count();
            let (most, records) = ((0..height).map(at).max().unwrap_or(0), lines.len() / height);
            most >= min_records.max(records - records.saturating_sub(1) / lacking_one_in)
                && (0..height).map(at).sum::<usize>() - most <= records / 8
        })
    });
    let blocks: Vec<_> = lines.chunk_by(|_, next| !next.is_after_gap).map(<[Line]>::len).collect();
    (2..=3).find(|&size| blocks.len() >= 3 && blocks.iter().all(|&it| it == size)).or(by_trait)
}

/// Nothing can tell `Total,5 puzzles` from a puzzle for certain, so a first or last row that stands
/// out is kept and reported.
pub fn note_ends(sink: &mut RowSink, may_have_header: bool) {
    let added = sink.builder.latest(sink.report.puzzles);
    let [first, _, _, .., last] = &added[..] else { return };
    let counts = added.iter().map(|puzzle| puzzle.category()).counts();
    // Where categories are free-form hints, every one is a stray.
    let is_regular = counts.len() * 3 <= added.len() * 2;
    let is_stray = |category| is_regular && counts[category] == 1 && !is_category(category);
    if may_have_header && is_stray(first.category()) {
        sink.report.suspect("first", "header", first.text());
    }
    let is_remark = last.text().contains(char::is_numeric) || mentions_list(last.text());
    if is_remark && (is_stray(last.category()) || last.text().starts_with("END OF")) {
        sink.report.suspect("last", "footer", last.text());
    }
}
