//! What a list copied from a web page brings with it: entities and tags.

use encoding_rs::WINDOWS_1252;

const ENTITIES: [(&str, &str); 17] = [
    ("amp", "&"),
    ("apos", "'"),
    ("quot", "\""),
    ("lsquo", "'"),
    ("rsquo", "'"),
    ("ldquo", "\""),
    ("rdquo", "\""),
    ("ndash", "-"),
    ("mdash", "-"),
    ("hellip", "..."),
    ("nbsp", " "),
    ("lt", "<"),
    ("gt", ">"),
    ("iexcl", "¡"),
    ("iquest", "¿"),
    ("szlig", "ß"),
    ("oslash", "ø"),
];

/// The endings of entities such as `&eacute;`.
const ACCENTS: [(&str, char); 7] = [
    ("grave", '\u{300}'),
    ("acute", '\u{301}'),
    ("circ", '\u{302}'),
    ("tilde", '\u{303}'),
    ("uml", '\u{308}'),
    ("ring", '\u{30a}'),
    ("cedil", '\u{327}'),
];

const TAGS: [&str; 9] = ["b", "i", "u", "em", "strong", "span", "p", "li", "td"];

/// Whether a semicolon after this text would close an entity such as `&amp;`.
pub fn ends_in_entity(text: &str) -> bool {
    let name = text.bytes().rev().take(10).position(|byte| byte == b'&');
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

fn entity(name: &str) -> Option<String> {
    if let Some(number) = name.strip_prefix('#') {
        let (digits, radix) = number.strip_prefix(['x', 'X']).map_or((number, 10), |hex| (hex, 16));
        let code = u32::from_str_radix(digits, radix).ok()?;
        // Browsers take the low numbers as Windows-1252, so `&#146;` is an apostrophe.
        return match u8::try_from(code) {
            Ok(byte) => Some(WINDOWS_1252.decode_without_bom_handling(&[byte]).0.into_owned()),
            Err(_) => char::from_u32(code).map(String::from),
        };
    }
    if let Some((_, meaning)) = ENTITIES.iter().find(|(it, _)| it.eq_ignore_ascii_case(name)) {
        return Some((*meaning).to_owned());
    }
    let (letter, accent) = name.split_at_checked(1)?;
    let (_, mark) = ACCENTS.iter().find(|(it, _)| it.eq_ignore_ascii_case(accent))?;
    Some(format!("{letter}{mark}"))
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
