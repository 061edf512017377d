//! Cuts a stream of bytes into lines, in bounded memory.

use std::io;

use tokio_util::bytes::BytesMut;
use tokio_util::codec::{Decoder, Encoder};

/// Twice what IRCv3 allows. A server that sends more is broken, and is left.
const MAX_LINE: usize = 16 * 1024;

/// Unlike `LinesCodec`, it survives bytes that are not UTF-8, and never passes on a line that a
/// lost connection cut short.
pub struct LineCodec;

impl Decoder for LineCodec {
    type Item = String;
    type Error = io::Error;

    fn decode(&mut self, bytes: &mut BytesMut) -> io::Result<Option<String>> {
        match bytes.iter().position(|&byte| byte == b'\n') {
            Some(end) => {
                let line = bytes.split_to(end + 1);
                Ok(Some(String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).into()))
            }
            None if bytes.len() > MAX_LINE => Err(io::Error::other("a line is far too long")),
            None => Ok(None),
        }
    }
}

impl Encoder<&str> for LineCodec {
    type Error = io::Error;

    fn encode(&mut self, line: &str, bytes: &mut BytesMut) -> io::Result<()> {
        bytes.extend_from_slice([line, "\r\n"].concat().as_bytes());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_survive_any_cut_and_any_bytes_but_half_a_line_is_none() {
        let (mut bytes, mut lines) = (BytesMut::new(), Vec::new());
        for &byte in b"caf\xc3\xa9\r\n\xc3\xa9 gro\xdfe \x92\xe9\nunfinished" {
            bytes.extend([byte]);
            lines.extend(LineCodec.decode(&mut bytes).unwrap());
        }
        assert_eq!(lines, ["café", "é gro\u{fffd}e \u{fffd}\u{fffd}"]);
        assert!(LineCodec.decode_eof(&mut bytes).is_err());
    }

    #[test]
    fn an_endless_line_is_refused() {
        assert!(LineCodec.decode(&mut BytesMut::zeroed(MAX_LINE + 1)).is_err());
    }
}
