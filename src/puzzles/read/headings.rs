//! Headings, which give the puzzles below them their category.

use super::lines::Line;
use super::vocabulary::{is_capitals, is_category};

const MAX_HEADING_CHARS: usize = 30;

/// What sets a file's headings apart from its puzzles.
pub type Style = fn(&Line) -> bool;

pub const NONE: Style = |_| false;
const MARKDOWN: Style =
    |line| line.is_comment && line.text.trim_start_matches('#').starts_with(' ');
const WELL_KNOWN: Style = |line| !line.is_comment && is_category(line.text);
const BLOCKS: Style = |line| !line.is_comment && line.is_after_gap;
const LOOKS: [Style; 4] = [
    |line| line.is_underlined,
    |line| !line.is_comment && !line.is_item,
    |line| !line.is_comment && is_capitals(line.text),
    |line| !line.is_comment && !is_capitals(line.text),
];

/// The category that a line names, if it is marked as a heading or has the file's style of one.
pub fn name<'a>(line: &Line<'a>, style: Style) -> Option<&'a str> {
    let text = line.text.trim().trim_end_matches([',', ';']);
    let between = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    let labelled = text.split_once(':').filter(|(label, _)| label.eq_ignore_ascii_case("category"));
    let marked = (labelled.map(|(_, name)| name))
        .or(between("[", "]").filter(|name| !name.contains(']')))
        .or(between("", ":").filter(|name| !name.contains(':')))
        .or(between("==", "==").or(between("--", "--")).or(between("**", "**")));
    let name = marked.filter(|_| !line.is_comment).or(style(line).then_some(text))?;
    let name = name.trim_matches(['#', '=', '-', '*', ':', ' ']);
    (name.chars().count() <= MAX_HEADING_CHARS).then_some(name)
}

/// Comments are headings if there are several, and they look like Markdown or like categories.
pub fn markdown(lines: &[Line]) -> Option<Style> {
    let headings: Vec<_> =
        lines.windows(2).filter(|it| MARKDOWN(&it[0]) && !it[1].is_comment).collect();
    let is_likely =
        |it: &&[Line]| it[0].text.starts_with("##") || is_category(it[0].text) || it[1].is_item;
    (headings.len() > 1 && headings.iter().any(is_likely)).then_some(MARKDOWN)
}

/// The style of the first line, if later ones have it too, each short and with puzzles below it.
/// If well-known categories begin blocks, so do the others.
pub fn plain(lines: &[Line]) -> Option<Style> {
    let heads_parts = |style: &Style| {
        let parts: Vec<_> = lines.chunk_by(|_, next| !style(next)).collect();
        let has_heading = |part: &&[Line]| part.len() > 1 && name(&part[0], *style).is_some();
        parts.len() > 1 && parts.iter().all(has_heading)
    };
    let known: Vec<_> = lines.iter().filter(|line| WELL_KNOWN(line)).collect();
    let are_blocks = known.len() > 1 && known.iter().all(|line| BLOCKS(line));
    let named = Some(WELL_KNOWN).filter(|style| known.len() > 1 && style(&lines[0]));
    LOOKS.into_iter().chain(are_blocks.then_some(BLOCKS)).find(heads_parts).or(named)
}
