//! The seats of a game and what each has won. A seat may be one person, a team or a computer.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Money, Score};

/// A place in the order of play, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seat(pub usize);

impl Seat {
    pub const FIRST: Self = Self(0);
}

/// Who makes a seat's moves. The rules care only because a game ends with its last human.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Controller {
    Human,
    Computer,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contestant {
    /// Safe for the rest of the game.
    pub bank: Money,
    /// This round's cash, which buys vowels.
    pub cash: Money,
    /// The worth of this round's prizes, which does not.
    pub prizes: Money,
    pub free_spins: u8,
    pub wild_cards: u8,
    pub million: Option<Million>,
    pub strikes: u8,
    /// Resigned or disqualified.
    pub out: bool,
}

/// How firmly the Million wedge is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Million {
    /// Lost unless its holder solves this round.
    PickedUp,
    Kept,
}

impl Contestant {
    /// What solving now would bank, before any minimum.
    pub fn at_stake(&self) -> Money {
        self.cash + self.prizes
    }

    pub(super) fn go_bankrupt(&mut self) {
        self.cash = Money::ZERO;
        self.prizes = Money::ZERO;
        self.wild_cards = 0;
        self.million = None;
    }

    pub(super) fn close_round(&mut self) {
        self.cash = Money::ZERO;
        self.prizes = Money::ZERO;
        self.million.take_if(|held| *held == Million::PickedUp);
    }

    pub(super) fn leave(&mut self) {
        *self = Self { strikes: self.strikes, out: true, ..Self::default() };
    }
}

/// Indexed by [`Seat`]. `Game` checks every seat that comes from outside or from storage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Contestants(Vec<Contestant>);

impl Contestants {
    pub fn new(count: usize) -> Self {
        Self(vec![Contestant::default(); count])
    }

    pub fn iter(&self) -> impl Iterator<Item = (Seat, &Contestant)> {
        (0..).map(Seat).zip(&self.0)
    }

    pub fn is_playing(&self, seat: Seat) -> bool {
        self.0.get(seat.0).is_some_and(|contestant| !contestant.out)
    }

    pub fn playing(&self) -> impl Iterator<Item = Seat> {
        self.iter().filter(|(_, contestant)| !contestant.out).map(|(seat, _)| seat)
    }

    /// The seats still playing, going once round from `first`.
    pub fn playing_from(&self, first: Seat) -> impl Iterator<Item = Seat> {
        let later = self.playing().filter(move |&seat| seat >= first);
        later.chain(self.playing().filter(move |&seat| seat < first))
    }

    /// The seats still playing, going once round and ending with `last`.
    pub fn playing_after(&self, last: Seat) -> impl Iterator<Item = Seat> {
        self.playing_from(Seat(last.0 + 1))
    }

    pub fn scores(&self, amount: impl Fn(&Contestant) -> Money) -> Vec<Score> {
        self.playing().map(|seat| Score { seat, amount: amount(&self[seat]) }).collect()
    }

    /// Those with the highest total; nobody if that is nothing.
    pub fn leaders(&self) -> Vec<Seat> {
        let best = self.playing().map(|seat| self[seat].bank).max().filter(|&b| b > Money::ZERO);
        self.playing().filter(|&seat| Some(self[seat].bank) == best).collect()
    }

    pub fn close_round(&mut self) {
        self.0.iter_mut().for_each(Contestant::close_round);
    }
}

impl Index<Seat> for Contestants {
    type Output = Contestant;

    fn index(&self, seat: Seat) -> &Contestant {
        &self.0[seat.0]
    }
}

impl IndexMut<Seat> for Contestants {
    fn index_mut(&mut self, seat: Seat) -> &mut Contestant {
        &mut self.0[seat.0]
    }
}
