//! The one check of the outcome: does what was read look like puzzles?

use super::rhythm;
use super::title::mentions_list;
use super::vocabulary::is_category;
use crate::game::Puzzle;
use crate::puzzles::error::{Implausibility, ReadError};
use crate::puzzles::pack::PackBuilder;
use crate::puzzles::report::{Edge, LoadReport, SkipReason, Understood};

/// In a shorter list, no row stands out.
const MIN_ROWS: usize = 4;
/// Phrases seldom have one of these between their first letter and their last.
const SYMBOLS: &str = "#*+/;<=>@[\\]^_`{|}~¦§•→";
const FOOTER_OPENINGS: [&str; 6] = ["--", "==", "©", "COPYRIGHT ", "LAST UPDATED", "END OF FILE"];

#[derive(Default)]
pub struct Outcome {
    /// The first puzzles, duplicates among them.
    pub(super) sample: Vec<Understood>,
    /// The operator, a header or JSON's keys said where the puzzles are.
    pub(super) is_layout_known: bool,
    /// What was noticed while reading.
    pub(super) doubt: Option<Implausibility>,
}

pub fn outcome(
    Outcome { sample, is_layout_known, doubt }: Outcome,
    report: &LoadReport,
) -> Result<(), ReadError> {
    let is_most = |count: usize, min| count >= min && count * 2 >= report.rows();
    let problem = if is_most(report.skipped(|reason| reason == SkipReason::Corrupt), 2) {
        Some(Implausibility::Garbled)
    } else if is_layout_known || sample.is_empty() {
        None
    } else if is_most(report.skipped(SkipReason::suggests_wrong_layout), MIN_ROWS) {
        Some(Implausibility::MostlySkipped)
    } else {
        doubt.or_else(|| implausibility(&sample.iter().map(|it| &it.1).collect::<Vec<_>>()))
    };
    let examples = sample.into_iter().take(3).collect();
    problem
        .map(Box::new)
        .map_or(Ok(()), |problem| Err(ReadError::Implausible { problem, examples }))
}

fn implausibility(puzzles: &[&Puzzle]) -> Option<Implausibility> {
    let percent = |test: &dyn Fn(&Puzzle) -> bool| {
        puzzles.iter().filter(|puzzle| test(puzzle)).count() * 100 / puzzles.len().max(MIN_ROWS)
    };
    let is_bare = puzzles.iter().all(|puzzle| puzzle.category().is_empty());
    let has = |it: &Puzzle, c| it.text().trim_matches(|c: char| !c.is_alphabetic()).contains(c);
    let mut symbols = SYMBOLS.chars().filter(|&symbol| is_bare || symbol != '/');
    let lines: Vec<_> = puzzles.iter().filter(|_| is_bare).map(|puzzle| puzzle.text()).collect();
    let repeats = rhythm::frequencies(&lines).into_iter().filter(|&count| count > 2).count();
    if let Some(symbol) = symbols.find(|&symbol| percent(&|it| has(it, symbol)) >= 50) {
        Some(Implausibility::Symbol(symbol))
    } else if percent(&|it| is_category(it.text())) > 50 || puzzles[0].text() == "CATEGORY" {
        Some(Implausibility::Categories)
    } else if percent(&|it| it.text().contains('?') && !is_category(it.category())) > 40 {
        Some(Implausibility::Questions)
    } else {
        let has_repeats = repeats * 6 > lines.len() && repeats < lines.len();
        let rhythm = rhythm::period(&lines).map(Implausibility::Rhythm);
        rhythm.or(has_repeats.then_some(Implausibility::Repeats))
    }
}

/// Nothing can tell `Total,5 puzzles` from a puzzle for certain, so a first or last row that stands
/// out is kept and reported.
pub fn note_edges(builder: &PackBuilder, report: &mut LoadReport, may_have_header: bool) {
    let puzzles = builder.latest(report.puzzles);
    let ends = puzzles.clone().next().zip(puzzles.clone().next_back());
    let Some((first, last)) = ends.filter(|_| puzzles.len() >= MIN_ROWS) else { return };
    let categories = puzzles.map(|(category, _)| category);
    let is_lone = |name: &str| categories.clone().filter(|&it| it == name).nth(1).is_none();
    let is_stray = |name: &str| !is_category(name) && is_lone(name);
    // Where categories are free-form hints, every one is a stray.
    let inner = categories.clone().skip(1).take((categories.len() - 2).min(20));
    let is_regular = inner.clone().filter(|name| is_stray(name)).count() * 3 <= inner.len();
    if may_have_header && is_regular && is_stray(first.0) {
        report.suspect(Edge::Header, first.1);
    }
    let (category, text) = last;
    let is_remark = category.is_empty() || text.contains(char::is_numeric) || mentions_list(text);
    if is_regular && is_stray(category) && is_remark
        || text.starts_with("END OF") && mentions_list(text)
        || FOOTER_OPENINGS.iter().any(|opening| text.starts_with(opening))
    {
        report.suspect(Edge::Footer, text);
    }
}
