//! Points out a first or last puzzle that may really be a header or a footer.
//!
//! Nothing can tell `Total,5 puzzles` from a puzzle for certain, so it is kept and reported.

use super::RowSink;
use super::title::mentions_list;
use super::vocabulary::is_category;
use crate::puzzles::report::Edge;

/// In a shorter list, nothing stands out.
const FEWEST_PUZZLES: usize = 4;
const FOOTER_OPENINGS: [&str; 6] = ["--", "==", "©", "COPYRIGHT ", "LAST UPDATED", "END OF FILE"];

/// Looks over the puzzles of the file that has just been read.
pub fn review(sink: &mut RowSink, may_have_header: bool) {
    let puzzles = sink.builder.latest(sink.report.puzzles);
    let ends = puzzles.clone().next().zip(puzzles.clone().next_back());
    let Some((first, last)) = ends.filter(|_| puzzles.len() >= FEWEST_PUZZLES) else { return };
    let categories = puzzles.map(|(category, _)| category);
    let is_stray = |name: &str| {
        !is_category(name) && categories.clone().filter(|&it| it == name).nth(1).is_none()
    };
    // Where categories are free-form hints, every one is a stray.
    let inner = categories.clone().skip(1).take((categories.len() - 2).min(20));
    let is_regular = inner.clone().filter(|name| is_stray(name)).count() * 3 <= inner.len();
    let stands_out = |name| is_regular && is_stray(name);

    if may_have_header && stands_out(first.0) {
        sink.report.suspect(Edge::Header, first.1);
    }
    let (category, text) = last;
    let is_remark = category.is_empty() || text.contains(char::is_numeric) || mentions_list(text);
    if stands_out(category) && is_remark
        || text.starts_with("END OF") && mentions_list(text)
        || FOOTER_OPENINGS.iter().any(|opening| text.starts_with(opening))
    {
        sink.report.suspect(Edge::Footer, text);
    }
}
