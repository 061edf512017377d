//! Standard output for results.

use std::io::{self, ErrorKind, Write};

/// Writes a line at a time, and discards the rest once the reader has gone, as `head` does early.
/// The command then still ends with its own exit code.
#[derive(Debug)]
pub struct Stdout(io::Stdout);

impl Stdout {
    pub fn new() -> Self {
        Self(io::stdout())
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).or_else(|error| unless_closed(error, bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().or_else(|error| unless_closed(error, ()))
    }
}

fn unless_closed<T>(error: io::Error, success: T) -> io::Result<T> {
    match error.kind() {
        ErrorKind::BrokenPipe => Ok(success),
        kind => Err(io::Error::new(kind, format!("cannot write to standard output: {error}"))),
    }
}
