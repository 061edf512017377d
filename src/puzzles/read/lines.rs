//! The lines of a list that hold anything, without their numbers or bullets.

use itertools::Itertools;
use lazy_regex::{regex_captures, regex_is_match};

use super::SAMPLE_ROWS;
use super::vocabulary::is_column_name;

#[derive(Clone, Copy, Debug, Default)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    pub is_comment: bool,
    pub is_after_gap: bool,
    pub is_underlined: bool,
    /// Whether it had a number or a bullet.
    pub is_item: bool,
}

pub fn of(text: &str) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = Vec::new();
    let mut is_after_gap = true;
    for (number, text) in (1..).zip(text.lines()) {
        if text.chars().all(|c| c.is_whitespace() || ",;|:\"-=_*".contains(c)) {
            if let Some(above) = lines.last_mut().filter(|above| above.number + 1 == number) {
                above.is_underlined = text.starts_with("---") || text.starts_with("===");
            }
            is_after_gap = true;
        } else {
            let is_comment = is_comment(text.trim());
            lines.push(Line { number, text, is_comment, is_after_gap, ..Line::default() });
            is_after_gap &= is_comment;
        }
    }
    let sample: Vec<_> = content(&lines).iter().map(|line| line.text).collect();
    let numbers = sample.iter().map(|it| it.split_whitespace().next()?.parse::<u32>().ok());
    let steps = numbers.tuple_windows().filter_map(|(one, next)| next?.checked_sub(one?));
    // `101 DALMATIANS` is a phrase, unless it comes between 100 and 102.
    let is_counted = steps.filter(|&step| step == 1).count() * 2 > sample.len();
    let is_marked = sample.iter().filter_map(|it| after_marker(it)).count() * 2 >= sample.len();
    for line in lines.iter_mut().filter(|_| is_counted || is_marked) {
        let rest = if is_counted { after_number(line.text) } else { after_marker(line.text) };
        (line.text, line.is_item) = (rest.unwrap_or(line.text), rest.is_some());
    }
    lines
}

/// The first lines that are not comments.
pub fn content<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    lines.iter().filter(|line| !line.is_comment).take(SAMPLE_ROWS).copied().collect()
}

/// `#1 FAN` is a phrase, and `#,Puzzle` and `# category,puzzle` are headers. A spreadsheet quotes a
/// comment that holds a comma.
fn is_comment(line: &str) -> bool {
    let cells = line.split(['\t', '|', ';', ',', ':']);
    // Prose has a space after its commas, and words that name no column.
    let fewest = if line.contains(", ") { cells.clone().count() } else { 2 };
    regex_is_match!(r##"^(?://|#|; [^;]*$|"# .*"[,;]*$)"##, line)
        && !regex_is_match!(r#"^#(?:\d\d?(?:\D|$)|[\t|;,:=~/]"?\w)"#, line)
        && (line.contains(": ") || cells.filter(|it| is_column_name(it)).count() < fewest)
}

/// What follows `12 `. Before punctuation, a number is a cell.
fn after_number(text: &str) -> Option<&str> {
    Some(regex_captures!(r#"^\s*\d+ \s*((?:["\w]|[^[:ascii:]]).*)"#, text)?.1)
}

/// What follows `12. `, `12) `, `(12) ` or a bullet.
fn after_marker(text: &str) -> Option<&str> {
    let (_, rest) = regex_captures!(r"^\s*(?:\(?\d+[.)]\s*|[-*•–][ \t])(.*)", text)?;
    Some(rest).filter(|_| !regex_is_match!(r"^\s*\d+\.\d", text))
}
