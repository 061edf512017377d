//! A lobby: people taking seats for a game.

use std::sync::Arc;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use crate::game::{Format, Seat};
use crate::table::roster::{Member, Presence, Roster};
use crate::table::{Identity, Person};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lobby {
    /// Saved as the lobby's setup.
    #[serde(skip)]
    pub format: Arc<Format>,
    pub format_name: String,
    pub seating: Seating,
    pub(in crate::table) roster: Roster,
    /// Runs only while the table is connected.
    #[serde(skip)]
    pub closes: Option<Instant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seating {
    Singles,
    Pairs,
}

impl Lobby {
    pub fn new(format_name: &str, format: &Arc<Format>, seating: Seating) -> Self {
        Self {
            format: Arc::clone(format),
            format_name: format_name.to_owned(),
            seating,
            roster: Roster::default(),
            closes: None,
        }
    }

    fn places_per_seat(&self) -> usize {
        match self.seating {
            Seating::Singles => 1,
            Seating::Pairs => 2,
        }
    }

    pub fn free_places(&self) -> usize {
        let places = self.format.rules.seats * self.places_per_seat();
        places.saturating_sub(self.roster.members.len())
    }

    pub fn empty_seats(&self) -> usize {
        self.format.rules.seats.saturating_sub(self.roster.human_seats())
    }

    pub fn has_room(&self, seat: Seat) -> bool {
        self.roster.team(seat).count() < self.places_per_seat()
    }

    /// An empty seat if there is one, so that strangers are paired only when they must be.
    pub fn free_seat(&self) -> Option<Seat> {
        let mut seats = (0..self.format.rules.seats).map(Seat);
        let empty = seats.clone().nth(self.roster.human_seats());
        empty.or_else(|| seats.find(|&seat| self.has_room(seat)))
    }

    /// Seats a person, or moves them if they are seated.
    pub fn sit(&mut self, person: &Person, seat: Seat) {
        self.roster.members.retain(|member| member.person.identity != person.identity);
        let person = person.clone();
        self.roster.members.push(Member {
            person,
            seat,
            presence: Presence::Here,
            withdrawn: false,
        });
        self.close_ranks();
    }

    pub fn unseat(&mut self, identity: &Identity) -> Option<Person> {
        let at = self.roster.members.iter().position(|m| m.person.identity == *identity)?;
        let member = self.roster.members.remove(at);
        self.close_ranks();
        Some(member.person)
    }

    fn close_ranks(&mut self) {
        let mut taken: Vec<Seat> = self.roster.members.iter().map(|member| member.seat).collect();
        taken.sort();
        taken.dedup();
        for member in &mut self.roster.members {
            member.seat = Seat(taken.partition_point(|&seat| seat < member.seat));
        }
    }
}
