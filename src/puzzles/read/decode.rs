//! From a file's bytes to text whose lines end in `\n`.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{KOI8_U, WINDOWS_1252};

use super::clean::is_garbled;
use crate::puzzles::error::ReadError;
use crate::puzzles::report::LoadReport;
use crate::puzzles::source::CodePage;
use crate::puzzles::text_file::{self, SNIFFED_BYTES};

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
/// The last is the end-of-file mark of DOS.
const LINE_ENDS: [&str; 7] = ["\r\r\n", "\r\n", "\r", "\u{85}", "\u{2028}", "\u{2029}", "\x1a"];
/// The detector is trusted once it has seen this many lines that are not UTF-8.
const MIN_DETECTED_LINES: usize = 12;

/// The text, and the name of the encoding that it was in.
pub fn decode<'a>(
    bytes: &'a [u8],
    given: Option<CodePage>,
    report: &mut LoadReport,
) -> Result<(Cow<'a, str>, String), ReadError> {
    let unmarked = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    let start = unmarked.trim_ascii_start();
    let begins = |with: &[u8]| start[..with.len().min(start.len())].eq_ignore_ascii_case(with);
    if let Some((_, kind)) = SIGNATURES.iter().find(|(signature, _)| begins(signature)) {
        return Err(ReadError::NotAList(kind));
    }
    if begins(b"\xff\xfe\0\0") || begins(b"\0\0\xfe\xff") {
        return Err(ReadError::Utf32);
    }
    let encoding = given.map(|it| it.0).or_else(|| text_file::utf_16(bytes));
    let (text, name) = match (encoding.map(|it| it.decode(bytes)), str::from_utf8(unmarked)) {
        (Some((text, encoding, _)), _) => (text, encoding.name().into()),
        (None, Ok(text)) => (text.into(), "UTF-8".into()),
        (None, Err(_)) => code_page(unmarked, report),
    };
    // These are the control characters that neither IRC nor a terminal uses for colours.
    let is_binary = |c: &char| matches!(c, '\0' | '\x05'..='\x08' | '\x10' | '\x12'..='\x15');
    let allowed = 16 + bytes.len().min(SNIFFED_BYTES) / 100;
    if text.chars().take(SNIFFED_BYTES).filter(is_binary).count() > allowed {
        return Err(ReadError::NotAList("binary data"));
    }
    Ok((text_file::with_lf(text, &LINE_ENDS), name))
}

/// Goes line by line, since a list that several people have added to may be partly in UTF-8.
/// The detector's choice replaces Windows-1252 if it has enough to go on, or if that is garbled.
fn code_page(bytes: &[u8], report: &mut LoadReport) -> (Cow<'static, str>, String) {
    let lines = || bytes.split_inclusive(|byte| b"\r\n".contains(byte));
    let legacy: Vec<&[u8]> = lines().filter(|line| str::from_utf8(line).is_err()).collect();
    let sample = &legacy[..legacy.len().min(SNIFFED_BYTES)].concat();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    let detected = detector.guess(None, Utf8Detection::Deny);
    let [western, other] = [WINDOWS_1252, detected].map(|it| it.decode(sample).0);
    let has_enough = legacy.len() >= MIN_DETECTED_LINES;
    // The detector takes other scripts' capitals for the small letters of the wrong code page.
    let is_latin = other.chars().all(|c| !c.is_alphabetic() || c < '\u{370}');
    let is_trusted =
        is_latin || has_enough && other.contains(char::is_uppercase) && detected != KOI8_U;
    let is_better = is_trusted && (has_enough || is_garbled(&western) && !is_garbled(&other));
    let chosen = if is_better && western != other { detected } else { WINDOWS_1252 };
    let rival = if is_better { WINDOWS_1252 } else { detected };
    report.other_encoding =
        (western != other && !(has_enough && is_better)).then_some(rival.name());
    let decoded = |line| str::from_utf8(line).map_or_else(|_| chosen.decode(line).0, Cow::from);
    (lines().map(decoded).collect::<String>().into(), chosen.name().replace("windows", "Windows"))
}
