//! Undoes what word processors, web pages, spreadsheets and IRC clients do to text.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;
use unicode_normalization::UnicodeNormalization;

use crate::puzzles::export::FORMULA_STARTS;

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

/// Repeats until nothing changes, so that `&amp;amp;` is `&` and clean text stays as it is.
pub fn clean(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text.trim());
    while !text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b';')
        || text.starts_with('\'')
    {
        let plain = plain(&without_irc_codes(&unescaped(&recoded(&text))));
        let cleaner = unguarded(plain.trim());
        if cleaner == text {
            break;
        }
        text = cleaner.to_owned().into();
    }
    text
}

/// Whether a semicolon after this text would close an entity such as `&amp;`.
pub fn ends_in_entity(text: &str) -> bool {
    let name = text.bytes().rev().take(10).position(|byte| byte == b'&');
    name.is_some_and(|length| entity(&text[text.len() - length..]).is_some())
}

/// Mends UTF-8 that a spreadsheet took for Windows-1252, as in `cafÃ©`.
fn recoded(text: &str) -> Cow<'_, str> {
    if !text.contains(['Ã', 'Â', 'â']) {
        return text.into();
    }
    let (bytes, _, lossy) = WINDOWS_1252.encode(text);
    String::from_utf8(bytes.into_owned()).ok().filter(|_| !lossy).map_or(text.into(), Cow::Owned)
}

fn unescaped(text: &str) -> String {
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

/// Drops bold, colours and the like. Any other control character costs its line.
fn without_irc_codes(text: &str) -> String {
    fn after_number(text: &str) -> &str {
        &text[text.bytes().take(2).take_while(u8::is_ascii_digit).count()..]
    }
    let mut pieces = text.split('\x03');
    let mut whole = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = after_number(piece);
        let background = rest.strip_prefix(',').filter(|it| it.starts_with(char::is_numeric));
        whole.push_str(background.filter(|_| rest != piece).map_or(rest, after_number));
    }
    whole.replace(['\x02', '\x0f', '\x11', '\x16', '\x1d', '\x1e', '\x1f'], "")
}

fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.nfc() {
        match c {
            '‘' | '’' | '‚' | '‛' | '′' | '´' | 'ʼ' => plain.push('\''),
            '“' | '”' | '„' | '″' => plain.push('"'),
            '‐'..='―' | '−' => plain.push('-'),
            '…' | 'ﬀ'..='ﬆ' | '！'..='～' => plain.extend(c.nfkc()),
            // Invisible, and some would turn the rest of a chat line back to front.
            '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => {}
            '\u{2060}'..='\u{206f}' | '\u{feff}' => {}
            _ if c.is_whitespace() => plain.push(' '),
            _ => plain.push(c),
        }
    }
    plain
}

/// Drops the apostrophe that stops a spreadsheet from taking a cell for a formula.
fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(text)
}
