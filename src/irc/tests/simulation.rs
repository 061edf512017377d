//! Real tables behind a real client, played by people who move as the computer would.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::rig::{Make, config};
use super::server::{PLAYERS, Server};
use crate::cpu::{self, Level};
use crate::game::{Ask, Format, Move, PromptId, Puzzle, Seat, SeededRng};
use crate::irc::action::{Action, TableId};
use crate::irc::client::Client;
use crate::irc::error::ConnectError;
use crate::puzzles::{Pack, Seen};
use crate::table::{
    AnyInput, Countdown, Deal, Effect, Floor, GameId, HostInput, Input, Output, Scene, Settings,
    Table, TypedLine,
};

pub struct Simulation<'a> {
    pub now: Instant,
    pub server: Server,
    pub games: Vec<Game>,
    pub rng: SeededRng,
    /// How long a player thinks, given the length of the clock; `None` if they never answer.
    pub think: fn(Duration, &mut SeededRng) -> Option<Duration>,
    /// Nothing passes either way until then.
    pub stalled_until: Instant,
    /// When each move was typed, and how long the next prompt took.
    pub delays: Vec<(Instant, Duration)>,
    pub moves: Vec<Instant>,
    pub timeouts: Vec<Question>,
    pub shown: Vec<Puzzle>,
    client: Client,
    reconnect_at: Option<Instant>,
    pack: &'a Pack,
}

pub struct Game {
    pub floor: Floor,
    pub scene: Option<Arc<Scene>>,
    name: String,
    table: Table,
    question: Option<Question>,
    /// When the latest move was typed, until its answer is seen.
    moved_at: Option<Instant>,
    typing: Option<(Instant, &'static str, String)>,
}

/// A prompt whose clock is running, and what has become of it.
#[derive(Clone, Debug)]
pub struct Question {
    id: PromptId,
    /// Running out of time would cost a player something.
    is_personal: bool,
    pub length: Duration,
    pub ends: Instant,
    pub seen: bool,
    /// When a player types the answer, if they mean to and the table has yet to hear it.
    pub unheard_answer: Option<Instant>,
}

impl<'a> Simulation<'a> {
    /// Connected, with a channel for each game, and nothing left to send.
    pub fn new(make: Make, games: usize, pack: &'a Pack, seed: u64) -> Self {
        let names: Vec<_> = (0..games).map(|number| format!("#c{number}")).collect();
        let now = Instant::now();
        let mut client =
            Client::new(config(&format!("flood = 'auto'\nchannels = {names:?}")).unwrap(), now);
        let settings =
            Arc::new(Settings::new("classic", Format::built_in("classic").check().unwrap()));
        let games = names.into_iter().map(|name| {
            let id = client.add_channel(&name, Floor::default(), None, now);
            let table = Table::new(Arc::clone(&settings), seed + id.0);
            Game {
                floor: Floor::default(),
                scene: None,
                name,
                table,
                question: None,
                moved_at: None,
                typing: None,
            }
        });
        let mut simulation = Self {
            now,
            server: Server::new(make),
            games: games.collect(),
            rng: SeededRng::new(seed),
            think: |_, _| Some(Duration::from_secs(3)),
            stalled_until: now,
            delays: Vec::new(),
            moves: Vec::new(),
            timeouts: Vec::new(),
            shown: Vec::new(),
            client,
            reconnect_at: Some(now),
            pack,
        };
        simulation.run_for(Duration::from_secs(55));
        simulation
    }

    pub fn begin(&mut self, game: usize) {
        for (nick, text) in PLAYERS.into_iter().zip(["!newgame", "!join", "!join"]) {
            self.server.player_says(nick, &self.games[game].name, text);
            self.run_for(Duration::from_secs(3));
        }
    }

    /// The bot learns of it at once, and connects again after a while.
    pub fn drop_link(&mut self, outage: Duration) {
        self.server.drop_link();
        self.client.disconnected(&ConnectError::Transient("dropped".into()), self.now);
        self.reconnect_at = Some(self.now + outage);
    }

    pub fn run_for(&mut self, length: Duration) {
        let until = self.now + length;
        loop {
            self.settle();
            let games = self
                .games
                .iter()
                .flat_map(|game| [game.table.deadline(), game.typing.as_ref().map(|it| it.0)]);
            let link = [self.reconnect_at, Some(self.stalled_until).filter(|&at| at > self.now)];
            let client = [self.client.deadline(), self.client.next_line_at(self.now)];
            let next = games.chain(link).chain(client).flatten().min();
            let Some(next) = next.filter(|&at| at <= until) else { break };
            self.now = self.now.max(next);
            self.tick();
        }
        self.now = until;
    }

    fn tick(&mut self) {
        let now = self.now;
        if self.reconnect_at.take_if(|at| *at <= now).is_some() {
            self.client.connected(now);
        }
        self.client.tick(now);
        for index in 0..self.games.len() {
            let game = &mut self.games[index];
            if let Some((_, nick, text)) = game.typing.take_if(|(at, ..)| *at <= now) {
                self.server.player_says(nick, &game.name, &text);
                game.moved_at = Some(now);
                self.moves.push(now);
            }
            if game.table.deadline().is_some_and(|at| at <= now) {
                self.handle(index, HostInput::Tick.into());
            }
        }
    }

    /// Runs everything until nothing more can happen at this moment.
    fn settle(&mut self) {
        let (now, is_flowing) = (self.now, self.stalled_until <= self.now);
        loop {
            self.server.up.extend(std::iter::from_fn(|| self.client.next_line(now)));
            if let Some(action) = self.client.next_action() {
                match action {
                    Action::Send(id, input) => self.handle(id.0 as usize, input.into()),
                    Action::SaveState(id, _) => self.client.state_saved(id, Ok(()), now),
                    Action::Disconnect(_) => self.drop_link(Duration::from_secs(1)),
                    Action::CloseTable(_) => unreachable!(),
                }
            } else if is_flowing && !self.server.up.is_empty() {
                self.server.serve(now);
            } else if self.server.up.is_empty() && self.read_prompts() {
            } else if let Some(line) = self.server.down.pop_front_if(|_| is_flowing) {
                self.client.receive(&line, now);
            } else {
                return;
            }
        }
    }

    fn handle(&mut self, index: usize, input: AnyInput) {
        let (id, now, game) = (TableId(index as u64), self.now, &mut self.games[index]);
        let is_clock = matches!(
            input,
            AnyInput::Host(HostInput::Tick) | AnyInput::FrontEnd(Input::Confirmed(_))
        );
        match &input {
            AnyInput::FrontEnd(Input::Line(TypedLine { .. })) => {
                game.question.iter_mut().for_each(|it| it.is_personal = false)
            }
            AnyInput::FrontEnd(Input::Disconnected) => game.question = None,
            _ => {}
        }
        let mut inputs = VecDeque::from([input]);
        while let Some(input) = inputs.pop_front() {
            for effect in game.table.handle(input, now) {
                match effect {
                    Effect::Save(save) => {
                        self.shown.extend(save.shown);
                        let expired =
                            |it: &mut Question| is_clock && it.is_personal && it.ends <= now;
                        self.timeouts.extend(game.question.take_if(expired));
                        inputs.push_front(HostInput::Saved(Vec::new()).into());
                    }
                    Effect::Deal(request) => {
                        let deck = self.pack.deal(
                            &request.alphabet,
                            &request.needs,
                            &Seen::new(),
                            &mut self.rng,
                        );
                        let seed = self.rng.below(1 << 30) as u64;
                        inputs.push_front(
                            HostInput::Dealt(deck.map(|deck| Deal {
                                id: GameId(1),
                                deck,
                                is_topped_up: false,
                                seed,
                            }))
                            .into(),
                        );
                    }
                    Effect::Show(scene) => {
                        let board = scene.board().filter(|it| it.hidden() < it.letters());
                        assert!(
                            board.is_none_or(|it| self.server.has_seen_board(it)),
                            "{board:?} is early"
                        );
                        game.show(scene);
                    }
                    Effect::Tell(Output::Floor(floor)) => {
                        game.floor = floor.clone();
                        self.client.output(id, Output::Floor(floor), now);
                    }
                    Effect::Tell(output) => self.client.output(id, output, now),
                    // Nobody here has stats, or has asked to be called.
                    _ => {}
                }
            }
        }
    }

    /// Players read any new prompt, once its lines have arrived. Returns whether there was one.
    fn read_prompts(&mut self) -> bool {
        let unseen = |game: &&mut Game| game.question.as_ref().is_some_and(|it| !it.seen);
        let Some(game) = self.games.iter_mut().find(unseen) else { return false };
        let (now, question) = (self.now, game.question.as_mut().unwrap());
        let scene = game.scene.as_ref().unwrap();
        question.seen = true;
        self.delays.extend(game.moved_at.take().map(|at| (at, now - at)));
        let decision = PLAYERS.into_iter().enumerate().find_map(|(seat, nick)| {
            let decision = cpu::decide(
                scene.view.as_ref()?,
                Seat(seat),
                Level::Normal,
                &Default::default(),
                &mut self.rng,
            )?;
            Some((nick, words_for(decision.play)))
        });
        let thinking = scene.countdown.and_then(|clock| (self.think)(clock.length, &mut self.rng));
        game.typing = decision.zip(thinking).map(|((nick, text), time)| (now + time, nick, text));
        question.unheard_answer = game.typing.as_ref().map(|&(at, ..)| at);
        true
    }
}

impl Game {
    fn show(&mut self, scene: Arc<Scene>) {
        if let Some(countdown) = scene.countdown
            && let Some(prompt) = scene.view.as_ref().and_then(|view| view.prompt.as_ref())
            && self.question.as_ref().is_none_or(|question| question.id != prompt.id)
        {
            let is_personal =
                prompt.seat.is_some() && !matches!(prompt.ask, Ask::Spinning | Ask::Intermission);
            let (id, Countdown { ends, length }) = (prompt.id, countdown);
            self.question =
                Some(Question { id, is_personal, length, ends, seen: false, unheard_answer: None });
        }
        self.scene = Some(scene);
    }
}

fn words_for(play: Move) -> String {
    let or_nothing =
        |letter: Option<_>| letter.map_or_else(String::new, |letter| format!("{letter}"));
    match play {
        Move::Spin => "!spin".into(),
        Move::Buy(letter) => format!("!buy {}", or_nothing(letter)),
        Move::WildCard(letter) => format!("!wildcard {}", or_nothing(letter)),
        Move::Call(letter) => letter.to_string(),
        Move::Solve => "!solve".into(),
        Move::Answer(text) | Move::AnswerBeforeCall(text) => format!("!solve {text}"),
        Move::Choose(yes) => if yes { "y" } else { "n" }.into(),
        Move::Pick(letters) => letters.iter().map(|letter| format!("{letter} ")).collect(),
        Move::Pass => "!pass".into(),
    }
}
