//! Finds JSON in a file, and forgives what people add when they edit it by hand.

use std::borrow::Cow;

use serde::de::IgnoredAny;

/// How far into a file a title, a code fence or `const puzzles =` may push the JSON.
const MAX_PREAMBLE_BYTES: usize = 2048;

/// The file as strict JSON with its lines where they were, or `None` if it is something else.
pub fn find(text: &str) -> Option<Cow<'_, str>> {
    let start = text[..text.floor_char_boundary(MAX_PREAMBLE_BYTES)].find(['{', '['])?;
    let (preamble, json) = text.split_at(start);
    // `[Food]` is a heading in a text file.
    if !opens_json(json)
        && !opens_json(&without_extras(&json[..json.floor_char_boundary(MAX_PREAMBLE_BYTES)]))
    {
        return None;
    }
    let is_valid = |json: &str| serde_json::from_str::<IgnoredAny>(json).is_ok();
    if is_valid(text) {
        return Some(text.into());
    }
    let json = json.trim_end_matches(|c: char| c.is_whitespace() || "`;".contains(c));
    let strict = "\n".repeat(preamble.matches('\n').count()) + &without_extras(json);
    let is_aside = |line: &str| line.is_empty() || line.starts_with(['#', '/', '`']);
    let starts_line =
        preamble.trim_end_matches(' ').is_empty() || preamble.trim_end_matches(' ').ends_with('\n');
    let is_certain = starts_line && preamble.lines().map(str::trim).all(is_aside);
    (is_certain || json.contains('\n') && is_valid(&strict)).then_some(strict.into())
}

fn opens_json(text: &str) -> bool {
    text.chars().filter(|c| !c.is_whitespace()).nth(1).is_some_and(|c| "\"{[]}".contains(c))
}

/// Drops comments, and commas that nothing follows.
fn without_extras(json: &str) -> String {
    let mut strict = String::with_capacity(json.len());
    let mut last_comma = None;
    let mut rest = json;
    while let Some(c) = rest.chars().next() {
        let (token, after) = rest.split_at(token_length(rest, c));
        rest = after;
        if c.is_whitespace() || c == '#' || token.len() > 1 && c == '/' {
            strict.extend(token.matches(['\n', ' ']));
            continue;
        }
        if let Some(at) = last_comma.filter(|_| "]}".contains(c)) {
            strict.replace_range(at..=at, " ");
        }
        last_comma = (c == ',').then_some(strict.len());
        strict.push_str(token);
    }
    strict
}

/// A string, a comment or one character. A string that is left open ends with its line.
fn token_length(text: &str, first: char) -> usize {
    let end = if first == '"' {
        let mut is_escaped = false;
        let closes = |byte: u8| {
            let closes = byte == b'\n' || byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            closes
        };
        text.bytes().skip(1).position(closes).map(|at| at + 2)
    } else if first == '#' || text.starts_with("//") {
        text.find('\n')
    } else if text.starts_with("/*") {
        text.find("*/").map(|at| at + 2)
    } else {
        Some(first.len_utf8())
    };
    end.unwrap_or(text.len())
}
