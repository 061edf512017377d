//! A lobby: people taking seats for a game.

mod reserved;

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::context::Context;
use super::lifecycle::Lifecycle;
use super::roster::Roster;
use super::tracked::Tracked;
use super::{DealRequest, Floor, Identity, Load, Person, Scene, SceneKind, Settings};
use crate::cpu::Level;
use crate::game::{CheckedFormat, Seat};
use crate::text::Line;

const STALL: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub(super) struct Lobby {
    format: CheckedFormat,
    state: Tracked<LobbyState>,
    phase: Phase,
    /// When its people last changed.
    stirred_at: Option<Instant>,
}

/// What is saved beside the format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct LobbyState {
    pub format_name: String,
    pub seating: Seating,
    pub categories: Vec<String>,
    pub roster: Roster,
    /// Unless it is empty, the seats go to the first of these who want them.
    #[serde(default)]
    reserved: Vec<Person>,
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
    /// Ready, and the channel has been told that other games are in the way.
    WaitingForRoom,
    Closed,
}

/// What the first player chose.
#[derive(Clone, Debug)]
pub(super) struct GameChoice {
    pub format_name: String,
    pub format: CheckedFormat,
    pub seating: Seating,
    /// Unless it is empty, every puzzle is from one of these.
    pub categories: Vec<String>,
}

impl GameChoice {
    /// `None` where no seated game is offered.
    pub fn usual(settings: &Settings) -> Option<Self> {
        let (name, format) = settings.formats.get_key_value(&settings.default_format)?;
        Some(Self {
            format_name: name.clone(),
            format: format.clone(),
            seating: Seating::Singles,
            categories: Vec::new(),
        })
    }

    pub fn places(&self) -> usize {
        self.format.rules.seats * self.seating.places_per_seat()
    }
}

/// What a rematch repeats. It may be kept for long, so it holds nobody's address.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct LastGame {
    format_name: String,
    seats: usize,
    seating: Seating,
    categories: Vec<String>,
    pub names: Vec<String>,
}

impl LastGame {
    /// `None` if its format is no longer offered.
    pub fn choice(&self, settings: &Settings) -> Option<GameChoice> {
        let Self { format_name, seats, seating, categories, .. } = self.clone();
        let format = settings.formats.get(&format_name)?.with_seats(seats)?;
        Some(GameChoice { format_name, format, seating, categories })
    }
}

impl Seating {
    fn places_per_seat(self) -> usize {
        match self {
            Self::Singles => 1,
            Self::Pairs => 2,
        }
    }
}

impl Lobby {
    /// Those who asked to be told of a lobby are called at most this often.
    pub const CALL_COOLDOWN: Duration = Duration::from_secs(30 * 60);

    fn new(GameChoice { format_name, format, seating, categories }: GameChoice) -> Self {
        Self::restore(
            format,
            LobbyState {
                format_name,
                seating,
                categories,
                roster: Roster::default(),
                reserved: Vec::new(),
            },
        )
    }

    /// Seats the first people, and calls for more.
    pub fn open(choice: GameChoice, people: &[Person], cx: &mut Context) -> Self {
        let (mut lobby, theme) = (Self::new(choice), cx.theme);
        for person in people {
            let Some(seat) = lobby.find_seat() else { break };
            lobby.state.edit().roster.sit(person, seat);
        }
        lobby.wait_for_more(cx.settings.waits.lobby, cx);
        if lobby.is_ready() {
            return lobby;
        }
        let (LobbyState { format_name, seating, categories, roster, .. }, free) =
            (&*lobby.state, lobby.free_places());
        let format_name = theme.format_word(format_name);
        let format = match categories.first() {
            Some(category) => theme.themed_format(format_name, category.as_str()),
            None => Line::plain(format_name),
        };
        let opened = match (roster.members(), seating) {
            ([first], Seating::Singles) => theme.lobby_opened(first.name(theme), format, free),
            ([first], Seating::Pairs) => {
                theme.lobby_opened_for_teams(first.name(theme), format, free)
            }
            (all, _) => theme.next_lobby(
                theme.all_of(all.iter().map(|it| it.highlight(theme))),
                format,
                free,
            ),
        };
        let hint = match (cx.settings.computers, cx.settings.start_alone) {
            _ if cx.outbox.load == Load::Full => theme.no_room_yet(),
            (true, _) => theme.start_hint(),
            (false, true) => theme.start_alone_hint(),
            (false, false) => Line::default(),
        };
        cx.note(theme.sentences([opened, hint]));
        lobby
    }

    /// Its game begins once the table is connected.
    pub fn of_computers(choice: GameChoice, levels: &[Level]) -> Self {
        let mut lobby = Self::new(choice);
        lobby.start(levels.to_vec());
        lobby
    }

    pub fn restore(format: CheckedFormat, state: LobbyState) -> Self {
        Self { format, state: Tracked::saved(state), phase: Phase::Open(None), stirred_at: None }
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

    pub fn is_ready(&self) -> bool {
        matches!(self.phase, Phase::Ready | Phase::WaitingForRoom)
    }

    /// Whether nobody has come for so long that an open puzzle may go first.
    pub fn has_stalled(&self, cx: &Context) -> bool {
        let is_quiet = self.stirred_at.is_some_and(|at| at + cx.real(STALL) <= cx.now);
        is_quiet && !self.is_ready() && !self.is_reserved()
    }

    pub fn has_free_place(&self) -> bool {
        self.free_places() > 0
    }

    pub fn as_last_game(&self) -> LastGame {
        let LobbyState { format_name, seating, categories, roster, .. } =
            LobbyState::clone(&self.state);
        let names = roster.members().iter().map(|member| member.person.name.clone()).collect();
        LastGame { format_name, seats: self.format.rules.seats, seating, categories, names }
    }

    /// Present once the game can begin. If the connection has no room for it, it says so once.
    pub fn deal_request(&mut self, cx: &mut Context) -> Option<DealRequest> {
        if !self.is_ready() || !cx.outbox.is_connected() {
            return None;
        }
        if cx.outbox.load == Load::Full {
            if std::mem::replace(&mut self.phase, Phase::WaitingForRoom) == Phase::Ready {
                cx.note(cx.theme.waiting_for_room());
            }
            return None;
        }
        let (alphabet, categories) = (self.format.alphabet.clone(), self.state.categories.clone());
        let players = self.roster().members().iter().flat_map(|it| it.person.marks()).collect();
        Some(DealRequest {
            alphabet,
            needs: self.format.needs(),
            categories,
            players,
            is_night: false,
        })
    }

    fn free_places(&self) -> usize {
        let places = self.format.rules.seats * self.state.seating.places_per_seat();
        places.saturating_sub(self.roster().members().len())
    }

    pub fn empty_seats(&self) -> usize {
        self.format.rules.seats.saturating_sub(self.roster().human_seats())
    }

    fn has_room(&self, seat: Seat) -> bool {
        self.roster().team(seat).count() < self.state.seating.places_per_seat()
    }

    /// An empty seat if there is one, so that strangers are paired only when they must be.
    fn find_seat(&self) -> Option<Seat> {
        let mut seats = (0..self.format.rules.seats).map(Seat);
        let empty = seats.clone().nth(self.roster().human_seats());
        empty.or_else(|| seats.find(|&seat| self.has_room(seat)))
    }

    /// In pairs, `partner` may name somebody to sit with.
    pub fn join(&mut self, person: &Person, partner: &str, cx: &mut Context) -> Result<(), Line> {
        let theme = cx.theme;
        let seat = self.seat_for(person, partner, cx)?.ok_or_else(|| {
            if self.has_free_place() { theme.team_is_full() } else { theme.game_is_running() }
        })?;
        self.state.edit().roster.sit(person, seat);
        self.wait_for_more(cx.settings.waits.lobby / 2, cx);
        let (roster, free) = (&self.state.roster, self.free_places());
        let Some(member) = roster.member(&person.identity).filter(|_| free > 0) else {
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
        if self.roster().members().is_empty() && !self.is_reserved() {
            self.close(cx.theme.lobby_closed(), cx);
        } else {
            if self.is_ready() {
                self.wait_for_more(cx.settings.waits.lobby, cx);
            }
            cx.note(cx.theme.unjoined(Line::quiet(&person.name), self.free_places()));
        }
        true
    }

    /// Begins with those who are seated, and these computers.
    pub fn start(&mut self, computers: Vec<Level>) {
        self.state.edit().roster.computers = computers;
        self.phase = Phase::Ready;
    }

    pub fn close(&mut self, why: Line, cx: &mut Context) {
        self.phase = Phase::Closed;
        cx.note(why);
    }

    /// The people have changed, so any computers go. Unless it is full, it waits at least `time`.
    fn wait_for_more(&mut self, time: Duration, cx: &Context) {
        self.state.edit().roster.computers.clear();
        self.stirred_at = Some(cx.now);
        if self.is_reserved() {
            return self.wait_for_the_best(cx);
        }
        let timeout = self.deadline().max(Some(cx.now + cx.real(time)));
        self.phase = if self.has_free_place() { Phase::Open(timeout) } else { Phase::Ready };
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
            Phase::Ready | Phase::WaitingForRoom | Phase::Closed => None,
        }
    }

    fn tick(&mut self, cx: &mut Context) {
        if self.deadline().is_some_and(|due| due <= cx.now && cx.confirm_timeout(due)) {
            match self.roster().members().len() {
                _ if !self.is_reserved() => self.close(cx.theme.lobby_timed_out(), cx),
                0 | 1 => self.close(cx.theme.no_final(), cx),
                _ => self.start(Vec::new()),
            }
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
        if self.roster().members().is_empty() && !self.is_reserved() {
            return;
        }
        let roster = &mut self.state.edit().roster;
        for identity in roster.identities() {
            match present.iter().find(|person| person.identity == identity) {
                Some(person) => _ = roster.see(person),
                None => _ = roster.unseat(&identity),
            }
        }
        if self.is_reserved() {
            return self.invite_finalists(cx);
        }
        let roster = self.roster();
        if roster.members().is_empty() {
            return self.close(cx.theme.lobby_closed(), cx);
        }
        let names = cx.theme.all_of(roster.members().iter().map(|member| member.name(cx.theme)));
        self.wait_for_more(cx.settings.waits.lobby, cx);
        if self.has_free_place() {
            cx.note(cx.theme.lobby_recap(names, self.free_places()));
        }
    }

    fn disconnected(&mut self) {
        if let Phase::Open(timeout) = &mut self.phase {
            *timeout = None;
        }
    }
}
