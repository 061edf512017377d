//! The numbers and bullets that begin the lines of a list.

/// What follows a line's marker, if it has one.
pub type Unmark = fn(&str) -> Option<&str>;

/// How to drop the marker that most of these lines have.
pub fn recognise(lines: &[&str]) -> Option<Unmark> {
    let is_most = |count: usize| count * 2 > lines.len();
    // `101 DALMATIANS` is a phrase, unless it comes between 100 and 102.
    let number = |line: &str| bare_number(line).map(|(number, _)| number);
    let counts_up = |it: &&[&str]| number(it[0]).is_some_and(|n| n.checked_add(1) == number(it[1]));
    if is_most(lines.iter().filter_map(|line| after_marker(line)).count()) {
        Some(after_marker)
    } else if is_most(lines.windows(2).filter(counts_up).count()) {
        Some(|line| bare_number(line).map(|(_, rest)| rest))
    } else {
        None
    }
}

fn bare_number(text: &str) -> Option<(u32, &str)> {
    let text = text.trim_start_matches(' ');
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let rest = rest.strip_prefix(' ')?.trim_start_matches(' ');
    Some((digits.parse().ok()?, rest))
        .filter(|_| rest.starts_with(|c: char| c.is_alphanumeric() || c == '"'))
}

/// What follows `12. `, `12) `, `(12) ` or a bullet.
fn after_marker(text: &str) -> Option<&str> {
    let text = text.trim_start_matches([' ', '\t']);
    let number = text.strip_prefix('(').unwrap_or(text);
    let after_number = number.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_number.len() < number.len() {
        let rest = after_number.strip_prefix(['.', ')'])?;
        (!rest.starts_with(char::is_numeric)).then(|| rest.trim_start_matches([' ', '\t']))
    } else {
        text.strip_prefix(['-', '*', '•', '–'])?.strip_prefix([' ', '\t'])
    }
}
