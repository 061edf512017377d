//! People who play whole games by reading the channel, as anybody would.

use std::collections::BTreeMap;

use super::bot::PACK;
use super::cue::{Board, Cue, totals_in};
use super::strategy::Strategy;
use super::{BOT, Client, Message, Server};

pub struct Players {
    /// The first one reads the channel for them all.
    pub clients: Vec<Client>,
    pub strategy: Strategy,
    /// The bot's lines in this game, without formatting.
    pub transcript: Vec<String>,
    channel: String,
    toss_up_announced: bool,
    moves: usize,
}

/// How the bot announced the end of a game.
#[derive(Clone, Debug)]
pub struct Ending {
    /// By the name of each seat.
    pub totals: BTreeMap<String, i64>,
    /// From `Game over` on.
    pub verdict: String,
}

impl Ending {
    pub fn won(&self, seat: &str) -> bool {
        let winners =
            [" wins $", " share the win"].iter().find_map(|verb| self.verdict.split_once(verb));
        winners.is_some_and(|(winners, _)| winners.contains(seat))
    }
}

impl Players {
    pub fn enter(server: &Server, channel: &str, nicks: &[&str]) -> Self {
        Self {
            clients: nicks.iter().map(|nick| Client::enter(server, nick, channel)).collect(),
            strategy: Strategy::knowing(PACK),
            transcript: Vec::new(),
            channel: channel.to_owned(),
            toss_up_announced: false,
            moves: 0,
        }
    }

    pub fn client(&mut self, nick: &str) -> &mut Client {
        self.clients.iter_mut().find(|client| client.nick == nick).expect("one of the players")
    }

    pub fn reader(&mut self) -> &mut Client {
        &mut self.clients[0]
    }

    pub fn say(&mut self, nick: &str, text: &str) {
        let channel = self.channel.clone();
        self.client(nick).say(&channel, text);
    }

    /// The first player types `command`, such as `!newgame quick`, and the others join in order.
    pub fn begin(&mut self, command: &str) {
        let nicks: Vec<_> = self.clients.iter().map(|client| client.nick.clone()).collect();
        self.say(&nicks[0], command);
        self.reader().wait_for_text(BOT, "wants to play");
        self.transcript.clear();
        for (seat, nick) in nicks.iter().enumerate().skip(1) {
            self.say(nick, "!join");
            // What answers the last one is the game's first line.
            if seat + 1 < nicks.len() {
                self.reader().wait_for_text(BOT, nick);
            }
        }
    }

    /// Plays to the end.
    pub fn finish(&mut self) -> Ending {
        while let Some(cue) = self.next_cue() {
            self.answer(&cue);
        }
        self.ending().unwrap()
    }

    /// Plays until the bot has said `text`, and returns the next cue unanswered.
    #[track_caller]
    pub fn play_until(&mut self, text: &str) -> Cue {
        let start = self.transcript.len();
        loop {
            let cue = self.next_cue().unwrap_or_else(|| panic!("the game ended before {text:?}"));
            if self.transcript[start..].iter().any(|line| line.contains(text)) {
                return cue;
            }
            self.answer(&cue);
        }
    }

    /// Reads on until one of the players is asked to move; `None` once the game is over.
    pub fn next_cue(&mut self) -> Option<Cue> {
        while self.ending().is_none() {
            let message =
                self.reader().wait_for("the game to go on", |message| message.is_said_by(BOT));
            if let Some(cue) = self.read(&message) {
                return Some(cue);
            }
        }
        None
    }

    /// Takes in one message, for a test that reads the channel itself.
    pub fn read(&mut self, message: &Message) -> Option<Cue> {
        if !message.is_said_by(BOT) || message.param(0) != self.channel {
            return None;
        }
        let line = message.text();
        self.transcript.push(line.clone());
        let announces = line.contains("type !solve to buzz in");
        let was_announced = std::mem::replace(&mut self.toss_up_announced, announces);
        if let Some(board) = Board::read(&line) {
            self.strategy.see(board);
            if std::mem::take(&mut self.toss_up_announced) || was_announced {
                return Some(Cue::Buzz);
            }
        }
        Cue::asked_in(&line, |nick| self.clients.iter().any(|client| client.nick == nick))
    }

    /// Makes the move, and returns what was typed. Toss-ups and a team's moves go round the players.
    pub fn answer(&mut self, cue: &Cue) -> String {
        self.moves += 1;
        let (nicks, text) = match cue {
            Cue::Buzz => (self.buzzers(), format!("!solve {}", self.strategy.answer())),
            Cue::Asked { nicks, question } => (nicks.clone(), self.strategy.reply_to(question)),
        };
        self.say(&nicks[self.moves % nicks.len()], &text);
        text
    }

    pub fn ending(&self) -> Option<Ending> {
        let verdict =
            self.transcript.iter().find_map(|line| Some(&line[line.find("Game over")?..]))?;
        let totals = self.transcript.iter().rev().find_map(|line| totals_in(line));
        Some(Ending { totals: totals.unwrap_or_default(), verdict: verdict.to_owned() })
    }

    /// Everybody, or in a tiebreak those who are tied.
    fn buzzers(&self) -> Vec<String> {
        let tie = self.transcript.iter().rev().find_map(|line| line.split_once(" are tied!"));
        let tied = tie.and_then(|(before, _)| before.rsplit(". ").next());
        let nicks = self.clients.iter().map(|client| client.nick.clone());
        let eligible: Vec<_> =
            nicks.clone().filter(|nick| tied.is_none_or(|tied| tied.contains(nick))).collect();
        if eligible.is_empty() { nicks.collect() } else { eligible }
    }
}
