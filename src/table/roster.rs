//! Who sits where.

use serde::{Deserialize, Serialize};

use super::records::Player;
use super::{Identity, Person, Settings};
use crate::cpu::Level;
use crate::game::{Controller, Seat};
use crate::text::{Line, Narrator, SeatName, Theme, nick_argument};

/// People hold the first seats, with no gaps, and computers the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Roster {
    /// In order of arrival. Partners share a seat.
    members: Vec<Member>,
    pub computers: Vec<Level>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Member {
    pub person: Person,
    pub seat: Seat,
    pub presence: Presence,
    /// Their partner may play on.
    pub departure: Option<Departure>,
    /// Whether they were still there after the first puzzle, which makes them an opponent.
    pub has_stayed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Departure {
    Resigned,
    Removed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Presence {
    Here,
    /// Missing through no fault of their own, and waited for.
    Awaited,
    Gone,
}

impl Member {
    /// Their name, in their seat's colours.
    pub fn name(&self, theme: &Theme) -> Line {
        Line::name(&self.person.name, theme.seat_style(self.seat))
    }

    /// The same, to get their attention.
    pub fn highlight(&self, theme: &Theme) -> Line {
        Line::styled(&self.person.name, theme.seat_style(self.seat))
    }

    /// Returns whether anything changed. A record gives way only to a better kind, so a new name
    /// does not move a game's winnings.
    fn update(&mut self, person: &Person) -> bool {
        let kind = |person: &Person| person.record.as_ref().map(|record| record.kind);
        let has_better_record = kind(person) > kind(&self.person);
        if has_better_record {
            self.person.record.clone_from(&person.record);
        }
        let is_renamed = self.person.name != person.name;
        self.person.name.clone_from(&person.name);
        let is_back = std::mem::replace(&mut self.presence, Presence::Here) != Presence::Here;
        has_better_record || is_renamed || is_back
    }
}

impl Roster {
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn member(&self, identity: &Identity) -> Option<&Member> {
        self.members.iter().find(|member| member.person.identity == *identity)
    }

    fn member_mut(&mut self, identity: &Identity) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.person.identity == *identity)
    }

    pub fn named(&self, name: &str) -> Option<&Member> {
        let name = nick_argument(name).to_lowercase();
        let mut current = self.members.iter().filter(|member| member.departure.is_none());
        current.find(|member| {
            member.person.name.to_lowercase().split(' ').next() == Some(&name)
                || member.person.name.to_lowercase() == name
        })
    }

    pub fn team(&self, seat: Seat) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(move |member| member.seat == seat && member.departure.is_none())
    }

    pub fn human_seats(&self) -> usize {
        let is_taken = |&seat: &Seat| self.members.iter().any(|member| member.seat == seat);
        (0..).map(Seat).take_while(is_taken).count()
    }

    /// Only a damaged save has any.
    pub fn has_gaps(&self) -> bool {
        self.members.iter().any(|member| member.seat.0 >= self.human_seats())
    }

    pub fn computer_seats(&self) -> impl Iterator<Item = (Seat, Level)> {
        (self.human_seats()..).map(Seat).zip(self.computers.iter().copied())
    }

    pub fn controllers(&self) -> Vec<Controller> {
        let humans = vec![Controller::Human; self.human_seats()];
        [humans, vec![Controller::Computer; self.computers.len()]].concat()
    }

    pub fn identities(&self) -> Vec<Identity> {
        self.members.iter().map(|member| member.person.identity.clone()).collect()
    }

    pub fn narrator<'a>(&self, settings: &'a Settings) -> Narrator<'a> {
        let theme = &settings.theme;
        let humans = (0..self.human_seats()).map(|seat| SeatName {
            name: self.team_name(Seat(seat), theme),
            controller: Controller::Human,
        });
        let computers = (0..self.computers.len()).map(|nth| SeatName {
            name: theme.computer_name(nth),
            controller: Controller::Computer,
        });
        let seats = humans.chain(computers).collect();
        Narrator { theme, look: settings.look, shape: settings.board, seats }
    }

    /// Who acts for a seat in its history: `by` if it is theirs, or else its first player.
    pub fn player(&self, seat: Seat, by: Option<&Identity>, theme: &Theme) -> Player {
        let mover = by.and_then(|who| self.member(who)).filter(|member| member.seat == seat);
        let holder = self.team(seat).next().or(self.members.iter().find(|m| m.seat == seat));
        mover.or(holder).map_or_else(
            || Player::Computer(theme.computer_name(seat.0.saturating_sub(self.human_seats()))),
            |member| Player::from(&member.person),
        )
    }

    pub fn players(&self, theme: &Theme) -> Vec<(Seat, Player)> {
        let people = self.members.iter().map(|member| (member.seat, Player::from(&member.person)));
        people
            .chain(self.computer_seats().map(|(seat, _)| (seat, self.player(seat, None, theme))))
            .collect()
    }

    pub fn seat_names(&self, settings: &Settings) -> Vec<String> {
        self.narrator(settings).seats.into_iter().map(|seat| seat.name).collect()
    }

    /// Those who still hold the seat, or else those who did.
    fn team_name(&self, seat: Seat, theme: &Theme) -> String {
        let held = self.team(seat).next().is_some();
        let named =
            self.members.iter().filter(|m| m.seat == seat && !(held && m.departure.is_some()));
        let names = named.map(|member| member.person.name.clone());
        names
            .reduce(|team, name| format!("{team}{}{name}", theme.team_separator()))
            .unwrap_or_default()
    }

    /// Seats a person, or moves them if they are seated. Seats may be renumbered.
    pub fn sit(&mut self, person: &Person, seat: Seat) {
        self.members.retain(|member| member.person.identity != person.identity);
        let person = person.clone();
        self.members.push(Member {
            person,
            seat,
            presence: Presence::Here,
            departure: None,
            has_stayed: false,
        });
        self.close_gaps();
    }

    /// Seats may be renumbered.
    pub fn unseat(&mut self, identity: &Identity) -> Option<Person> {
        let at = self.members.iter().position(|member| member.person.identity == *identity)?;
        let member = self.members.remove(at);
        self.close_gaps();
        Some(member.person)
    }

    fn close_gaps(&mut self) {
        let mut taken: Vec<Seat> = self.members.iter().map(|member| member.seat).collect();
        taken.sort();
        taken.dedup();
        for member in &mut self.members {
            member.seat = Seat(taken.partition_point(|&seat| seat < member.seat));
        }
    }

    /// Notes that a person is here, under this name. Returns whether that is news.
    pub fn see(&mut self, person: &Person) -> bool {
        self.member_mut(&person.identity).is_some_and(|member| member.update(person))
    }

    /// Returns whether that is news.
    pub fn set_presence(&mut self, identity: &Identity, presence: Presence) -> bool {
        let member = self.member_mut(identity);
        member.is_some_and(|member| std::mem::replace(&mut member.presence, presence) != presence)
    }

    /// Returns whether anybody was `from`.
    pub fn replace_presence(&mut self, from: Presence, to: Presence) -> bool {
        let members = self.members.iter_mut().filter(|member| member.presence == from);
        members.map(|member| member.presence = to).count() > 0
    }

    pub fn withdraw(&mut self, identity: &Identity, how: Departure) {
        if let Some(member) = self.member_mut(identity) {
            member.departure = Some(how);
        }
    }

    /// The first puzzle is over, so those who are in a seat that still plays have stayed.
    pub fn mark_stayers(&mut self, is_playing: impl Fn(Seat) -> bool) {
        for member in &mut self.members {
            member.has_stayed |= is_playing(member.seat)
                && member.departure.is_none()
                && member.presence != Presence::Gone;
        }
    }

    /// Gives one person's place, with all that it has won, to somebody who has none.
    pub fn hand_over(&mut self, old: &Identity, new: Person) {
        if let Some(member) = self.member_mut(old) {
            (member.person, member.presence) = (new, Presence::Here);
        }
    }
}
