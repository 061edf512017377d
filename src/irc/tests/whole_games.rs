//! Real tables, played through the client at Libera.Chat's limit.

use std::collections::VecDeque;
use std::mem::take;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::rig::*;
use crate::cpu::{self, Level};
use crate::game::{Format, Move, PromptId, Seat, SeededRng, View};
use crate::irc::wire::strip_formatting;
use crate::puzzles::{Pack, Seen, Source};
use crate::table::{
    AnyInput, Deal, Effect, GameId, HostInput, Input, Output, Rank, Scene, Settings, Table, Venue,
};
use crate::text::Line;

const PLAYERS: [&str; 3] = ["ann", "bob", "cat"];
const THINKING: Duration = Duration::from_secs(3);

/// A classic game between three people who choose their moves as the computer would.
struct Evening<'a> {
    rig: Rig,
    table: Table,
    pack: &'a Pack,
    rng: SeededRng,
    scene: Option<Arc<Scene>>,
    /// The last prompt that the players have read, and the move that one of them is typing.
    read: Option<PromptId>,
    typing: Option<(Instant, &'static str, String)>,
    /// When each move was made, and the first line of the answer to it.
    answers: Vec<(Instant, Line)>,
}

impl<'a> Evening<'a> {
    fn play(pack: &'a Pack, seed: u64) -> Self {
        let settings = Settings::new("classic", Format::built_in("classic").check().unwrap());
        let mut evening = Self {
            rig: Rig::inside(LIBERA, "flood = 'auto'"),
            table: Table::new(Arc::new(settings), seed),
            pack,
            rng: SeededRng::new(seed),
            scene: None,
            read: None,
            typing: None,
            answers: Vec::new(),
        };
        evening.handle(Input::Connected(Vec::new()));
        for (nick, text) in PLAYERS.into_iter().zip(["!newgame", "!join", "!join"]) {
            evening.rig.wait_until(evening.rig.now + THINKING);
            evening.types(nick, text);
        }
        while evening.view().is_none_or(|view| view.outcome.is_none()) {
            evening.step();
        }
        evening.rig.wait(20.0);
        evening
    }

    fn view(&self) -> Option<&View> {
        self.scene.as_deref()?.view.as_deref()
    }

    /// Goes to the next moment at which anything happens.
    fn step(&mut self) {
        let typed_at = self.typing.as_ref().map(|&(at, ..)| at);
        let moments = [self.rig.next_deadline(), self.table.deadline(), typed_at];
        self.rig.wait_until(moments.into_iter().flatten().min().unwrap().max(self.rig.now));
        self.handle(HostInput::Tick);
        if let Some((_, nick, text)) = self.typing.take_if(|(at, ..)| *at <= self.rig.now) {
            self.types(nick, &text);
        }
        self.read_prompt();
    }

    fn read_prompt(&mut self) {
        let Some(scene) = self.scene.clone().filter(|scene| scene.countdown.is_some()) else {
            return;
        };
        let Some(view) = &scene.view else { return };
        let prompt = view.prompt.as_ref().map(|prompt| prompt.id);
        if std::mem::replace(&mut self.read, prompt) != prompt {
            self.typing = PLAYERS.into_iter().enumerate().find_map(|(seat, nick)| {
                let decision = cpu::decide(view, Seat(seat), Level::Normal, &mut self.rng)?;
                Some((self.rig.now + THINKING, nick, words_for(decision.play)))
            });
        }
    }

    fn types(&mut self, nick: &str, text: &str) {
        self.rig.does(nick, &format!("PRIVMSG #wheel :{text}"));
        let line = self.rig.inputs.pop().unwrap();
        let answer = self.handle(line);
        self.answers.extend(answer.map(|answer| (self.rig.now, answer)));
    }

    /// Runs the table and the client until both are quiet, and returns the first line said.
    fn handle(&mut self, input: impl Into<AnyInput>) -> Option<Line> {
        let mut first = None;
        let mut inputs =
            take(&mut self.rig.inputs).into_iter().map(AnyInput::from).collect::<VecDeque<_>>();
        inputs.push_back(input.into());
        while let Some(input) = inputs.pop_front() {
            let (client, now) = (&mut self.rig.client, self.rig.now);
            for effect in self.table.handle(input, now) {
                match effect {
                    Effect::Save(_) => inputs.push_front(HostInput::Saved(Vec::new()).into()),
                    Effect::Deal(format) => {
                        let deck = self.pack.deal(
                            &format.alphabet,
                            &format.needs,
                            &Seen::new(),
                            &mut self.rng,
                        );
                        let seed = self.rng.below(1 << 30) as u64;
                        inputs.push_front(
                            HostInput::Dealt(deck.map(|deck| Deal { id: GameId(1), deck, seed }))
                                .into(),
                        );
                    }
                    Effect::Show(scene) => self.scene = Some(scene),
                    Effect::Tell(Output::Floor(floor)) => client.set_floor(WHEEL, floor, now),
                    Effect::Tell(Output::Say(speech)) => {
                        first = first.or(speech.lines.first().cloned());
                        client.say(WHEEL, &speech, now);
                    }
                    Effect::Tell(Output::Reply(reply)) => {
                        first = first.or(reply.lines.first().cloned());
                        client.reply(WHEEL, reply, now);
                    }
                    other => panic!("people playing do not cause {other:?}"),
                }
            }
            self.rig.pump();
            inputs.extend(take(&mut self.rig.inputs).into_iter().map(AnyInput::from));
        }
        first
    }

    /// Each text that went to the channel, and when.
    fn texts(&self) -> impl Iterator<Item = (Instant, &str)> {
        self.rig
            .wire
            .iter()
            .filter_map(|(at, line)| Some((*at, line.strip_prefix("PRIVMSG #wheel :")?)))
    }

    fn delays(&self) -> impl Iterator<Item = Duration> {
        self.answers.iter().map(|(moved_at, answer)| {
            let answer = answer.to_string();
            let is_answer = |&(at, text): &(Instant, &str)| {
                at >= *moved_at && answer.starts_with(&strip_formatting(text))
            };
            self.texts().find(is_answer).expect("every answer is sent").0 - *moved_at
        })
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

/// Run it with `--nocapture` for the figures.
#[test]
fn at_liberas_pace_replies_begin_within_two_seconds_and_boards_are_short() {
    let (pack, _) = Pack::load(&[Source::BuiltIn]).unwrap();
    let games: Vec<_> = (1..=3).map(|seed| Evening::play(&pack, seed)).collect();

    let mut delays: Vec<_> = games.iter().flat_map(Evening::delays).collect();
    delays.sort();
    let prompt = delays.partition_point(|&delay| delay <= Duration::from_secs(2));
    let (share, p95) = (prompt as f64 / delays.len() as f64, delays[delays.len() * 95 / 100]);
    println!(
        "{:.1}% of {} replies began within 2 s; p95 {p95:.2?}, worst {:.2?}",
        share * 100.0,
        delays.len(),
        delays[delays.len() - 1]
    );

    let texts = games.iter().flat_map(Evening::texts).map(|(_, text)| text);
    let mut boards: Vec<_> =
        texts.filter(|text| strip_formatting(text).starts_with('[')).map(str::len).collect();
    boards.sort();
    let typical = boards[boards.len() / 2];
    println!(
        "{} boards: median {typical} bytes, longest {}",
        boards.len(),
        boards[boards.len() - 1]
    );

    assert!(delays.len() > 300 && share >= 0.95);
    assert!(typical < 180);
}

/// Where no mode marks a bot, one bot's help may read as a command to another.
#[test]
fn two_bots_in_a_channel_soon_stop_answering_each_other() {
    let theme: toml::Table = include_str!("../../../config/themes/default.toml").parse().unwrap();
    let mut rig = Rig::inside(SIMPLE, "");
    let from = rig.person("cat");
    for command in theme["commands"].as_table().unwrap().keys() {
        let settings = Settings::new("classic", Format::built_in("classic").check().unwrap());
        let mut table = Table::new(Arc::new(settings), 1);
        table.handle(Input::Connected(Vec::new()), rig.now);
        let mut texts = vec![format!("!help {command}")];
        for _ in 0..4 {
            let hear = |text| Input::Line {
                to: crate::text::Addressee::Nobody,
                from: from.clone(),
                rank: Rank::Anyone,
                venue: Venue::Channel,
                text,
            };
            let effects = texts.into_iter().flat_map(|text| table.handle(hear(text), rig.now));
            let lines = effects.flat_map(|effect| match effect {
                Effect::Tell(Output::Reply(reply)) => reply.lines,
                Effect::Tell(Output::Say(speech)) => speech.lines,
                _ => Vec::new(),
            });
            texts = lines.map(|line| line.to_string()).collect();
        }
        assert_eq!(texts, NOTHING, "after !help {command}");
    }
}
