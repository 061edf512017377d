//! The lines of a list that hold anything, without their numbers or bullets.

use super::SAMPLE_ROWS;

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
    let counts_up = |pair: &&[&str]| match (bare_number(pair[0]), bare_number(pair[1])) {
        (Some((one, _)), Some((next, _))) => one.checked_add(1) == Some(next),
        _ => false,
    };
    // `101 DALMATIANS` is a phrase, unless it comes between 100 and 102.
    let is_counted = sample.windows(2).filter(counts_up).count() * 2 > sample.len();
    let is_marked = sample.iter().filter_map(|it| after_marker(it)).count() * 2 >= sample.len();
    for line in &mut lines {
        let counted = bare_number(line.text).filter(|_| is_counted).map(|(_, rest)| rest);
        if let Some(text) = counted.or(after_marker(line.text).filter(|_| is_marked)) {
            (line.text, line.is_item) = (text, true);
        }
    }
    lines
}

/// The first lines that are not comments.
pub fn content<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    lines.iter().filter(|line| !line.is_comment).take(SAMPLE_ROWS).copied().collect()
}

/// `#1 FAN` is a phrase. A spreadsheet quotes a comment that holds a comma.
fn is_comment(line: &str) -> bool {
    let is_rank =
        |rest: &str| (1..=2).contains(&rest.bytes().take_while(u8::is_ascii_digit).count());
    line.starts_with("//")
        || line.strip_prefix("; ").is_some_and(|rest| !rest.contains(';'))
        || line.strip_prefix('#').is_some_and(|rest| !is_rank(rest))
        || line.starts_with("\"# ") && line.trim_end_matches([',', ';']).ends_with('"')
}

fn bare_number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.trim_start().split_once(' ')?;
    let rest = rest.trim_start();
    let is_phrase = rest.starts_with(|c: char| c.is_alphanumeric() || c == '"');
    is_phrase.then_some((digits.parse().ok()?, rest))
}

/// What follows `12. `, `12) `, `(12) ` or a bullet.
fn after_marker(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let number = text.strip_prefix('(').unwrap_or(text);
    let after_number = number.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_number.len() < number.len() {
        let rest = after_number.strip_prefix(['.', ')'])?;
        (!rest.starts_with(char::is_numeric)).then(|| rest.trim_start())
    } else {
        text.strip_prefix(['-', '*', '•', '–'])?.strip_prefix([' ', '\t'])
    }
}
