//! A table's activity, what outlasts it, and the changes from one activity to the next.

use std::time::Instant;

use super::activity::Activity;
use super::announcement::Announcement;
use super::carryover::Carryover;
use super::context::{Context, Outage};
use super::cooldowns::Cooldowns;
use super::lifecycle::Lifecycle;
use super::lobby::{GameChoice, Lobby};
use super::night::{self, Night};
use super::open::{AutoStart, OpenGame};
use super::outbox::Draft;
use super::records::{Entry, Mode};
use super::seated::SeatedGame;
use super::tracked::Tracked;
use super::{
    Deal, DealRequest, Effect, Floor, Identity, Load, Milestone, Person, Receipt, Scene, Settings,
};
use crate::game::{Ask, BoardView, Need, Pool, SeededRng, Wheel, bug};

/// Only an idle table begins something new, and a result is kept until it is known to have arrived.
#[derive(Debug)]
pub(super) struct TableState {
    pub activity: Activity,
    pub carryover: Tracked<Carryover>,
    pub cooldowns: Cooldowns,

    auto_start: AutoStart,
    /// The open puzzles that are about to be dealt.
    open_request: Option<DealRequest>,
    /// For chances outside a game.
    pub rng: SeededRng,
}

impl TableState {
    pub fn new(activity: Activity, carryover: Carryover, seed: u64) -> Self {
        Self {
            activity,
            carryover: Tracked::saved(carryover),
            cooldowns: Cooldowns::default(),

            auto_start: AutoStart::default(),
            open_request: None,
            rng: SeededRng::new(seed),
        }
    }

    pub fn lifecycle(&mut self) -> &mut dyn Lifecycle {
        self.activity.lifecycle_mut()
    }

    /// The seated game, unless it is over.
    pub fn game(&self) -> Option<&SeatedGame> {
        match &self.activity {
            Activity::Game(game) if !game.play().is_over() => Some(game),
            _ => None,
        }
    }

    pub fn game_mut(&mut self) -> Option<&mut SeatedGame> {
        match &mut self.activity {
            Activity::Game(game) if !game.play().is_over() => Some(game),
            _ => None,
        }
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.activity, Activity::Idle(_))
    }

    /// The board, if this person's next line could be taken as an answer.
    pub fn awaited_answer(&self, person: &Person) -> Option<BoardView> {
        if let Activity::Open(open) = &self.activity {
            return Some(open.series().puzzle.board());
        }
        let play = self.game()?.play();
        let (seat, view) = (play.player(&person.identity)?.seat, play.view());
        let takes_answer =
            matches!(view.ask()?, Ask::Answer | Ask::BonusAnswer | Ask::Question { .. });
        (takes_answer && view.turn() == Some(seat)).then(|| view.board.clone())
    }

    pub fn floor(&self) -> Floor {
        let mut floor = self.activity.lifecycle().floor();
        let waiting = self.carryover.waiting().iter().map(|person| &person.identity);
        let unseated: Vec<_> = waiting.filter(|who| !floor.seated.contains(who)).cloned().collect();
        floor.seated.extend(unseated);
        floor.moderated &= !matches!(self.carryover.night, Some(Night::Final { .. }));
        floor
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.activity.lifecycle().deadline().or(self.auto_start.deadline())
    }

    pub fn take_changed(&mut self) -> bool {
        self.lifecycle().take_changed() | self.carryover.take_changed()
    }

    /// Only the wheel is replaced: watchers may have yet to see the rest of the idle scene.
    pub fn show_wheel_while_idle(&mut self, wheel: Wheel, settings: &Settings) {
        if let Activity::Idle(idle) = &mut self.activity {
            idle.last_scene = Some(Box::new(Scene { wheel, ..idle.scene(settings) }));
        }
    }

    pub fn corrected(&mut self, is_erasure: bool, cx: &mut Context) {
        if self.is_idle() {
            self.activity = Activity::IDLE;
            cx.screen.show(Scene::empty(cx.settings));
        }
        if is_erasure {
            self.carryover
                .edit_if(|it| it.last_game.take().is_some() | it.open_run.take().is_some());
        }
    }

    pub fn heard_chat(&mut self, cx: &Context) {
        self.auto_start.heard_chat(cx);
    }

    /// News from outside the table's own activity.
    pub fn announce(&mut self, news: Announcement) {
        if self.carryover.has_room_for_news() {
            self.carryover.edit().announcements.extend([news]);
        }
    }

    pub fn seen(&mut self, person: &Person, cx: &mut Context) {
        self.lifecycle().seen(person, cx);
        self.carryover.edit_if(|carryover| carryover.see(person));
    }

    /// Returns whether they held a seat in the next lobby.
    pub fn stop_waiting(&mut self, who: &Identity) -> bool {
        self.carryover.edit_if(|carryover| carryover.keep_waiting(|other| other != who))
    }

    pub fn connected(&mut self, present: &[Person], cx: &mut Context) {
        self.lifecycle().connected(present, cx);
        let is_present = |who: &Identity| present.iter().any(|person| person.identity == *who);
        self.carryover.edit_if(|carryover| carryover.keep_waiting(is_present));
        // Anything else has a speech to make, and is shown with that.
        if self.is_idle() && self.carryover.announcements.is_empty() && cx.saves.is_saved() {
            let news = cx.screen.scene().news.clone();
            cx.screen.show(Scene { news, ..self.lifecycle().scene(cx.settings) });
        }
    }

    /// Watchers keep what they last saw, since what was on its way may not have arrived.
    pub fn disconnected(&mut self, cx: &mut Context) {
        self.carryover.edit_lazily().announcements.lost();
        self.lifecycle().disconnected();
        if self.floor().is_in_play() {
            cx.screen.show(cx.paused_scene(Outage::Disconnected));
        }
        cx.screen.refresh();
    }

    pub fn begin(&mut self, activity: Activity, cx: &mut Context) {
        if self.is_idle() {
            self.replace(activity, cx);
        } else {
            bug!("a table that is in use was asked to begin something else");
        }
    }

    /// Seats these people, and calls those who asked to be told.
    pub fn open_lobby(&mut self, choice: GameChoice, people: &[Person], cx: &mut Context) {
        let except = people.iter().filter_map(|person| person.record.clone()).collect();
        let lobby = Lobby::open(choice, people, cx);
        if lobby.has_free_place() {
            cx.emit(Effect::Call { except, cooldown: cx.real(Lobby::CALL_COOLDOWN) });
        }
        cx.ask_for_monthly_news();
        self.begin(Activity::Lobby(lobby), cx);
    }

    /// The series begins once it is dealt. It is shorter if the puzzles run out.
    pub fn request_open(
        &mut self,
        count: usize,
        categories: Vec<String>,
        cx: &Context,
    ) -> &mut DealRequest {
        let needs = (0..count).map(|nth| Need { pool: Pool::Main, optional: nth > 0 }).collect();
        let (alphabet, players) = (cx.settings.alphabet.clone(), Vec::new());
        self.open_request.insert(DealRequest {
            alphabet,
            needs,
            categories,
            players,
            is_night: false,
        })
    }

    /// A lobby that is still waiting for people makes way, and opens again afterwards.
    pub fn put_off_lobby(&mut self, cx: &mut Context) {
        let Activity::Lobby(lobby) = &self.activity else { return };
        if lobby.is_ready() || lobby.is_reserved() {
            return;
        }
        let carryover = self.carryover.edit();
        for member in lobby.roster().members() {
            carryover.hold_seat(&member.person);
        }
        carryover.put_off.insert(lobby.as_last_game()).names.clear();
        cx.note(cx.theme.lobby_put_off());
        self.replace(Activity::IDLE, cx);
    }

    pub fn start_cooldown(&mut self, people: impl IntoIterator<Item = Person>, cx: &Context) {
        self.cooldowns.start(people, cx.real(cx.settings.waits.cooldown), cx.now);
    }

    fn replace(&mut self, activity: Activity, cx: &mut Context) {
        self.activity = activity;
        cx.saves.has_setup = false;
        cx.saves.changed();
    }

    /// Works out the consequences of an input, and returns any deal that must come next.
    pub fn settle(&mut self, cx: &mut Context) -> Option<DealRequest> {
        self.lifecycle().settle(cx);
        match &mut self.activity {
            Activity::Lobby(lobby) if lobby.is_closed() => {
                self.replace(Activity::IDLE, cx);
                night::close(self);
            }
            Activity::Open(open) => {
                let mut was_stopped = false;
                for result in open.results.drain(..) {
                    was_stopped |= result.was_stopped();
                    self.carryover.edit().announcements.extend([Announcement::Open(result)]);
                }
                if open.series().is_over() {
                    let series = open.series().clone();
                    self.carryover.edit().open_run = series.run.clone();
                    self.replace(self.activity.idle_after(cx.settings), cx);
                    night::series_ended(&series, was_stopped, self, cx);
                }
            }
            _ => {}
        }
        if cx.outage().is_none() {
            night::begin_if_due(self, cx);
        }
        let may_begin = cx.outage().is_none() && self.open_request.is_none();
        if may_begin && self.is_idle() {
            self.seat_those_waiting(cx);
        }
        let is_free = may_begin && self.is_idle() && cx.outbox.load < Load::Full;
        if self.auto_start.review(is_free, &mut self.rng, cx) {
            self.request_open(1, Vec::new(), cx);
        }
        match &mut self.activity {
            Activity::Lobby(lobby) => lobby.deal_request(cx),
            _ => self.open_request.clone(),
        }
    }

    fn seat_those_waiting(&mut self, cx: &mut Context) {
        let put_off = self.carryover.edit_lazily().put_off.take();
        if self.carryover.waiting().is_empty() {
            return;
        }
        let put_off = put_off.and_then(|game| game.choice(cx.settings));
        let choice = put_off.or_else(|| GameChoice::usual(cx.settings));
        let people = self
            .carryover
            .edit()
            .take_waiting(choice.as_ref().map_or(usize::MAX, GameChoice::places));
        if let Some(choice) = choice {
            self.open_lobby(choice, &people, cx);
        }
    }

    pub fn dealt(&mut self, deal: Option<Deal>, cx: &mut Context) {
        let is_topped_up = deal.as_ref().is_some_and(|deal| deal.is_topped_up);
        let next = match (&self.activity, self.open_request.take()) {
            (Activity::Lobby(lobby), _) if lobby.is_ready() => {
                self.carryover.edit().last_game = Some(lobby.as_last_game());
                deal.map(|deal| {
                    let (game, format) = (deal.id, lobby.state().format_name.clone());
                    let started = SeatedGame::start(lobby, deal, cx);
                    if let Some(Night::Final { id, .. }) = self.carryover.night {
                        cx.saves.add_history(game, Mode::Seated { format }, Entry::Night(id));
                    }
                    Activity::Game(Box::new(started))
                })
            }
            (Activity::Idle(_), Some(DealRequest { is_night, .. })) => {
                cx.ask_for_monthly_news();
                if is_night {
                    night::dealt(deal.as_ref().map(|deal| deal.id), self, cx);
                }
                let open = deal.and_then(|deal| {
                    OpenGame::start(deal, self.carryover.edit().open_run.take(), is_night, cx)
                });
                open.map(|open| Activity::Open(Box::new(open)))
            }
            _ => return bug!("a table was dealt puzzles that it had not asked for"),
        };
        if next.is_none() {
            cx.note(cx.theme.too_few_puzzles());
            night::close(self);
        } else if is_topped_up {
            cx.note(cx.theme.topped_up());
        }
        self.replace(next.unwrap_or(Activity::IDLE), cx);
    }

    /// A game whose end is saved makes way, and leaves its announcement. That needs no save of its
    /// own, since the stored game would come to this again after a restart.
    pub fn saved(&mut self, milestones: Vec<Milestone>, cx: &mut Context) {
        let Activity::Game(game) = &self.activity else { return };
        let Some(end) = game.end(milestones) else { return };
        let players = game.play().roster().members().iter().map(|member| member.person.clone());
        let (players, winners): (Vec<_>, _) = (players.collect(), end.winners());

        self.start_cooldown(players, cx);
        self.carryover.edit_lazily().announcements.extend([Announcement::GameEnd(end)]);
        self.carryover.edit_lazily().end_night(winners);
        self.activity = self.activity.idle_after(cx.settings);
        cx.saves.has_setup = false;
    }

    /// The next speech: an announcement if one is waiting, or else what the activity has to say.
    pub fn draft(&mut self, speech: Receipt, cx: &mut Context) -> Option<Draft> {
        let announcement = self.carryover.announcements.new_items().first();
        let Some(announcement) = announcement.filter(|_| cx.saves.is_saved()) else {
            return self.lifecycle().draft(cx.outbox.take_notes(), speech, cx);
        };
        // Notes from a later activity must not come before it.
        let notes = if self.is_idle() { cx.outbox.take_notes() } else { Vec::new() };
        let text = announcement.text(notes, cx.settings);
        self.carryover.edit_lazily().announcements.sent(1, speech);
        Some(Draft {
            needs_evidence: true,
            ..Draft::new(text, self.lifecycle().scene(cx.settings))
        })
    }

    pub fn delivered(&mut self, speech: Receipt, scene: &mut Scene, cx: &mut Context) {
        self.carryover.edit_if(|carryover| carryover.announcements.arrived(speech));
        self.lifecycle().delivered(speech, scene, cx);
    }
}
