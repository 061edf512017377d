//! A person on a socket.

use std::collections::{BTreeSet, VecDeque};
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::time::{Duration, Instant};
use std::{mem, thread};

use super::wait::{TIMEOUT, wait_until};
use super::{Message, Server, Throttle};

pub struct Client {
    pub nick: String,
    /// Everything that the server has sent so far.
    pub heard: Vec<Message>,
    /// What arrived while a query was waiting for its answer.
    unread: VecDeque<Message>,
    stream: BufReader<TcpStream>,
    partial_line: Vec<u8>,
    allowance: Option<Allowance>,
}

/// Keeps a client under a strict server's flood limit, with room to spare.
struct Allowance {
    repaid_at: Instant,
}

impl Allowance {
    const COST: Duration = Duration::from_millis(1100);
    const CREDIT: Duration = Duration::from_secs(5);

    fn full() -> Self {
        Self { repaid_at: Instant::now() }
    }

    /// InspIRCd charges double for some commands.
    fn spend(&mut self, line: &[u8]) {
        let now = Instant::now();
        let is_dear = line.starts_with(b"WHOIS ") || line.starts_with(b"JOIN ");
        self.repaid_at = self.repaid_at.max(now) + Self::COST * (1 + u32::from(is_dear));
        thread::sleep((self.repaid_at - now).saturating_sub(Self::CREDIT));
    }
}

/// A channel as the server reports it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Channel {
    pub modes: BTreeSet<char>,
    /// Each with the mark of its highest rank: `@Wheel`, `+ann`, `bob`.
    pub names: BTreeSet<String>,
}

impl Channel {
    pub fn voiced(&self) -> Vec<&str> {
        self.names.iter().filter_map(|name| name.strip_prefix('+')).collect()
    }
}

impl Client {
    /// The user name is the nick, so the same nick is the same `user@host` when it comes back.
    pub fn connect(server: &Server, nick: &str) -> Self {
        Self::connect_as(server, nick, nick)
    }

    pub fn connect_as(server: &Server, nick: &str, user: &str) -> Self {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, server.port())).unwrap();
        stream.set_nodelay(true).unwrap();
        let mut client = Self {
            nick: nick.to_owned(),
            heard: Vec::new(),
            unread: VecDeque::new(),
            stream: BufReader::new(stream),
            partial_line: Vec::new(),
            allowance: (server.throttle == Throttle::Strict).then(Allowance::full),
        };
        client.send(format!("NICK {nick}\r\nUSER {user} 0 * :{nick}"));
        client.wait_for("a welcome", |message| matches!(message.command.as_str(), "376" | "422"));
        client
    }

    /// Connects and joins.
    pub fn enter(server: &Server, nick: &str, channel: &str) -> Self {
        let mut client = Self::connect(server, nick);
        client.join(channel);
        client
    }

    /// Sends any bytes and a line ending, no faster than the server allows.
    pub fn send(&mut self, line: impl AsRef<[u8]>) {
        if let Some(allowance) = &mut self.allowance {
            allowance.spend(line.as_ref());
        }
        self.stream.get_mut().write_all(&[line.as_ref(), b"\r\n"].concat()).unwrap();
    }

    pub fn say(&mut self, target: &str, text: &str) {
        self.send(format!("PRIVMSG {target} :{text}"));
    }

    pub fn join(&mut self, channel: &str) {
        self.query(&format!("JOIN {channel}"), "366");
    }

    /// Returns once the nick is free again.
    pub fn quit(mut self) {
        self.send("QUIT");
        self.wait_for("a farewell", |message| message.command == "ERROR");
    }

    /// The next message, or `None` if none comes in time.
    pub fn next_within(&mut self, limit: Duration) -> Option<Message> {
        self.unread.pop_front().or_else(|| self.receive(Instant::now() + limit))
    }

    /// Skips to the next message that is `wanted`.
    #[track_caller]
    pub fn wait_for(&mut self, what: &str, mut wanted: impl FnMut(&Message) -> bool) -> Message {
        let deadline = Instant::now() + TIMEOUT;
        loop {
            match self.unread.pop_front().or_else(|| self.receive(deadline)) {
                Some(message) if wanted(&message) => return message,
                Some(_) => {}
                None => panic!("{} gave up waiting for {what}", self.nick),
            }
        }
    }

    /// Skips to the next line in which `nick` says `text`, and returns it without formatting.
    #[track_caller]
    pub fn wait_for_text(&mut self, nick: &str, text: &str) -> String {
        let says_it = |message: &Message| message.is_said_by(nick) && message.text().contains(text);
        self.wait_for(&format!("{nick} to say {text:?}"), says_it).text()
    }

    /// Sends a command and returns the numeric replies up to `last`. Anything else stays unread.
    #[track_caller]
    pub fn query(&mut self, command: &str, last: &str) -> Vec<Message> {
        self.send(command);
        let deadline = Instant::now() + TIMEOUT;
        let mut replies: Vec<Message> = Vec::new();
        while replies.last().is_none_or(|reply| reply.command != last) {
            match self.receive(deadline) {
                Some(message) if message.command.parse::<u16>().is_ok() => replies.push(message),
                Some(message) => self.unread.push_back(message),
                None => panic!("{} got no answer to {command}", self.nick),
            }
        }
        replies
    }

    pub fn channel(&mut self, name: &str) -> Channel {
        let modes = self.query(&format!("MODE {name}"), "324").pop().unwrap();
        let names = self.query(&format!("NAMES {name}"), "366");
        Channel {
            modes: modes.param(2).chars().filter(|&mode| mode != '+').collect(),
            names: names
                .iter()
                .filter(|reply| reply.command == "353")
                .flat_map(|reply| reply.param(3).split_whitespace().map(str::to_owned))
                .collect(),
        }
    }

    /// Asks again after each change to the channel's modes or members, until `holds`.
    #[track_caller]
    pub fn wait_for_channel(&mut self, name: &str, what: &str, holds: impl Fn(&Channel) -> bool) {
        let is_change = |message: &Message| {
            ["MODE", "JOIN", "PART", "KICK", "QUIT", "NICK"].contains(&message.command.as_str())
        };
        let mut asked_at = None;
        wait_until(what, || {
            while let Some(message) = self.receive(Instant::now() + Duration::from_millis(1)) {
                self.unread.push_back(message);
            }
            if asked_at.is_some_and(|asked_at| !self.heard[asked_at..].iter().any(is_change)) {
                return false;
            }
            asked_at = Some(self.heard.len());
            holds(&self.channel(name))
        });
    }

    /// Waits until the channel is exactly as it was.
    #[track_caller]
    pub fn wait_for_restored(&mut self, name: &str, before: &Channel) {
        self.wait_for_channel(name, &format!("{before:?}"), |channel| channel == before);
    }

    /// Watches from outside, since whoever joins an empty channel first becomes its operator.
    #[track_caller]
    pub fn wait_for_operator(&mut self, channel: &str, nick: &str) {
        wait_until(&format!("{nick} to open {channel}"), || {
            let replies = self.query(&format!("WHOIS {nick}"), "318");
            let mut channels = replies.iter().filter(|reply| reply.command == "319");
            channels.any(|reply| {
                reply.param(2).split(' ').any(|entry| entry.strip_prefix('@') == Some(channel))
            })
        });
    }

    fn receive(&mut self, deadline: Instant) -> Option<Message> {
        loop {
            let left =
                deadline.checked_duration_since(Instant::now()).filter(|left| !left.is_zero())?;
            self.stream.get_ref().set_read_timeout(Some(left)).unwrap();
            match self.stream.read_until(b'\n', &mut self.partial_line) {
                Ok(0) => panic!("the server disconnected {}", self.nick),
                Ok(_) => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => return None,
                Err(error) => panic!("{} lost the server: {error}", self.nick),
            }
            let line = mem::take(&mut self.partial_line);
            let message =
                Message::parse(String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']));
            if message.command == "PING" {
                self.send(format!("PONG :{}", message.param(0)));
            } else {
                self.heard.push(message.clone());
                return Some(message);
            }
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("--- {} last heard ---", self.nick);
            for message in &self.heard[self.heard.len().saturating_sub(40)..] {
                let Message { from, command, .. } = message;
                let middle = message.params[..message.params.len().saturating_sub(1)].join(" ");
                eprintln!("<{from}> {command} {middle} {}", message.text());
            }
        }
    }
}
