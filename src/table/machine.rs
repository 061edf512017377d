//! The table itself: it takes each input in, saves what changed, and only then speaks.

use std::sync::Arc;
use std::time::Instant;

use super::activity::Activity;
use super::carryover::Carryover;
use super::context::{Context, Services};
use super::evidence::Evidence;
use super::lobby::{GameChoice, Lobby};
use super::outbox::{Draft, Outbox};
use super::save_state::SaveState;
use super::screen::Screen;
use super::state::TableState;
use super::{
    AnyInput, Effect, Floor, HostInput, Input, Output, Receipt, RestoreError, SavedGame, Settings,
    commands, night, snapshot,
};
use crate::cpu::Level;
use crate::game::bug;

#[derive(Debug)]
pub struct Table {
    settings: Arc<Settings>,
    state: TableState,
    services: Services,
    /// As the front end last heard it.
    floor: Floor,
}

impl Table {
    pub fn new(settings: Arc<Settings>, seed: u64) -> Self {
        Self::with(settings, TableState::new(Activity::IDLE, Carryover::default(), seed))
    }

    pub fn restore(
        settings: Arc<Settings>,
        seed: u64,
        saved: &SavedGame,
    ) -> Result<Self, RestoreError> {
        Ok(Self::with(settings, snapshot::restore(saved, seed)?))
    }

    /// A table whose game of the default format, among computers alone, begins once it is connected.
    pub fn exhibition(settings: Arc<Settings>, seed: u64, players: &[Level]) -> Self {
        let lobby = GameChoice::usual(&settings).map(|choice| Lobby::of_computers(choice, players));
        let activity = lobby.map_or(Activity::IDLE, Activity::Lobby);
        Self::with(settings, TableState::new(activity, Carryover::default(), seed))
    }

    fn with(settings: Arc<Settings>, state: TableState) -> Self {
        let activity = state.activity.lifecycle();
        let services = Services {
            saves: SaveState::default(),
            outbox: Outbox::default(),
            evidence: Evidence::default(),
            screen: Screen::new(activity.scene(&settings)),
        };
        Self { floor: state.floor(), settings, state, services }
    }

    pub fn floor(&self) -> Floor {
        self.state.floor()
    }

    /// Whether it would keep more news for its channel.
    pub fn has_room_for_news(&self) -> bool {
        self.state.carryover.has_room_for_news()
    }

    /// When the table next needs a [`HostInput::Tick`].
    pub fn deadline(&self) -> Option<Instant> {
        let Services { saves, evidence, .. } = &self.services;
        let waits_for_evidence = |due: &Instant| evidence.asked_at.is_some_and(|at| *due <= at);
        let own = self.state.deadline().filter(|due| !waits_for_evidence(due));
        own.into_iter().chain(saves.retry_at()).min()
    }

    pub fn handle(&mut self, input: impl Into<AnyInput>, now: Instant) -> Vec<Effect> {
        let input = input.into();
        if let AnyInput::Host(HostInput::Reconfigured(settings)) = &input {
            self.settings = Arc::clone(settings);
        }
        let Self { settings, state, services, floor } = self;
        let mut cx = Context::new(settings, services, now);
        if let Some(game) = state.game_mut() {
            game.count_time(now);
        }
        match input {
            AnyInput::FrontEnd(input) => from_front_end(input, state, &mut cx),
            AnyInput::Host(input) => from_host(input, state, &mut cx),
        }
        match state.settle(&mut cx).map(Effect::Deal).or_else(|| save(state, &mut cx)) {
            Some(request) => cx.emit(request),
            None => speak(state, floor, &mut cx),
        }
        if let Some(scene) = cx.screen.take(cx.outbox.is_connected(), settings) {
            cx.emit(Effect::Show(scene));
        }
        cx.effects
    }

    #[cfg(test)]
    pub(super) fn state(&self) -> &TableState {
        &self.state
    }

    #[cfg(test)]
    pub(super) fn state_mut(&mut self) -> &mut TableState {
        &mut self.state
    }
}

fn from_front_end(input: Input, state: &mut TableState, cx: &mut Context) {
    match input {
        Input::Line(line) => commands::read_line(line, state, cx),
        Input::Seen(person) => state.seen(&person, cx),
        Input::Left(who) => {
            state.stop_waiting(&who);
            state.lifecycle().left(&who, cx);
        }
        Input::CutOff(who) => {
            state.stop_waiting(&who);
            state.lifecycle().cut_off(&who, cx);
        }
        Input::Connected(present) => {
            cx.outbox.connect();
            cx.screen.refresh();
            state.connected(&present, cx);
        }
        Input::Disconnected => {
            cx.outbox.disconnect();
            cx.evidence.asked_at = None;
            state.disconnected(cx);
        }
        Input::Delivered(receipt) => deliver(receipt, state, cx),
        Input::Confirmed(probe) => {
            cx.evidence.confirm(probe);
            state.lifecycle().tick(cx);
        }
        Input::Namesake(person) => commands::explain_seat(person, state, cx),
        Input::Identified(request, person) => commands::hand_over(*request, person, state, cx),
        Input::Notice(notice) => commands::pass_on(notice, state, cx),
        Input::Visibility(visibility) => cx.screen.set_visibility(visibility),
        Input::Load(load) => cx.outbox.load = load,
    }
}

fn from_host(input: HostInput, state: &mut TableState, cx: &mut Context) {
    match input {
        HostInput::Tick => state.lifecycle().tick(cx),
        HostInput::Reconfigured(_) => cx.screen.refresh(),

        HostInput::Saved(milestones) => {
            cx.saves.succeeded();
            state.saved(milestones, cx);
        }
        HostInput::Corrected { is_erasure } => state.corrected(is_erasure, cx),
        HostInput::Uncredited(texts) => {
            if state.lifecycle().uncredit(&texts) {
                cx.saves.has_setup = false;
            }
        }
        HostInput::SaveFailed => cx.saves.failed(cx.now),
        HostInput::Dealt(deal) => state.dealt(deal, cx),
        HostInput::Subscribers(names) => commands::call(names, state, cx),
        HostInput::Announce(news) => state.announce(news),
        HostInput::Night(categories) => night::plan(categories, state, cx),
        HostInput::NightMissed => night::skip(state),
        HostInput::Note(line) => cx.note(line),
        HostInput::Answered(asked, answer) => commands::answered(*asked, answer, state, cx),
        HostInput::Act(acting) => commands::carry_out(*acting, state, cx),
        HostInput::CpuMoved(moved) => {
            if let Some(game) = state.game_mut() {
                game.cpu_moved(moved, cx.settings);
            }
        }
    }
}

/// The save that must come before anything is said, if there is one.
fn save(state: &mut TableState, cx: &mut Context) -> Option<Effect> {
    if state.take_changed() {
        cx.saves.changed();
    }
    if !cx.saves.is_due(cx.now) {
        return None;
    }
    match snapshot::save(state, cx.saves.has_setup) {
        Ok(action) => Some(Effect::Save(cx.saves.save(action))),
        Err(error) => {
            bug!("a table cannot be written as JSON: {error}");
            cx.saves.failed(cx.now);
            None
        }
    }
}

fn speak(state: &mut TableState, told: &mut Floor, cx: &mut Context) {
    let floor = state.floor();
    if floor != *told {
        told.clone_from(&floor);
        cx.tell(Output::Floor(floor));
    }
    while let Some(draft) = cx.outbox.next_receipt().and_then(|speech| state.draft(speech, cx)) {
        if draft.scene.subject() != cx.latest_scene().subject() {
            cx.tell(Output::Overtaken);
        }
        let shows_letters = draft.scene.board() != cx.latest_scene().board();
        let draft = Draft { needs_evidence: draft.needs_evidence || shows_letters, ..draft };
        match cx.outbox.push(draft, cx.settings) {
            Some(speech) => cx.tell(Output::Say(speech)),
            None => deliver(Receipt::default(), state, cx),
        }
    }
    if let Some(request) = state.game_mut().and_then(|game| game.cpu_request(cx)) {
        cx.emit(Effect::RunCpu(request));
    }
}

fn deliver(up_to: Receipt, state: &mut TableState, cx: &mut Context) {
    while let Some((speech, mut scene)) = cx.outbox.pop_delivered(up_to) {
        state.delivered(speech, &mut scene, cx);
        cx.screen.show(scene);
    }
}
