//! A lobby: people taking seats for a game.

use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::context::Context;
use super::lifecycle::Lifecycle;
use super::roster::Roster;
use super::tracked::Tracked;
use super::{DealRequest, Floor, Identity, Person, Scene, SceneKind, Settings};
use crate::cpu::Level;
use crate::game::{CheckedFormat, Seat};
use crate::text::{Line, Style};

#[derive(Debug)]
pub(super) struct Lobby {
    format: CheckedFormat,
    state: Tracked<LobbyState>,
    phase: Phase,
}

/// What is saved beside the format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct LobbyState {
    pub format_name: String,
    pub seating: Seating,
    pub roster: Roster,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Seating {
    Singles,
    Pairs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// With its timeout, which runs only while the table is connected.
    Open(Option<Instant>),
    /// Nobody else is waited for.
    Ready,
    Closed,
}

impl Lobby {
    /// A lobby with nobody in it. It closes unless somebody joins at once.
    pub fn new(format_name: &str, format: &CheckedFormat, seating: Seating) -> Self {
        let roster = Roster::default();
        Self::restore(
            format.clone(),
            LobbyState { format_name: format_name.into(), seating, roster },
        )
    }

    pub fn restore(format: CheckedFormat, state: LobbyState) -> Self {
        Self { format, state: Tracked::saved(state), phase: Phase::Open(None) }
    }

    pub fn format(&self) -> &CheckedFormat {
        &self.format
    }

    pub fn state(&self) -> &LobbyState {
        &self.state
    }

    pub fn roster(&self) -> &Roster {
        &self.state.roster
    }

    pub fn is_closed(&self) -> bool {
        self.phase == Phase::Closed
    }

    /// Present once the game can begin.
    pub fn deal_request(&self) -> Option<DealRequest> {
        (self.phase == Phase::Ready).then(|| DealRequest {
            alphabet: self.format.alphabet.clone(),
            needs: self.format.needs(),
        })
    }

    fn places_per_seat(&self) -> usize {
        match self.state.seating {
            Seating::Singles => 1,
            Seating::Pairs => 2,
        }
    }

    fn free_places(&self) -> usize {
        let places = self.format.rules.seats * self.places_per_seat();
        places.saturating_sub(self.roster().members().len())
    }

    pub fn empty_seats(&self) -> usize {
        self.format.rules.seats.saturating_sub(self.roster().human_seats())
    }

    fn has_room(&self, seat: Seat) -> bool {
        self.roster().team(seat).count() < self.places_per_seat()
    }

    /// An empty seat if there is one, so that strangers are paired only when they must be.
    fn find_seat(&self) -> Option<Seat> {
        let mut seats = (0..self.format.rules.seats).map(Seat);
        let empty = seats.clone().nth(self.roster().human_seats());
        empty.or_else(|| seats.find(|&seat| self.has_room(seat)))
    }

    /// Seats the first person, and calls for more.
    pub fn open(&mut self, person: &Person, cx: &mut Context) {
        let theme = cx.theme;
        self.state.edit().roster.sit(person, Seat::FIRST);
        self.restart_timeout(cx);
        let name = Line::name(&person.name, theme.seat_style(Seat::FIRST));
        let opened = match self.state.seating {
            Seating::Singles => theme.lobby_opened(name, self.free_places()),
            Seating::Pairs => theme.lobby_opened_for_teams(name, self.free_places()),
        };
        let hint = match (cx.settings.computers, cx.settings.start_alone) {
            (true, _) => theme.start_hint(),
            (false, true) => theme.start_alone_hint(),
            (false, false) => Line::default(),
        };
        cx.note(theme.sentences([opened, hint]));
    }

    /// In pairs, `partner` may name somebody to sit with.
    pub fn join(&mut self, person: &Person, partner: &str, cx: &mut Context) -> Result<(), Line> {
        let theme = cx.theme;
        let seat = self.seat_for(person, partner, cx)?.ok_or_else(|| theme.team_is_full())?;
        self.state.edit().roster.sit(person, seat);
        let (roster, free) = (&self.state.roster, self.free_places());
        let Some(member) = roster.member(&person.identity).filter(|_| free > 0) else {
            self.phase = Phase::Ready;
            return Ok(());
        };
        let name = member.name(theme);
        cx.note(match (self.state.seating, roster.team(member.seat).count()) {
            (Seating::Singles, _) => theme.joined(name, free),
            (Seating::Pairs, 1) => theme.joined_new_team(name, free),
            (Seating::Pairs, _) => {
                theme.joined_team(name, roster.narrator(cx.settings).name(member.seat), free)
            }
        });
        Ok(())
    }

    /// `None` if there is no room.
    fn seat_for(&self, person: &Person, partner: &str, cx: &Context) -> Result<Option<Seat>, Line> {
        let seated = self.roster().members().iter().find(|member| member.person.is(person));
        if self.state.seating == Seating::Singles || partner.is_empty() {
            return seated.map_or(Ok(self.find_seat()), |_| Err(cx.theme.already_seated()));
        }
        let seat = self.roster().named(partner).ok_or_else(|| cx.theme.no_such_player())?.seat;
        if seated.is_some_and(|me| me.seat == seat || me.person.identity != person.identity) {
            return Err(cx.theme.already_seated());
        }
        Ok(self.has_room(seat).then_some(seat))
    }

    /// Returns whether the person had a seat.
    pub fn unseat(&mut self, who: &Identity, cx: &mut Context) -> bool {
        let Ok(person) = self.state.try_edit(|state| state.roster.unseat(who).ok_or(())) else {
            return false;
        };
        if self.roster().members().is_empty() {
            self.close(cx.theme.lobby_closed(), cx);
        } else {
            cx.note(
                cx.theme.unjoined(Line::name(&person.name, Style::default()), self.free_places()),
            );
        }
        true
    }

    /// Begins with those who are seated, and these computers.
    pub fn start(&mut self, computers: Vec<Level>) {
        self.state.edit().roster.seat_computers(computers);
        self.phase = Phase::Ready;
    }

    pub fn close(&mut self, why: Line, cx: &mut Context) {
        self.phase = Phase::Closed;
        cx.note(why);
    }

    fn restart_timeout(&mut self, cx: &Context) {
        self.phase = Phase::Open(Some(cx.now + cx.real(cx.settings.waits.lobby)));
    }
}

impl Lifecycle for Lobby {
    fn take_changed(&mut self) -> bool {
        self.state.take_changed()
    }

    fn scene(&self, settings: &Settings) -> Scene {
        let mut seats = self.roster().seat_names(settings);
        seats.resize(self.format.rules.seats, String::new());
        Scene { kind: SceneKind::Lobby, seats, prompt: Line::default(), ..Scene::empty(settings) }
    }

    fn floor(&self) -> Floor {
        Floor { seated: self.roster().identities(), ..Floor::default() }
    }

    fn deadline(&self) -> Option<Instant> {
        match self.phase {
            Phase::Open(timeout) => timeout,
            Phase::Ready | Phase::Closed => None,
        }
    }

    fn tick(&mut self, cx: &mut Context) {
        if self.deadline().is_some_and(|due| due <= cx.now && cx.confirm_timeout(due)) {
            self.close(cx.theme.lobby_timed_out(), cx);
        }
    }

    fn seen(&mut self, person: &Person, _: &mut Context) {
        self.state.edit_if(|state| state.roster.see(person));
    }

    fn left(&mut self, who: &Identity, cx: &mut Context) {
        self.unseat(who, cx);
    }

    /// The lobby goes on with those who are still here.
    fn connected(&mut self, present: &[Person], cx: &mut Context) {
        if self.phase == Phase::Ready {
            return;
        }
        let roster = &mut self.state.edit().roster;
        for identity in roster.identities() {
            match present.iter().find(|person| person.identity == identity) {
                Some(person) => _ = roster.see(person),
                None => _ = roster.unseat(&identity),
            }
        }
        if roster.members().is_empty() {
            return self.close(cx.theme.lobby_closed(), cx);
        }
        let names = cx.theme.all_of(roster.members().iter().map(|member| member.name(cx.theme)));
        cx.note(cx.theme.lobby_recap(names, self.free_places()));
        self.restart_timeout(cx);
    }

    fn disconnected(&mut self) {
        if let Phase::Open(timeout) = &mut self.phase {
            *timeout = None;
        }
    }
}
