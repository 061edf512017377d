//! A bounded queue between the threads that log and the one that writes, so that a reader who
//! stops reading blocks nothing.

use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, thread};

const MAX_QUEUED_BYTES: usize = 1 << 20;

#[derive(Debug, Default)]
pub struct LogQueue {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct State {
    queued: Vec<u8>,
    /// How many lines came after `queued` was full.
    dropped: u64,
    is_writing: bool,
}

impl State {
    fn is_empty(&self) -> bool {
        self.queued.is_empty() && self.dropped == 0
    }
}

impl LogQueue {
    /// Starts a thread that writes to `out` until the process ends.
    pub fn start(out: impl Write + Send + 'static) -> io::Result<Arc<Self>> {
        let queue = Arc::new(Self::default());
        let shared = queue.clone();
        thread::Builder::new().name("log".into()).spawn(move || shared.drain(out))?;
        Ok(queue)
    }

    /// Waits until all has been written, or the timeout has passed.
    pub fn wait_until_written(&self, timeout: Duration) {
        let is_busy = |state: &mut State| state.is_writing || !state.is_empty();
        drop(self.changed.wait_timeout_while(self.state(), timeout, is_busy));
    }

    fn drain(&self, mut out: impl Write) {
        loop {
            let waited = self.changed.wait_while(self.state(), |state| state.is_empty());
            let mut state = waited.unwrap_or_else(PoisonError::into_inner);
            let State { queued, dropped, .. } =
                mem::replace(&mut *state, State { is_writing: true, ..State::default() });
            drop(state);
            // There is nowhere to report a failure to write the log.
            let _ = out.write_all(&queued);
            if dropped > 0 {
                let _ =
                    writeln!(out, "{dropped} log lines were dropped, because the log was not read");
            }
            self.state().is_writing = false;
            self.changed.notify_all();
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Each write must be one whole line, as `tracing_subscriber` makes it.
impl Write for &LogQueue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut state = self.state();
        if state.queued.len() < MAX_QUEUED_BYTES {
            state.queued.extend_from_slice(line);
        } else {
            state.dropped += 1;
        }
        self.changed.notify_all();
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};

    use super::*;

    #[test]
    fn a_stalled_reader_blocks_nobody_and_every_line_is_written_or_counted() {
        const LINES: usize = 50_000;
        let (reader, writer) = io::pipe().unwrap();
        let queue = LogQueue::start(writer).unwrap();
        for nth in 0..LINES {
            (&*queue).write_all(format!("{nth:0100}\n").as_bytes()).unwrap();
        }
        queue.wait_until_written(Duration::ZERO);

        let (mut next, mut dropped) = (0, 0);
        let mut lines = BufReader::new(reader).lines();
        while next < LINES {
            let line = lines.next().unwrap().unwrap();
            if let Some((count, _)) = line.split_once(" log lines were dropped") {
                dropped += count.parse::<usize>().unwrap();
                next += count.parse::<usize>().unwrap();
            } else {
                assert_eq!(line.parse(), Ok(next));
                next += 1;
            }
        }
        assert!(dropped > LINES / 2);
        (&*queue).write_all(b"later\n").unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), "later");
    }
}
