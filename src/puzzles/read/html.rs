//! Removes the entities and tags of a list that was copied from a web page.

use encoding_rs::WINDOWS_1252;

const TAGS: [&str; 9] = ["b", "i", "u", "em", "strong", "span", "p", "li", "td"];
const MAX_ENTITY_BYTES: usize = 10;

/// Whether a semicolon after this text would close an entity such as `&amp;`.
pub fn ends_in_entity(text: &str) -> bool {
    let name = text.bytes().rev().take(MAX_ENTITY_BYTES).position(|byte| byte == b'&');
    name.is_some_and(|length| entity(&text[text.len() - length..]).is_some())
}

/// Rewrites what follows each `start`, where `rewrite` accepts it, and then drops that `start`.
pub fn rewritten(text: &str, start: &str, rewrite: impl Fn(&str) -> Option<String>) -> String {
    let mut pieces = text.split(start);
    let mut whole = pieces.next().unwrap_or_default().to_owned();
    whole.extend(pieces.map(|piece| rewrite(piece).unwrap_or_else(|| [start, piece].concat())));
    whole
}

pub fn unescaped(text: &str) -> String {
    rewritten(text, "&", |it| it.split_once(';').and_then(|(name, to)| Some(entity(name)? + to)))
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
    let whole = rewritten(text, "<", |piece| {
        let (tag, rest) = piece.split_once('>')?;
        let name = tag.trim_matches(['/', ' ']).to_ascii_lowercase();
        if name == "br" {
            Some(format!("\u{2028}{rest}"))
        } else {
            TAGS.contains(&&*name).then(|| rest.into())
        }
    });
    let remark =
        whole.split_once('\u{2028}').filter(|(_, rest)| rest.trim_start().starts_with('('));
    remark.map_or(&*whole, |(puzzle, _)| puzzle).into()
}

/// Whether a tag, or a piece of one, is left in the text.
pub fn has_markup(text: &str) -> bool {
    let opens_tag = |piece: &str| piece.starts_with(|c: char| c == '/' || c.is_ascii_alphabetic());
    text.split('<').skip(1).any(opens_tag)
}
