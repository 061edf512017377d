//! Undoes what word processors, web pages, Markdown, spreadsheets and IRC clients do to text.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;
use unicode_normalization::UnicodeNormalization;

use super::html::{rewritten, unescaped, untagged};
use crate::puzzles::export::FORMULA_STARTS;

const STEPS: [fn(&str) -> String; 6] =
    [unescaped, untagged, without_terminal_colours, without_irc_codes, plain, without_emphasis];

/// Repeats until nothing changes, so that `&amp;amp;` is `&` and clean text stays as it is.
pub fn clean(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text.trim());
    while !text.bytes().all(|byte| matches!(byte, b' '..=b'~') && !b";<*_`".contains(&byte))
        || text.starts_with('\'')
    {
        let plain = STEPS.iter().fold(recoded(&text).into_owned(), |text, step| step(&text));
        let cleaner = unguarded(plain.trim_matches([' ', '\0']));
        if cleaner == text {
            break;
        }
        text = cleaner.to_owned().into();
    }
    text
}

/// Mends UTF-8 that a spreadsheet took for Windows-1252, as in `cafÃ©`.
fn recoded(text: &str) -> Cow<'_, str> {
    if !text.contains(['Ã', 'Â', 'â']) {
        return text.into();
    }
    let (bytes, _, lossy) = WINDOWS_1252.encode(text);
    String::from_utf8(bytes.into_owned()).ok().filter(|_| !lossy).map_or(text.into(), Cow::Owned)
}

/// Drops bold, colours and the like. A line with any other control character is skipped.
fn without_irc_codes(text: &str) -> String {
    fn after_number(text: &str) -> &str {
        &text[text.bytes().take(2).take_while(u8::is_ascii_digit).count()..]
    }
    let uncoloured = rewritten(text, "\x03", |piece| {
        let rest = after_number(piece);
        let background = rest.strip_prefix(',').filter(|it| it.starts_with(char::is_numeric));
        Some(background.filter(|_| rest != piece).map_or(rest, after_number).into())
    });
    uncoloured.replace(['\x02', '\x0f', '\x11', '\x16', '\x1d', '\x1e', '\x1f'], "")
}

fn without_terminal_colours(text: &str) -> String {
    let is_code = |c: char| c.is_ascii_digit() || c == ';';
    rewritten(text, "\x1b[", |it| Some(it.trim_start_matches(is_code).strip_prefix('m')?.into()))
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

/// Drops one pair of Markdown's marks from around some words. `M*A*S*H` and `___` have none.
fn without_emphasis(text: &str) -> String {
    let is_word = |c: char| c.is_alphanumeric() || "\"'¿¡.!?".contains(c);
    let dropped = ["***", "**", "__", "*", "_", "`"].into_iter().find_map(|mark| {
        let (before, rest) = text.split_once(mark)?;
        let (inside, after) = rest.split_once(mark)?;
        let is_apart =
            !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric);
        (is_apart && inside.starts_with(is_word) && inside.ends_with(is_word))
            .then(|| [before, inside, after].concat())
    });
    dropped.unwrap_or_else(|| text.into())
}

/// Whether text was decoded wrongly: it has a symbol inside a word, as in `MA³Y`, or more accented
/// letters in a row than a Western word has, as Cyrillic does in Windows-1252.
pub fn is_garbled(text: &str) -> bool {
    let chars: Vec<char> = if text.is_ascii() { return false } else { text.chars().collect() };
    let is_symbol = |c: char| ('\u{a1}'..='¿').contains(&c) && !"ª«\u{ad}´·º»°²®".contains(c);
    chars.contains(&char::REPLACEMENT_CHARACTER)
        || chars
            .windows(3)
            .any(|it| it[0].is_alphabetic() && is_symbol(it[1]) && it[2].is_alphabetic())
        || chars.windows(5).any(|run| run.iter().all(|c| ('À'..='ÿ').contains(c)))
}

/// Drops the apostrophe that stops a spreadsheet from taking a cell for a formula.
fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(text)
}
