//! From a file's bytes to text whose lines end in `\n`.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::ReadError;

/// How documents that people mistake for lists begin.
const SIGNATURES: [(&[u8], &str); 9] = [
    (b"PK\x03\x04", "a spreadsheet, document or archive"),
    (b"\xd0\xcf\x11\xe0", "a spreadsheet or document"),
    (b"\x1f\x8b", "an archive"),
    (b"%PDF", "a PDF"),
    (b"{\\rtf", "rich text"),
    (b"<?xml", "XML"),
    (b"<!doctype", "a web page"),
    (b"<html", "a web page"),
    (b"SQLite format", "a database"),
];

/// The text, and the name of the encoding that it was in.
pub fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, &'static str), ReadError> {
    let start = &bytes[..bytes.len().min(4096)];
    let begins = |with: &[u8]| {
        start.trim_ascii_start().get(..with.len()).is_some_and(|it| it.eq_ignore_ascii_case(with))
    };
    if let Some((_, kind)) = SIGNATURES.iter().find(|(signature, _)| begins(signature)) {
        return Err(ReadError::NotText(kind));
    }
    if begins(b"\xff\xfe\0\0") || begins(b"\0\0\xfe\xff") {
        return Err(ReadError::Encoding);
    }
    let (text, name) = match utf_16(start) {
        Some(encoding) => (encoding.decode_with_bom_removal(bytes).0, "UTF-16"),
        None => narrow(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes))?,
    };
    // IRC codes and terminal colours leave a list recognisable; a picture has no such excuse.
    let is_binary = |c: &char| matches!(c, '\0' | '\x05'..='\x08' | '\x10' | '\x12'..='\x15');
    if text.chars().take(4096).filter(is_binary).count() > 16 + start.len() / 100 {
        return Err(ReadError::NotText("binary data"));
    }
    Ok((with_plain_line_ends(text), name))
}

/// Without a byte-order mark, UTF-16 shows in the zero halves of its spaces and line ends.
fn utf_16(start: &[u8]) -> Option<&'static Encoding> {
    let plain = |high: usize| {
        let pairs = start.chunks_exact(2);
        pairs.filter(|pair| pair[high] <= 4 && pair[1 - high] > 4).count() * 4 > start.len()
    };
    match start {
        [0xff, 0xfe, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] => Some(UTF_16BE),
        _ if !start.contains(&0) => None,
        _ if plain(1) => Some(UTF_16LE),
        _ => plain(0).then_some(UTF_16BE),
    }
}

/// Goes line by line, since a list that several people have added to may be in both encodings.
fn narrow(bytes: &[u8]) -> Result<(Cow<'_, str>, &'static str), ReadError> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Ok((text.into(), "UTF-8"));
    }
    let mut text = String::with_capacity(bytes.len());
    let mut name = "Windows-1252";
    let (mut lines, mut foreign) = (0_usize, 0_usize);
    for line in bytes.split_inclusive(|byte| b"\r\n".contains(byte)) {
        lines += usize::from(line.len() > 1);
        if let Ok(line) = str::from_utf8(line) {
            if !line.is_ascii() {
                name = "UTF-8 mixed with Windows-1252";
            }
            text.push_str(line);
        } else if line.windows(4).any(|run| run.iter().all(|&byte| byte >= 0xc0)) {
            // No Western word has four accents in a row: this is Cyrillic, Greek or the like.
            foreign += 1;
            text.extend(line.utf8_chunks().flat_map(|chunk| match chunk.invalid() {
                [] => [chunk.valid(), ""],
                _ => [chunk.valid(), "\u{fffd}"],
            }));
        } else {
            text.push_str(&WINDOWS_1252.decode_without_bom_handling(line).0);
        }
    }
    if foreign * 2 > lines { Err(ReadError::Encoding) } else { Ok((text.into(), name)) }
}

fn with_plain_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    // The last is the end-of-file mark of DOS.
    let ends = ["\r\r\n", "\r\n", "\r", "\u{85}", "\u{2028}", "\u{2029}", "\x1a"];
    ends.into_iter().fold(text, |text, end| {
        if text.contains(end) { text.replace(end, "\n").into() } else { text }
    })
}
