//! Who sits where.

use serde::{Deserialize, Serialize};

use super::{Identity, Person, RecordKind, Settings};
use crate::cpu::Level;
use crate::game::{Controller, Seat};
use crate::text::{Narrator, Theme, Voice};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Roster {
    /// In order of arrival. Partners share a seat.
    pub members: Vec<Member>,
    /// In the seats after the last person's.
    pub computers: Vec<Level>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Member {
    pub person: Person,
    pub seat: Seat,
    pub presence: Presence,
    /// Resigned or removed, though a partner may play on.
    pub withdrawn: bool,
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

impl Person {
    /// Whether two people are one, perhaps on two connections.
    pub(super) fn is(&self, other: &Self) -> bool {
        self.identity == other.identity
            || self.record.as_ref().zip(other.record.as_ref()).is_some_and(|(one, other)| {
                [one.kind, other.kind] == [RecordKind::Verified; 2] && one.key == other.key
            })
    }
}

impl Roster {
    pub fn member(&self, identity: &Identity) -> Option<&Member> {
        self.members.iter().find(|member| member.person.identity == *identity)
    }

    pub fn member_mut(&mut self, identity: &Identity) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.person.identity == *identity)
    }

    pub fn named(&self, name: &str) -> Option<&Member> {
        let name = name.to_lowercase();
        let mut current = self.members.iter().filter(|member| !member.withdrawn);
        current.find(|member| member.person.name.to_lowercase() == name)
    }

    /// Notes that a person is here, under this name. Returns whether that is news.
    pub fn see(&mut self, person: &Person) -> bool {
        self.member_mut(&person.identity).is_some_and(|member| member.update(person))
    }

    pub fn team(&self, seat: Seat) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(move |member| member.seat == seat && !member.withdrawn)
    }

    /// Seats fill from the first, with no gaps.
    pub fn human_seats(&self) -> usize {
        let is_taken = |&seat: &Seat| self.members.iter().any(|member| member.seat == seat);
        (0..).map(Seat).take_while(is_taken).count()
    }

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
        let humans = (0..self.human_seats()).map(|seat| Voice {
            name: self.team_name(Seat(seat), theme),
            controller: Controller::Human,
        });
        let computers = (0..self.computers.len())
            .map(|nth| Voice { name: theme.computer_name(nth), controller: Controller::Computer });
        let seats = humans.chain(computers).collect();
        Narrator { theme, look: settings.look, shape: settings.board, seats }
    }

    /// Those who still hold the seat, or else those who did.
    fn team_name(&self, seat: Seat, theme: &Theme) -> String {
        let held = self.team(seat).next().is_some();
        let named = self.members.iter().filter(|m| m.seat == seat && !(held && m.withdrawn));
        let names = named.map(|member| member.person.name.clone());
        names
            .reduce(|team, name| format!("{team}{}{name}", theme.team_separator()))
            .unwrap_or_default()
    }
}
