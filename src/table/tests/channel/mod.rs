//! A table with everything around it played by the test: the clock, the store and the front end.

mod fixtures;
mod said;

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use fixtures::*;
pub use said::Said;

use crate::game::{Deck, Format, Puzzle, SeededRng, View};
use crate::table::records::{Ending, Entry, History, Player, Scoring};
use crate::table::*;
use crate::table::{Asker, TypedLine};
use crate::text::{Addressee, Line, address};

pub struct Channel {
    pub table: Table,
    pub settings: Arc<Settings>,
    pub now: Instant,
    /// Dealt in turn, and then again.
    pub puzzles: Vec<Puzzle>,
    pub seed: u64,
    pub floor: Floor,
    pub scene: Option<Arc<Scene>>,
    pub saved: Option<SavedGame>,
    /// Every save so far.
    pub saves: Vec<SavedGame>,
    pub shown: Vec<Puzzle>,
    /// Of the games that count.
    pub results: Vec<(GameId, Ending)>,
    pub milestones: Vec<Milestone>,

    pub disk_is_full: bool,
    /// While present, the link is stalled: receipts and evidence wait here for [`Channel::deliver`].
    pub queue: Option<Vec<Input>>,
    pub probes: usize,
    pub subscribers: Vec<Record>,
    pub refusals: Vec<ActRefusal>,
    /// Who is in the channel.
    pub members: Vec<&'static str>,
    pub history: Vec<History>,
    pub log: Vec<String>,
    /// The lines of the last input, as a chat client gets them.
    pub wire: Vec<String>,
    /// The last input's replies in private.
    pub private: Vec<String>,
}

impl Channel {
    /// An empty channel that offers `format` by default, and `quick`.
    pub fn new(format: Format) -> Self {
        let mut settings = Settings::new("classic", format.check().unwrap());
        settings.formats.insert("quick".into(), Format::built_in("quick").check().unwrap());
        let settings = Arc::new(settings);
        let mut channel = Self {
            table: Table::new(Arc::clone(&settings), 1),
            settings,
            now: Instant::now(),
            puzzles: vec![puzzle("PEANUT BUTTER")],
            seed: 1,
            floor: Floor::default(),
            scene: None,
            saved: None,
            saves: Vec::new(),
            shown: Vec::new(),
            results: Vec::new(),
            milestones: Vec::new(),

            disk_is_full: false,
            queue: None,
            probes: 0,
            subscribers: Vec::new(),
            refusals: Vec::new(),
            members: vec!["ann", "bob", "cat", "dan"],
            history: Vec::new(),
            log: Vec::new(),
            wire: Vec::new(),
            private: Vec::new(),
        };
        channel.send(Input::Connected(Vec::new()));
        channel
    }

    pub fn classic() -> Self {
        Self::new(Format::built_in("classic"))
    }

    /// Ann, Bob and Cat at the start of the first of these rounds.
    pub fn playing(rounds: &[&str]) -> Self {
        Self::new(format_of(rounds)).started()
    }

    pub fn with(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(Arc::make_mut(&mut self.settings));
        self.send(HostInput::Reconfigured(Arc::clone(&self.settings)));
        self
    }

    pub fn dealing(self, puzzles: impl IntoIterator<Item = Puzzle>) -> Self {
        let puzzles: Vec<_> = puzzles.into_iter().collect();
        let names: BTreeSet<_> = puzzles.iter().map(Puzzle::category).collect();
        let count = |name| (name, puzzles.iter().filter(|it| it.category() == name).count());
        let categories = Arc::new(names.into_iter().map(count).collect());
        Self { puzzles, ..self }.with(|settings| settings.categories = categories)
    }

    pub fn started(mut self) -> Self {
        self.start();
        self
    }

    pub fn start(&mut self) -> Said {
        self.says("ann", "!newgame");
        self.says("bob", "!join");
        self.says("cat", "!join")
    }

    /// `op` runs the channel and `root` the bot.
    pub fn says(&mut self, who: &str, text: &str) -> Said {
        self.says_in(Venue::Channel, who, text)
    }

    pub fn says_in(&mut self, venue: Venue, who: &str, text: &str) -> Said {
        let rank = match who {
            "op" => Rank::Moderator,
            "root" => Rank::Admin,
            "outsider" => Rank::Outsider,
            _ => Rank::Anyone,
        };
        let (to, text) = match (venue, text.split_once(" #wheel")) {
            (Venue::Private, Some((before, after))) => {
                (Addressee::Table, format!("{before}{after}"))
            }
            (Venue::Private, None) => (Addressee::Bot, text.to_owned()),
            (Venue::Channel, _) => address(text, |name| match name.to_lowercase().as_str() {
                "wheel" => Addressee::Bot,
                name if self.members.contains(&name) => Addressee::Other,
                _ => Addressee::Nobody,
            }),
        };
        self.send(Input::Line(TypedLine {
            asker: Asker { person: person(who), venue },
            rank,
            to,
            text,
        }))
    }

    /// Spins to the middle peg of a wedge.
    pub fn spins(&mut self, who: &str, wedge: usize) -> Said {
        self.rng().rig(72, wedge * 3 - 2);
        self.says(who, "!spin")
    }

    pub fn calls(&mut self, who: &str, wedge: usize, letter: &str) -> Said {
        self.spins(who, wedge);
        self.says(who, letter)
    }

    pub fn solves(&mut self, who: &str) -> Said {
        self.says(who, &format!("!solve {}", self.answer()))
    }

    /// Solves, and returns how the next puzzle begins.
    pub fn wins(&mut self, who: &str) -> Said {
        self.solves(who).shows("solves it");
        self.wait(3)
    }

    pub fn answer(&self) -> String {
        self.shown.last().unwrap().text().to_owned()
    }

    pub fn rng(&mut self) -> &mut SeededRng {
        self.table.state_mut().game_mut().unwrap().rng()
    }

    pub fn view(&self) -> Option<View> {
        self.table.state().game().map(|game| game.play().game().view())
    }

    /// The name of the player who is asked.
    pub fn asked(&self) -> &'static str {
        PLAYERS[self.view().unwrap().prompt.unwrap().seat.unwrap().0]
    }

    /// Whether nothing is under way or unsaid, either in the channel or in the save.
    pub fn is_at_rest(&self) -> bool {
        let at_rest = r#"{"activity":"idle","carryover":{"announcements":[],"waiting":[]"#;
        self.floor == Floor::default()
            && self.saved.as_ref().is_none_or(|saved| saved.state.starts_with(at_rest))
    }

    pub fn voiced(&self) -> Vec<&str> {
        self.floor.voiced.iter().map(|identity| identity.0.as_str()).collect()
    }

    /// Each record's name, winnings and whether it won, in the only game recorded.
    #[track_caller]
    pub fn result(&self) -> Vec<(&str, u64, bool)> {
        assert_eq!(self.results.len(), 1);
        let players = self.results[0].1.players.iter().filter_map(|p| match &p.player {
            Player::Recorded(record) => Some((record.name.as_str(), p.winnings.0, p.won)),
            Player::Guest(_) | Player::Computer(_) => None,
        });
        players.collect()
    }

    pub fn wait(&mut self, seconds: u64) -> Said {
        let until = self.now + Duration::from_secs(seconds);
        let mut said = Said::default();
        while self.table.deadline().is_some_and(|deadline| deadline <= until) {
            said.0.extend(self.wait_for_deadline().0);
        }
        self.now = until;
        said
    }

    /// Everyone answers each puzzle as soon as they may, and lets every other prompt run out.
    pub fn play_out(&mut self) {
        while self.view().is_some() {
            let play = self.table.state().game().unwrap().play();
            let shown = play.game().puzzles_shown().map(|(_, puzzle)| puzzle.text().to_owned());
            if let Some(answer) = shown.last() {
                PLAYERS.iter().for_each(|who| _ = self.says(who, &format!("!solve {answer}")));
            }
            if self.view().is_some() {
                self.wait_for_deadline();
            }
        }
    }

    pub fn wait_for_deadline(&mut self) -> Said {
        self.now = self.now.max(self.table.deadline().expect("the table waits for nothing"));
        self.send(HostInput::Tick)
    }

    pub fn deliver(&mut self) -> Said {
        let waiting = self.queue.take().unwrap();
        Said(waiting.into_iter().flat_map(|input| self.send(input).0).collect())
    }

    /// Delivers whatever is waiting, and from now on everything at once.
    pub fn catch_up(&mut self) {
        if self.queue.is_some() {
            self.deliver();
        }
    }

    /// Kills the table, restores it from its save, and reconnects with those present.
    pub fn restart(&mut self, present: &[&str]) -> Said {
        let settings = Arc::clone(&self.settings);
        self.table = match &self.saved {
            Some(saved) => Table::restore(settings, 1, saved).unwrap(),
            None => Table::new(settings, 1),
        };
        self.floor = self.table.floor();
        self.queue = None;
        self.send(Input::Connected(present.iter().map(|who| person(who)).collect()))
    }

    pub fn send(&mut self, input: impl Into<AnyInput>) -> Said {
        let mut inputs = VecDeque::from([input.into()]);
        let mut lines = Vec::new();
        self.private.clear();
        while let Some(input) = inputs.pop_front() {
            for effect in self.table.handle(input, self.now) {
                match effect {
                    Effect::Save(save) => inputs.push_front(self.save(save).into()),
                    Effect::Deal(request) => inputs.push_front(self.deal(&request).into()),
                    Effect::Call { .. } if !self.subscribers.is_empty() => {
                        inputs.push_back(HostInput::Subscribers(self.subscribers.clone()).into())
                    }
                    Effect::Call { .. }
                    | Effect::NightDue
                    | Effect::Playing { .. }
                    | Effect::Tell(Output::Restarted) => {}
                    Effect::Ask(request) => {
                        self.log.push(format!("{:?} is for the host", request.command))
                    }
                    Effect::Tell(Output::Overtaken) => {}
                    Effect::Refuse(refusal) => self.refusals.push(refusal),
                    Effect::RunCpu(request) => {
                        inputs.push_back(HostInput::CpuMoved(request.run()).into())
                    }
                    Effect::Show(scene) => self.scene = Some(scene),
                    Effect::Tell(Output::Floor(floor)) => self.floor = floor,
                    Effect::Tell(Output::Reply(reply)) => {
                        if reply.to.venue == Venue::Private {
                            self.private.extend(reply.lines.iter().map(Line::to_string));
                        }
                        lines.extend(reply.lines);
                    }
                    Effect::Tell(Output::Confirm(probe)) => {
                        self.probes += 1;
                        match &mut self.queue {
                            Some(queue) => queue.push(Input::Confirmed(probe)),
                            None => inputs.push_back(Input::Confirmed(probe).into()),
                        }
                    }
                    Effect::Tell(Output::Identify(request)) => {
                        let known =
                            self.members.iter().find(|who| person(who).name == request.new_name);
                        inputs.push_back(
                            Input::Identified(Box::new(request), known.map(|who| person(who)))
                                .into(),
                        );
                    }
                    Effect::Tell(Output::Call { names, line }) => {
                        let names = names.into_iter().map(|record| record.name).collect::<Vec<_>>();
                        lines.push(Line::plain(&format!("{}: {line}", names.join(", "))));
                    }
                    Effect::Log(event) => self.log.push(event),
                    Effect::Tell(Output::Say(speech)) => {
                        lines.extend(speech.lines);
                        match &mut self.queue {
                            Some(queue) => queue.push(Input::Delivered(speech.receipt)),
                            None => inputs.push_back(Input::Delivered(speech.receipt).into()),
                        }
                    }
                }
            }
        }
        self.wire = lines.iter().map(|line| line.for_chat().into()).collect();
        Said(lines.iter().map(|line| line.to_string().trim().to_owned()).collect())
    }

    fn save(&mut self, save: Save) -> HostInput {
        if self.disk_is_full {
            return HostInput::SaveFailed;
        }
        match save.action {
            SaveAction::Whole(saved) => self.saved = Some(saved),
            SaveAction::State(state) => {
                self.saved.as_mut().expect("a setup is saved first").state = state
            }
            SaveAction::Nothing => self.saved = None,
        }
        self.saves.extend(self.saved.clone());
        self.shown.extend(save.shown);
        // As in the store, a game's id makes it count once, and what is saved first stands.
        for history in save.history.into_iter().filter(|_| self.settings.stats) {
            if let Some(Entry::Ended(ending)) = history.entries.last()
                && ending.scoring != Scoring::Uncounted
            {
                match self.results.iter().find(|(game, _)| *game == history.game) {
                    Some((_, earlier)) => {
                        assert_eq!(earlier, ending, "a game was given two results")
                    }
                    None => self.results.push((history.game, ending.clone())),
                }
            }
            self.history.push(history);
        }
        HostInput::Saved(self.milestones.clone())
    }

    fn deal(&mut self, request: &DealRequest) -> HostInput {
        let pools = request.needs.iter().map(|need| need.pool);
        let is_chosen = |it: &&Puzzle| {
            request.categories.is_empty()
                || request.categories.iter().any(|name| name == it.category())
        };
        let deck =
            Deck(pools.zip(self.puzzles.iter().filter(is_chosen).cloned().cycle()).collect());
        self.seed += 1;
        let deal = Deal {
            id: GameId(self.seed * 100),
            is_topped_up: request.is_topped_up_in(&deck),
            deck,
            seed: self.seed,
        };
        HostInput::Dealt((!self.puzzles.is_empty()).then_some(deal))
    }
}
