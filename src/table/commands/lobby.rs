//! Opening a lobby, taking and leaving seats, and starting the game.

use std::sync::Arc;
use std::time::Instant;

use super::{Answer, DONE, Request};
use crate::cpu::Level;
use crate::table::sitting::{Lobby, Seating, Sitting};
use crate::table::{Effect, Identity, Person, Table};
use crate::text::{Line, Word};

impl Table {
    pub(super) fn open_lobby(&mut self, request: &Request) -> Answer {
        let settings = Arc::clone(&self.settings);
        let theme = &settings.theme;
        match self.sitting {
            Sitting::Lobby(_) if self.is_involved(request.person()) => {
                return Err(theme.already_seated());
            }
            Sitting::Lobby(_) => return Err(theme.lobby_is_open()),
            _ if !self.is_at_rest() => return Err(theme.game_is_running()),
            Sitting::Game(_) => self.retire_game(request.now),
            Sitting::Idle => {}
        }
        self.require_rested(request)?;
        let mut lobby = self.lobby_for(request.argument)?;
        lobby.sit(request.person(), lobby.free_seat().unwrap_or_default());
        lobby.closes = Some(request.now + self.pace().real(settings.waits.lobby));

        let (name, free) = (self.name_in(&lobby, request.person()), lobby.free_places());
        let opened = match lobby.seating {
            Seating::Singles => theme.lobby_opened(name, free),
            Seating::Pairs => theme.lobby_opened_for_teams(name, free),
        };
        let hint = match (settings.computers, settings.start_alone) {
            (true, _) => theme.start_hint(),
            (false, true) => theme.start_alone_hint(),
            (false, false) => Line::default(),
        };
        self.replace_sitting(Sitting::Lobby(lobby));
        self.note(theme.sentences([opened, hint]));
        DONE
    }

    /// Reads a format's name and the word for teams, in either order.
    fn lobby_for(&self, argument: &str) -> Result<Lobby, Line> {
        let settings = &self.settings;
        let (mut name, mut seating) = (settings.default_format.clone(), Seating::Singles);
        for word in argument.split_whitespace() {
            match settings.theme.meaning(word) {
                Some(Word::Teams) => seating = Seating::Pairs,
                _ => name = word.to_lowercase(),
            }
        }
        let format = settings.formats.get(&name).ok_or_else(|| {
            let names = settings.formats.keys().map(|name| Line::plain(name));
            settings.theme.unknown_format(settings.theme.one_of(names))
        })?;
        Ok(Lobby::new(&name, format, seating))
    }

    pub(super) fn join(&mut self, request: &Request) -> Answer {
        let (theme, person) = (Arc::clone(&self.settings.theme), request.person());
        let mut lobby = self.lobby()?.clone();
        self.require_rested(request)?;
        let seated = lobby.roster.members.iter().find(|member| member.person.is(person));
        let seat = match (lobby.seating, request.argument) {
            (Seating::Singles, _) | (_, "") if seated.is_some() => {
                return Err(theme.already_seated());
            }
            (Seating::Singles, _) | (_, "") => lobby.free_seat(),
            (Seating::Pairs, partner) => {
                let seat = lobby.roster.named(partner).ok_or_else(|| theme.no_such_player())?.seat;
                if seated.is_some_and(|me| me.seat == seat || me.person.identity != person.identity)
                {
                    return Err(theme.already_seated());
                }
                lobby.has_room(seat).then_some(seat)
            }
        };
        lobby.sit(person, seat.ok_or_else(|| theme.team_is_full())?);

        let (name, free) = (self.name_in(&lobby, person), lobby.free_places());
        let seat = lobby.roster.member(&person.identity).map(|m| m.seat).unwrap_or_default();
        match lobby.roster.team(seat).count() {
            _ if free == 0 => self.effects.push(Effect::Deal(Arc::clone(&lobby.format))),
            1 if lobby.seating == Seating::Singles => self.note(theme.joined(name, free)),
            1 => self.note(theme.joined_new_team(name, free)),
            _ => {
                let team = lobby.roster.narrator(&self.settings).name(seat);
                self.note(theme.joined_team(name, team, free));
            }
        }
        self.sitting = Sitting::Lobby(lobby);
        self.ledger.note_change();
        DONE
    }

    pub(super) fn unjoin(&mut self, request: &Request) -> Answer {
        let identity = &request.person().identity;
        if self.sitting.running().is_some_and(|session| session.seat_of(identity).is_some()) {
            return Err(self.settings.theme.too_late_to_unjoin());
        }
        self.lobby()?;
        if self.free_seat(identity) { DONE } else { Err(self.settings.theme.not_seated()) }
    }

    pub(super) fn start(&mut self, request: &Request) -> Answer {
        let settings = Arc::clone(&self.settings);
        let theme = &settings.theme;
        let mut lobby = self.lobby()?.clone();
        lobby.roster.member(&request.person().identity).ok_or_else(|| theme.not_seated())?;
        let level = match theme.meaning(request.argument) {
            None if request.argument.is_empty() => Some(Level::default()),
            Some(Word::Easy) => Some(Level::Easy),
            Some(Word::Normal) => Some(Level::Normal),
            Some(Word::Hard) => Some(Level::Hard),
            Some(Word::Alone) => None,
            _ => return Err(theme.start_usage()),
        };
        match level {
            _ if lobby.empty_seats() == 0 => {}
            Some(_) if !settings.computers => return Err(theme.computers_are_off()),
            Some(level) => lobby.roster.computers = vec![level; lobby.empty_seats()],
            None if !settings.start_alone => return Err(theme.alone_is_off()),
            None => {}
        }
        self.effects.push(Effect::Deal(Arc::clone(&lobby.format)));
        self.sitting = Sitting::Lobby(lobby);
        DONE
    }

    /// Returns whether the person had a seat in the lobby.
    pub(in crate::table) fn free_seat(&mut self, identity: &Identity) -> bool {
        let Sitting::Lobby(lobby) = &mut self.sitting else { return false };
        let Some(person) = lobby.unseat(identity) else { return false };
        if lobby.roster.members.is_empty() {
            self.close_lobby(self.settings.theme.lobby_closed());
        } else {
            let note = self.settings.theme.unjoined(person.name.as_str(), lobby.free_places());
            self.note(note);
            self.ledger.note_change();
        }
        true
    }

    pub(super) fn close_lobby(&mut self, note: Line) {
        self.replace_sitting(Sitting::Idle);
        self.note(note);
    }

    pub(in crate::table) fn close_lobby_if_due(&mut self, now: Instant) {
        if self.lobby().is_ok_and(|lobby| lobby.closes.is_some_and(|closes| closes <= now)) {
            self.close_lobby(self.settings.theme.lobby_timed_out());
        }
    }

    /// After a disconnection, a lobby goes on with those who are still here.
    pub(in crate::table) fn reopen_lobby(&mut self, present: &[Person], now: Instant) {
        let (theme, pace) = (&self.settings.theme, self.pace());
        let Sitting::Lobby(lobby) = &mut self.sitting else { return };
        if !lobby.roster.computers.is_empty() {
            return self.effects.push(Effect::Deal(Arc::clone(&lobby.format)));
        }
        for identity in lobby.roster.identities() {
            match present.iter().find(|person| person.identity == identity) {
                Some(person) => _ = lobby.roster.see(person),
                None => _ = lobby.unseat(&identity),
            }
        }
        if lobby.roster.members.is_empty() {
            return self.close_lobby(theme.lobby_closed());
        }
        lobby.closes = Some(now + pace.real(self.settings.waits.lobby));
        let narrator = lobby.roster.narrator(&self.settings);
        let names = lobby.roster.members.iter().map(|m| narrator.name_in(m.seat, &m.person.name));
        let recap = theme.lobby_recap(theme.all_of(names), lobby.free_places());
        self.note(recap);
        self.ledger.note_change();
    }

    fn lobby(&self) -> Result<&Lobby, Line> {
        match &self.sitting {
            Sitting::Lobby(lobby) => Ok(lobby),
            _ if self.is_at_rest() => Err(self.settings.theme.no_game()),
            _ => Err(self.settings.theme.game_is_running()),
        }
    }

    fn require_rested(&self, request: &Request) -> Result<(), Line> {
        let person = request.person();
        let same = |other: &Person| {
            other.is(person) || other.record.is_some() && other.record == person.record
        };
        match self.resting.iter().find(|(other, until)| *until > request.now && same(other)) {
            Some(&(_, until)) => Err(self.settings.theme.cooling_down(until - request.now)),
            None => Ok(()),
        }
    }

    fn name_in(&self, lobby: &Lobby, person: &Person) -> Line {
        let seat = lobby.roster.member(&person.identity).map(|member| member.seat);
        Line::styled(&person.name, self.settings.theme.seat_style(seat.unwrap_or_default()))
    }
}
