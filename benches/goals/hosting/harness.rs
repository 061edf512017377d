//! A server, the bot in some channels, and three players who have a game in each of them.

use std::mem;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use super::game::Game;
use super::pack;
use super::rivals::{INSTANT, Rival, instant_client};
use super::wire::Wire;
use crate::support::wait::TIMEOUT;
use crate::support::{BOT, Bot, Client, Message, Server, Setup};
use crate::times::Times;

/// A game's channel is this and its index.
const CHANNEL: &str = "#wheel";
/// More moves than a game takes, to spread games over every stage.
const LONGEST_HEAD_START: usize = 80;
/// How many games go on at once when time is not being measured.
const HURRIED: usize = 50;

pub struct Harness {
    pub games: Vec<Game>,
    /// The round trip of each move, to the first line of its reply.
    pub moves: Times,
    /// The round trip of each [`Self::probe`].
    pub probes: Times,
    pub bot: Bot,
    players: Players,
    probed: Option<Instant>,
    rivals: Vec<Rival>,
    _instant: Wire,
    server: Server,
}

/// The players, and what the first of them hears from anybody else.
struct Players {
    wires: Vec<Wire>,
    heard: Receiver<(Instant, String)>,
}

impl Players {
    fn enter(server: &Server, games: &[Game], rivals: &[Rival], generation: usize) -> Self {
        let channels = games.iter().map(|game| game.channel.as_str());
        let channels: Vec<_> =
            channels.chain(rivals.iter().map(|rival| rival.channel)).map(str::to_owned).collect();
        let (sender, heard) = mpsc::channel();
        let nick = |name| format!("{name}{generation}");
        let first = Wire::enter(server, &nick("ann"), &channels, move |line, _| {
            // The bots' nicks are the only ones with a capital.
            if line[1..].starts_with(char::is_uppercase) {
                let _ = sender.send((Instant::now(), line.to_owned()));
            }
        });
        let others =
            ["bob", "cat"].map(|name| Wire::enter(server, &nick(name), &channels, |_, _| {}));
        Self { wires: [first].into_iter().chain(others).collect(), heard }
    }
}

impl Harness {
    /// The instant client is always there, beside any `others` that are already on the server.
    pub fn open(server: Server, games: usize, others: &[Rival]) -> Self {
        let games: Vec<_> = (0..games).map(|nth| Game::new(&format!("{CHANNEL}{nth}"))).collect();
        let channels: Vec<_> = games.iter().map(|game| game.channel.as_str()).collect();
        let setup = Setup::new(&server, &channels).file("pack.csv", &pack::csv());
        let bot = setup.game("ties = 'shared'").start();
        Client::connect(&server, "scout").wait_for_operator(channels[channels.len() - 1], BOT);

        let rivals = [&[INSTANT], others].concat();
        let _instant = instant_client(&server);
        let players = Players::enter(&server, &games, &rivals, 0);
        let (moves, probes) = Default::default();
        Self { games, moves, probes, bot, players, probed: None, rivals, _instant, server }
    }

    /// Between games, the players quit and strangers take their places.
    pub fn change_players(&mut self, generation: usize) {
        self.players = Players::enter(&self.server, &self.games, &self.rivals, generation);
    }

    pub fn make_move(&mut self, game: usize) {
        self.games[game].make_move(&self.players.wires);
    }

    /// Times the answer to a command that has a reply of one line, from the first game's player.
    pub fn ask(&self, channel: &str, command: &str) -> (Duration, String) {
        let sent = self.games[0].player_to_move(&self.players.wires).say(channel, command);
        let (at, line) = self.players.heard.recv_timeout(TIMEOUT).expect("an answer");
        let answer = Message::parse(&line);
        assert_eq!(answer.param(0), channel, "{line}");
        (at - sent, answer.text())
    }

    /// Pings the instant client, unless its last answer is still to come.
    pub fn probe(&mut self) {
        let player = &self.players.wires[0];
        self.probed.get_or_insert_with(|| player.say(INSTANT.channel, "!ping"));
    }

    /// Takes in whatever has arrived.
    pub fn catch_up(&mut self) {
        while let Ok((at, line)) = self.players.heard.try_recv() {
            self.take_in(at, &line);
        }
    }

    /// Plays each game as fast as it will go, until it can rest and `is_done` after so many moves.
    pub fn hurry(&mut self, is_done: impl Fn(usize, &Game, usize) -> bool) {
        let mut moves = vec![0; self.games.len()];
        let (mut waiting, mut busy) = ((0..self.games.len()).collect::<Vec<_>>(), Vec::new());
        while !(waiting.is_empty() && busy.is_empty()) {
            busy.extend(waiting.drain(waiting.len().saturating_sub(HURRIED - busy.len())..));
            busy.retain(|&nth| {
                let game = &mut self.games[nth];
                let rests = game.can_rest() && is_done(nth, game, moves[nth]);
                if !rests && game.awaits_move() {
                    game.make_move(&self.players.wires);
                    moves[nth] += 1;
                }
                !rests
            });
            if !busy.is_empty() {
                self.await_line();
            }
        }
    }

    pub fn await_replies(&mut self) {
        while self.probed.is_some() || !self.games.iter().all(Game::awaits_move) {
            self.await_line();
        }
    }

    /// Leaves no toss-up running.
    pub fn rest(&mut self) {
        self.hurry(|_, _, _| true);
    }

    /// Gets a game running in each channel, each at a stage of its own.
    pub fn stagger(&mut self) {
        let starts: Vec<_> =
            self.games.iter().map(|_| rand::random_range(..LONGEST_HEAD_START)).collect();
        self.hurry(|nth, game, moves| moves >= starts[nth] && game.is_running());
    }

    /// The round trips since this was last called.
    pub fn take_moves(&mut self) -> Times {
        mem::take(&mut self.moves)
    }

    /// Plays every game out, checks that the database holds exactly what was announced and that the
    /// bot had no complaint, and gives the number of games.
    pub fn finish(&mut self) -> usize {
        self.hurry(|_, game, _| game.is_over());
        let endings: Vec<_> = self.games.iter().flat_map(|game| game.endings.clone()).collect();
        self.bot.database().assert_holds(&endings);
        let log = self.bot.log();
        assert!(!log.contains("WARN") && !log.contains("ERROR"), "the bot logged trouble");
        endings.len()
    }

    fn await_line(&mut self) {
        let (at, line) = self.players.heard.recv_timeout(TIMEOUT).expect("a reply");
        self.take_in(at, &line);
        self.catch_up();
    }

    fn take_in(&mut self, at: Instant, line: &str) {
        let message = Message::parse(line);
        if message.from == INSTANT.nick {
            self.probes.push(at - self.probed.take().expect("a ping"));
            return;
        }
        let game = message.param(0).strip_prefix(CHANNEL).and_then(|nth| nth.parse::<usize>().ok());
        let game = &mut self.games[game.unwrap_or_else(|| panic!("unexpected: {line}"))];
        if let Some(round_trip) = game.hear(&message, at, &self.players.wires) {
            self.moves.push(round_trip);
        }
    }
}
