//! What every text file that an operator writes needs: a size limit, UTF-16 and line ends.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// How much of a file is searched for signs of its encoding.
pub const SNIFFED_BYTES: usize = 4096;

/// `None` if the file has more than `max_bytes`. That holds for a pipe too, which has no size.
pub fn read(path: &Path, max_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > max_bytes {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    file.take(max_bytes + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes).filter(|bytes| bytes.len() as u64 <= max_bytes))
}

/// Without a byte-order mark, UTF-16 is recognised by the low values of its high bytes.
pub fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = &bytes[..bytes.len().min(SNIFFED_BYTES)];
    let has_high_byte_at = |high: usize| {
        let pairs = start.chunks_exact(2);
        pairs.filter(|pair| pair[high] <= 4 && pair[1 - high] > 4).count() * 4 > start.len()
    };
    match start {
        [0xff, 0xfe, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] => Some(UTF_16BE),
        _ if !start.contains(&0) => None,
        _ if has_high_byte_at(1) => Some(UTF_16LE),
        _ => has_high_byte_at(0).then_some(UTF_16BE),
    }
}

/// The text with each of these line ends replaced by `\n`, in order.
pub fn with_lf<'a>(text: Cow<'a, str>, ends: &[&str]) -> Cow<'a, str> {
    ends.iter().fold(
        text,
        |text, end| {
            if text.contains(end) { text.replace(end, "\n").into() } else { text }
        },
    )
}
