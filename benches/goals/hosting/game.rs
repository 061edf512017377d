//! One channel's classic games, one after another, as its three players follow them.
//!
//! Every reply is checked: it must answer the move that was made and end with the next prompt, and
//! nothing may follow that. So a line that is lost, repeated or out of order stops the benchmark.

use std::collections::BTreeMap;
use std::mem::{replace, take};
use std::time::{Duration, Instant};

use super::pack::strategy_for;
use super::wire::Wire;
use crate::support::cue::{Board, Cue, totals_in};
use crate::support::strategy::Strategy;
use crate::support::{Ending, Message};

pub struct Game {
    pub channel: String,
    pub endings: Vec<Ending>,
    turn: Turn,
    /// When the last move was sent, until its reply begins.
    sent: Option<Instant>,
    /// The reply to the last move holds one of these.
    expected: Vec<String>,
    reply: String,
    strategy: Strategy,
    totals: BTreeMap<String, i64>,
    toss_up_announced: bool,
    moderated: bool,
}

#[derive(Debug, PartialEq)]
enum Turn {
    /// The bot has more to say.
    Bot,
    /// So many seats are taken.
    Lobby(usize),
    Play(Cue),
}

impl Game {
    pub fn new(channel: &str) -> Self {
        Self {
            channel: channel.to_owned(),
            endings: Vec::new(),
            turn: Turn::Lobby(0),
            sent: None,
            expected: Vec::new(),
            reply: String::new(),
            strategy: Strategy::knowing(""),
            totals: BTreeMap::new(),
            toss_up_announced: false,
            moderated: false,
        }
    }

    pub fn awaits_move(&self) -> bool {
        match self.turn {
            Turn::Bot => false,
            Turn::Lobby(_) => !self.moderated,
            Turn::Play(_) => true,
        }
    }

    /// A toss-up would not wait.
    pub fn can_rest(&self) -> bool {
        self.awaits_move() && self.turn != Turn::Play(Cue::Buzz)
    }

    pub fn is_running(&self) -> bool {
        matches!(self.turn, Turn::Play(_))
    }

    pub fn is_over(&self) -> bool {
        self.turn == Turn::Lobby(0)
    }

    /// Somebody who may move, and so has voice.
    pub fn player_to_move<'a>(&self, players: &'a [Wire]) -> &'a Wire {
        match &self.turn {
            Turn::Lobby(seat) => &players[*seat],
            Turn::Play(Cue::Asked { nicks, .. }) => {
                players.iter().find(|player| player.nick == nicks[0]).unwrap()
            }
            Turn::Play(Cue::Buzz) | Turn::Bot => &players[rand::random_range(..players.len())],
        }
    }

    pub fn make_move(&mut self, players: &[Wire]) {
        let player = self.player_to_move(players);
        let text = match replace(&mut self.turn, Turn::Bot) {
            Turn::Bot => panic!("{} moved out of turn", self.channel),
            Turn::Lobby(0) => "!newgame".to_owned(),
            Turn::Lobby(_) => "!join".to_owned(),
            Turn::Play(Cue::Buzz) => format!("!solve {}", self.strategy.answer()),
            Turn::Play(Cue::Asked { question, .. }) => self.strategy.reply_to(&question),
        };
        self.expected = signs_of_answer(&text, &player.nick);
        self.sent = Some(player.say(&self.channel, &text));
    }

    /// Takes in something from the bot. If it begins a reply, gives the move's round trip.
    pub fn hear(&mut self, message: &Message, at: Instant, players: &[Wire]) -> Option<Duration> {
        if message.command == "MODE" {
            if let Some((before, _)) = message.param(1).rsplit_once('m') {
                self.moderated = before.rfind('+') > before.rfind('-');
            }
            return None;
        }
        let (channel, line) = (&self.channel, message.text());
        assert_eq!(self.turn, Turn::Bot, "{channel}: {line:?} came after the prompt");
        self.reply += &line;
        self.turn = self.read(&line, players);
        if self.turn != Turn::Bot {
            let (reply, Self { channel, expected, .. }) = (take(&mut self.reply), &self);
            let fits = expected.iter().any(|sign| reply.contains(sign));
            assert!(fits, "{channel}: {reply:?} has none of {expected:?}");
        }
        Some(at.duration_since(self.sent.take()?))
    }

    fn read(&mut self, line: &str, players: &[Wire]) -> Turn {
        if let Some(board) = Board::read(line) {
            if board.category != self.strategy.board.category {
                self.strategy = strategy_for(&board.category);
            }
            self.strategy.see(board);
            return if take(&mut self.toss_up_announced) {
                Turn::Play(Cue::Buzz)
            } else {
                Turn::Bot
            };
        }
        self.toss_up_announced = line.contains("type !solve to buzz in");
        if let Some(totals) = totals_in(line) {
            self.totals = totals;
        }
        if let Some(start) = line.find("Game over") {
            let (totals, verdict) = (take(&mut self.totals), line[start..].to_owned());
            self.endings.push(Ending { totals, verdict });
        }
        if line.ends_with("to play again") {
            Turn::Lobby(0)
        } else if line.contains("Two seats left") {
            Turn::Lobby(1)
        } else if line.contains("One seat left") {
            Turn::Lobby(2)
        } else {
            let is_player = |nick: &str| players.iter().any(|player| player.nick == nick);
            Cue::asked_in(line, is_player).map_or(Turn::Bot, Turn::Play)
        }
    }
}

/// Words of the default theme that tell the answer to this move from the answer to another.
fn signs_of_answer(typed: &str, nick: &str) -> Vec<String> {
    match typed {
        "!newgame" => vec![format!("{nick} wants to play")],
        "!join" => vec![format!("{nick} is in"), format!("and {nick}!")],
        "!spin" => vec![">".to_owned()],
        "!buy" => vec![format!("{nick}: which vowel")],
        "y" => vec![format!("{nick} uses"), format!("{nick} flips")],
        letter if letter.len() == 1 => {
            [".", ",", "s.", "s,", "'s", " was called"].map(|end| format!("{letter}{end}")).into()
        }
        picks if picks.starts_with(char::is_lowercase) => vec!["Here come".to_owned()],
        answer => vec![format!("{nick} solves it: {}", answer.trim_start_matches("!solve "))],
    }
}
