//! Finds JSON in a file, whatever stands around it.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use super::mend_json::{Fault, mend, without_blanks};

/// How far into a file a title, a code fence or `const puzzles =` may push the JSON.
const MAX_PREAMBLE_BYTES: usize = 2048;

/// The file's JSON with its lines where they were, mended if it can be, and what that left out.
/// `None` if the file is something else.
pub fn find(text: &str) -> Option<(Cow<'_, str>, Vec<Fault<'_>>)> {
    let start = text[..text.floor_char_boundary(MAX_PREAMBLE_BYTES)].find(['{', '['])?;
    let (preamble, json) = text.split_at(start);
    if !opens_json(json) {
        return None;
    }
    if serde_json::from_str::<IgnoredAny>(text).is_ok() {
        return Some((text.into(), Vec::new()));
    }
    let json = json.trim_end_matches(|c: char| c.is_whitespace() || "`;".contains(c));
    let is_aside = |line: &str| line.is_empty() || line.starts_with(['#', '/', '`']);
    let starts_line =
        preamble.trim_end_matches(' ').is_empty() || preamble.trim_end_matches(' ').ends_with('\n');
    let is_certain = starts_line && preamble.lines().map(str::trim).all(is_aside);
    let lines_above = preamble.matches('\n').count();
    match mend(json, lines_above) {
        Some((strict, faults))
            if is_certain || json.contains('\n') && json.ends_with([']', '}']) =>
        {
            Some((strict.into(), faults))
        }
        _ => is_certain.then(|| (("\n".repeat(lines_above) + json).into(), Vec::new())),
    }
}

/// `[Food]` and `[[Food]]` are headings in a text file.
fn opens_json(text: &str) -> bool {
    let inside = without_blanks(&text[1..]);
    match inside.strip_prefix('[') {
        Some(nested) => !nested.starts_with(char::is_alphabetic),
        None if inside.starts_with(['"', '\'', '{', '}', ']']) => true,
        None => {
            text.starts_with('{') && inside.trim_start_matches(char::is_alphabetic).starts_with(':')
        }
    }
}
