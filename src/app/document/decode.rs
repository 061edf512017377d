//! Reads a file as text, however its editor saved it.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::FileError;

const MAX_BYTES: u64 = 1 << 20;

pub fn read(path: &Path) -> Result<String, FileError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| FileError::new(path, None, unreadable(&error)))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(FileError::new(path, None, "the file is over 1 MiB; is it the right one?"));
    }
    decode(&bytes).map_err(|line| {
        FileError::new(path, Some(line), "this is not Unicode text; save the file as UTF-8")
    })
}

fn unreadable(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "there is no such file; correct the path".into(),
        ErrorKind::IsADirectory => "this is a folder; name a file in it".into(),
        ErrorKind::PermissionDenied => "permission denied; let this user read the file".into(),
        _ => format!("cannot read the file: {error}"),
    }
}

/// The text with LF line ends, or the number of the first line that is not text.
fn decode(bytes: &[u8]) -> Result<String, usize> {
    // A byte-order mark overrules this guess.
    let encoding: &Encoding = match bytes {
        [_, 0, ..] => UTF_16LE,
        [0, _, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let mut text = String::with_capacity(3 * bytes.len() + 16);
    let mut decoder = encoding.new_decoder();
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match result {
        DecoderResult::InputEmpty => Ok(text),
        _ => Err(1 + text.matches('\n').count()),
    }
}
