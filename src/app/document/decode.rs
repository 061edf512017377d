//! Reads a file as text, however its editor saved it.

use std::io::{self, ErrorKind};
use std::path::Path;

use encoding_rs::{DecoderResult, UTF_8};

use super::FileError;
use crate::puzzles::text_file;

pub fn read(path: &Path, max_mib: u64) -> Result<String, FileError> {
    let too_big = format_args!("the file is over {max_mib} MiB; is it the right one?");
    let bytes = text_file::read(path, max_mib << 20)
        .map_err(|error| FileError::new(path, None, unreadable(&error)))?
        .ok_or_else(|| FileError::new(path, None, too_big))?;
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
    let encoding = text_file::utf_16(bytes).unwrap_or(UTF_8);
    let mut text = String::with_capacity(3 * bytes.len() + 16);
    let mut decoder = encoding.new_decoder();
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    let text = text_file::with_lf(text.into(), &["\r\n", "\r"]).into_owned();
    match result {
        DecoderResult::InputEmpty => Ok(text),
        _ => Err(1 + text.matches('\n').count()),
    }
}
