//! Rewords the errors of toml and serde for someone who does not write Rust.

use crate::text::suggest;

/// For text that is not TOML. `line` is searched for common mistakes, and never quoted.
pub fn syntax(message: &str, line: &str) -> String {
    let remedy = if line.contains("[network.channel") {
        "put the channel's name in quotes, as [network.channel.\"#wheel\"], once, below its network"
    } else if message.contains("duplicate key") {
        "keep only one of them"
    } else if line.trim_start().starts_with("```") {
        "remove this line, which was copied with the text"
    } else if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes (\"), not curly ones"
    } else if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        "replace the no-break spaces on this line with ordinary ones"
    } else if message.contains("escape") || message.contains("unicode") {
        "put text that has a backslash in single quotes, as in 'C:\\puzzles'"
    } else if line.contains("[#") || line.contains(".#") {
        "put a channel's name in quotes, as in \"#wheel\""
    } else if line.contains(",000") {
        "write a number without commas, as 1000"
    } else if message.contains("array") {
        "write a list as [\"one\", \"two\"]"
    } else if message.contains("table") {
        "write a section as [name], and a table on one line as { key = value, key = value }"
    } else {
        "write key = \"text\", key = 12 or key = true, and start a comment with #"
    };
    // The parser takes a bare `no` for a misspelt `nan`.
    let cause = if message.starts_with("invalid float") { "invalid value" } else { message };
    format!("{cause}; {remedy}")
}

/// For TOML that does not fit the type that it is read into.
pub fn type_error(message: &str) -> String {
    if let Some(rest) = message.strip_prefix("unknown field `") {
        format!("unknown key; {}", choose(rest))
    } else if let Some(rest) = message.strip_prefix("unknown variant `") {
        format!("unknown value; {}", choose(rest))
    } else if let Some(key) = message.strip_prefix("missing field ") {
        format!("{key} is missing; add it")
    } else if message.starts_with("invalid type: ") || message.starts_with("invalid value: ") {
        let expected = message.rsplit_once(", expected ").map_or("", |(_, expected)| expected);
        format!("write {}", in_plain_words(expected))
    } else if message.starts_with("wanted ") {
        "write one of the choices, in quotes".into()
    } else {
        message.into()
    }
}

/// Takes the rest of "unknown field `a`, expected one of `b`, `c`".
fn choose(rest: &str) -> String {
    let (word, expected) = rest.rsplit_once("`, expected ").unwrap_or_default();
    suggest(word, &expected.split('`').skip(1).step_by(2).collect::<Vec<_>>())
}

fn in_plain_words(expected: &str) -> &str {
    match expected {
        "a boolean" => "true or false, without quotes",
        "a string" | "path string" => "text in quotes",
        "a sequence" => "a list in square brackets",
        "f32" | "f64" => "a number, without quotes or a unit",
        "u8" => "a whole number from 0 to 255, without quotes",
        "u16" => "a whole number from 0 to 65535, without quotes",
        "a nonzero u16" => "a whole number from 1 to 65535, without quotes",
        "u32" | "u64" | "usize" => "a whole number of 0 or more, without quotes or commas",
        _ if expected.starts_with("a nonzero ") => "a whole number of 1 or more, without quotes",
        _ if ["a map", "struct ", "internally tagged "].iter().any(|t| expected.starts_with(t)) => {
            "a section, or a table such as { key = value }"
        }
        _ => expected,
    }
}
