//! A small IRC server behind a link that can stall and drop.

use std::collections::VecDeque;
use std::time::Instant;

use super::rig::{Make, mask};
use crate::game::BoardView;
use crate::irc::wire::strip_formatting;

pub const PLAYERS: [&str; 3] = ["ann", "bob", "cat"];

pub struct Server {
    make: Make,
    /// On their way to the server, and to the bot.
    pub up: VecDeque<String>,
    pub down: VecDeque<String>,
    /// The channels that the bot is in.
    joined: Vec<String>,
    /// Each line of the bot's that reached a channel: when, where, and as it was sent.
    pub said: Vec<(Instant, String, String)>,
    pub pings: usize,
}

impl Server {
    pub fn new(make: Make) -> Self {
        let (up, down) = Default::default();
        Self { make, up, down, joined: Vec::new(), said: Vec::new(), pings: 0 }
    }

    pub fn drop_link(&mut self) {
        (self.up, self.down, self.joined) = Default::default();
    }

    pub fn player_says(&mut self, nick: &str, channel: &str, text: &str) {
        if self.joined.iter().any(|joined| joined == channel) {
            self.down.push_back(format!(":{} PRIVMSG {channel} :{text}", mask(nick)));
        }
    }

    pub fn has_seen(&self, text: &str) -> bool {
        self.said.iter().any(|(.., said)| strip_formatting(said).contains(text))
    }

    pub fn has_seen_board(&self, board: &BoardView) -> bool {
        let cells = |text: &str| text.replace(|c: char| !c.is_alphanumeric() && c != '_', "");
        let board: String =
            board.words().flatten().map(|it| it.character().unwrap_or('_')).collect();
        self.said
            .iter()
            .rev()
            .any(|(.., said)| cells(&strip_formatting(said)).contains(&cells(&board)))
    }

    /// Handles all that the bot has sent.
    pub fn serve(&mut self, now: Instant) {
        while let Some(line) = self.up.pop_front() {
            let answers = self.answer(&line, now);
            self.down.extend(answers);
        }
    }

    fn answer(&mut self, line: &str, now: Instant) -> Vec<String> {
        let Make { version, caps, isupport } = self.make;
        let echo = format!(":{} {line}", mask("Wheel"));
        let numeric = |text: String| format!(":irc.test {}", text.replacen(' ', " Wheel ", 1));
        match line.splitn(3, ' ').collect::<Vec<_>>()[..] {
            ["CAP", "LS", _] => vec![format!("CAP * LS :{caps}")],
            ["CAP", "REQ", list] => vec![format!("CAP * ACK {list}")],
            ["CAP", "END"] => {
                let info = format!("004 irc.test {version} i m");
                ["001 :Hi".into(), info, format!("005 {isupport} :ok"), "376 :End".into()]
                    .map(numeric)
                    .into()
            }
            ["JOIN", channel] => {
                self.joined.push(channel.to_owned());
                let names = PLAYERS.map(mask).join(" ");
                vec![echo, numeric(format!("353 = {channel} :@Wheel {names}"))]
            }
            ["MODE", channel] => vec![numeric(format!("324 {channel} +nt"))],
            ["MODE", ..] => vec![echo],
            ["WHO", channel, ..] => vec![numeric(format!("315 {channel} :End"))],
            ["PING", token] => {
                self.pings += 1;
                vec![format!(":irc.test PONG irc.test {token}")]
            }
            ["PRIVMSG", channel, text] => {
                self.said.push((now, channel.to_owned(), text.trim_start_matches(':').to_owned()));
                Vec::from_iter(caps.contains("echo-message").then_some(echo))
            }
            _ => Vec::new(),
        }
    }
}
