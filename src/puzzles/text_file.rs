//! What every text file that an operator writes needs: a size limit, and decoding.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::Encoding;
use lazy_regex::regex_captures;

/// `None` if the file has more than `max_bytes`. That holds for a pipe too, which has no size.
pub fn read(path: &Path, max_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(max_bytes + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes).filter(|bytes| bytes.len() as u64 <= max_bytes))
}

/// The text with `\n` for line ends, and its encoding: this one, unless a byte-order mark names
/// another. What does not decode becomes U+FFFD.
pub fn decode(bytes: Vec<u8>, encoding: &'static Encoding) -> (String, &'static Encoding) {
    let (text, encoding, _) = encoding.decode(&bytes);
    (text.replace("\r\n", "\n").replace('\r', "\n"), encoding)
}

/// What is inside the Markdown code fence of a list that was pasted, on the same lines.
pub fn unfenced(text: String) -> String {
    let parts = regex_captures!(r"(?s)^(\s*)```\w*(.*)```\s*$", &text);
    parts.map(|(_, above, inside)| [above, inside].concat()).unwrap_or(text)
}
