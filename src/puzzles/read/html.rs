//! Removes the entities and tags of a list that was copied from a web page.

use encoding_rs::WINDOWS_1252;

const TAGS: [&str; 9] = ["b", "i", "u", "em", "strong", "span", "p", "li", "td"];
const MAX_ENTITY_BYTES: usize = 10;

/// Whether a semicolon after this text would close an entity such as `&amp;`.
pub fn ends_in_entity(text: &str) -> bool {
    let name = text.bytes().rev().take(MAX_ENTITY_BYTES).position(|byte| byte == b'&');
    name.is_some_and(|length| entity(&text[text.len() - length..]).is_some())
}

pub fn unescaped(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut whole = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once(';').and_then(|(name, rest)| Some((entity(name)?, rest))) {
            Some((meaning, rest)) => whole.extend([&meaning, rest]),
            None => whole.extend(["&", piece]),
        }
    }
    whole
}

/// A name may be in capitals, as a whole list often is.
fn entity(name: &str) -> Option<String> {
    // Browsers take the low numbers as Windows-1252, so `&#146;` is an apostrophe.
    if let Some(byte) = name.strip_prefix('#').and_then(|number| number.parse::<u8>().ok()) {
        return Some(WINDOWS_1252.decode(&[byte]).0.into_owned());
    }
    let mut written = [name, &name.to_lowercase()].map(|name| format!("&{name};")).into_iter();
    written
        .find_map(|it| Some(html_escape::decode_html_entities(&it).into()).filter(|new| *new != it))
}

/// A line break is a space, unless a remark in brackets follows it: that is no part of the puzzle.
pub fn untagged(text: &str) -> String {
    let mut pieces = text.split('<');
    let mut whole = pieces.next().unwrap_or_default().to_owned();
    let mut first_break = None;
    for piece in pieces {
        let (tag, rest) = piece.split_once('>').unwrap_or_default();
        match tag.trim_matches(['/', ' ']).to_ascii_lowercase().as_str() {
            "br" => {
                first_break.get_or_insert(whole.len());
                whole.extend([" ", rest]);
            }
            name if TAGS.contains(&name) => whole.push_str(rest),
            _ => whole.extend(["<", piece]),
        }
    }
    if let Some(at) = first_break.filter(|&at| whole[at..].trim_start().starts_with('(')) {
        whole.truncate(at);
    }
    whole
}

/// Whether a tag, or a piece of one, is left in the text.
pub fn has_markup(text: &str) -> bool {
    let opens_tag = |piece: &str| piece.starts_with(|c: char| c == '/' || c.is_ascii_alphabetic());
    text.split('<').skip(1).any(opens_tag)
}
