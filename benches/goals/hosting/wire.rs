//! A client that is read by a thread of its own, so that no timing includes what the benchmark was
//! busy with when the answer came.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::os::linux::net::TcpStreamExt;
use std::sync::mpsc;
use std::thread;
use std::time::Instant;

use crate::support::Server;
use crate::support::wait::TIMEOUT;

pub struct Wire {
    pub nick: String,
    stream: TcpStream,
}

impl Wire {
    /// Joins the channels, and from then on gives `hear` each line and the means to answer it.
    pub fn enter(
        server: &Server,
        nick: &str,
        channels: &[String],
        mut hear: impl FnMut(&str, &Wire) + Send + 'static,
    ) -> Self {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, server.port())).unwrap();
        stream.set_nodelay(true).unwrap();
        let twin = Self { nick: nick.to_owned(), stream: stream.try_clone().unwrap() };
        let wire = Self { nick: nick.to_owned(), stream };
        let (step_done, steps) = mpsc::channel();
        thread::spawn(move || {
            let (mut reader, mut line) = (BufReader::new(&twin.stream), String::new());
            while reader.read_line(&mut line).is_ok() && line.ends_with('\n') {
                match line.split(' ').nth(1) {
                    Some("366" | "376" | "422") => _ = step_done.send(()),
                    _ => hear(line.trim_end(), &twin),
                }
                line.clear();
                // InspIRCd holds back a line until the last is acknowledged, which Linux would put
                // off for 40 ms. That wait would be the benchmark's, and not the bot's.
                if reader.buffer().is_empty() {
                    let _ = twin.stream.set_quickack(true);
                }
            }
        });
        wire.send(&format!("NICK {nick}\r\nUSER {nick} 0 * :{nick}"));
        steps.recv_timeout(TIMEOUT).expect("a welcome");
        for channel in channels {
            wire.send(&format!("JOIN {channel}"));
            steps.recv_timeout(TIMEOUT).expect("to join");
        }
        wire
    }

    /// Returns when it was sent.
    pub fn say(&self, channel: &str, text: &str) -> Instant {
        self.send(&format!("PRIVMSG {channel} :{text}"))
    }

    pub fn send(&self, line: &str) -> Instant {
        let line = format!("{line}\r\n");
        let now = Instant::now();
        (&self.stream).write_all(line.as_bytes()).unwrap();
        now
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}
