//! Cuts a stream of bytes into lines, in bounded memory.

use std::collections::VecDeque;

const MAX_LINE: usize = 16 * 1024;

#[derive(Debug, Default)]
pub struct Framer {
    partial: Vec<u8>,
    /// The line being read is too long, and is being thrown away.
    skipping: bool,
    lines: VecDeque<String>,
}

impl Framer {
    pub fn push(&mut self, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.skipping |= self.partial.len() + piece.len() > MAX_LINE;
            if !self.skipping {
                self.partial.extend_from_slice(piece);
            }
            if piece.ends_with(b"\n") {
                if !self.skipping {
                    let line = String::from_utf8_lossy(&self.partial);
                    self.lines.push_back(line.trim_end_matches(['\r', '\n']).to_owned());
                }
                self.partial.clear();
                self.skipping = false;
            }
        }
    }

    pub fn next_line(&mut self) -> Option<String> {
        self.lines.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_survive_any_cut_and_any_bytes() {
        let mut framer = Framer::default();
        b"caf\xc3\xa9\r\n\xc3\xa9 gro\xdfe \x92\xe9\nunfinished"
            .chunks(1)
            .for_each(|byte| framer.push(byte));
        assert_eq!(framer.lines, ["café", "é gro\u{fffd}e \u{fffd}\u{fffd}"]);
    }

    #[test]
    fn an_endless_line_is_skipped_without_being_kept() {
        let mut framer = Framer::default();
        (0..1000).for_each(|_| framer.push(&[b'x'; 4096]));
        assert!(framer.partial.capacity() <= 2 * MAX_LINE);
        framer.push(b"\r\nPING :next\r\n");
        assert_eq!(framer.lines, ["PING :next"]);
    }
}
