//! The wheel: its layout, where it stops, and the wedges that leave it.

use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::{Money, SeededRng, Token, Wedge};

pub const PEGS_PER_WEDGE: usize = 3;
const MAX_WEDGES: usize = 48;
/// How many wedges a [`Strip`] shows on each side of the pointer.
const STRIP_REACH: usize = 2;

/// A place where the wheel can stop, counted from the first peg of the first wedge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Peg(pub usize);

impl Peg {
    /// The position of its wedge.
    pub fn position(self) -> usize {
        self.0 / PEGS_PER_WEDGE
    }

    fn middle_of(position: usize) -> Self {
        Self(position * PEGS_PER_WEDGE + PEGS_PER_WEDGE / 2)
    }
}

/// The wedges of a wheel in order. Never empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, SmartDefault)]
#[serde(try_from = "Vec<Wedge>")]
pub struct Layout(#[default(vec![Wedge::LoseATurn])] Vec<Wedge>);

impl TryFrom<Vec<Wedge>> for Layout {
    type Error = String;

    fn try_from(wedges: Vec<Wedge>) -> Result<Self, String> {
        match wedges.len() {
            1..=MAX_WEDGES => Ok(Self(wedges)),
            count => Err(format!("a wheel needs 1 to {MAX_WEDGES} wedges, not {count}")),
        }
    }
}

impl Layout {
    pub fn wedges(&self) -> &[Wedge] {
        &self.0
    }

    pub fn top_value(&self) -> Option<Money> {
        self.0.iter().filter_map(|wedge| wedge.cash()).max()
    }

    pub fn pegs(&self) -> usize {
        self.0.len() * PEGS_PER_WEDGE
    }

    pub fn sectors(&self) -> impl Iterator<Item = Sector> {
        (0..self.0.len()).map(|position| self.sector(position))
    }

    /// Positions past the end go round again.
    fn sector(&self, position: usize) -> Sector {
        let position = position % self.0.len();
        let wedge = self.0[position];
        Sector { position, wedge, top: wedge.cash().is_some() && wedge.cash() == self.top_value() }
    }

    /// What stopping on a peg means: the Million wedge is a Bankrupt on all but its middle peg.
    pub fn at(&self, peg: Peg) -> Wedge {
        match self.sector(peg.position()).wedge {
            Wedge::Token(Token::Million, _) if peg != Peg::middle_of(peg.position()) => {
                Wedge::Bankrupt
            }
            wedge => wedge,
        }
    }
}

/// A wedge with what is needed to colour it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sector {
    pub position: usize,
    pub wedge: Wedge,
    /// Whether it holds the wheel's highest cash value.
    pub top: bool,
}

/// The part of the wheel around the pointer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strip {
    pub before: [Sector; STRIP_REACH],
    pub landed: Sector,
    pub after: [Sector; STRIP_REACH],
}

/// The wheel as it stands in a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wheel {
    pub layout: Layout,
    pub pointer: Peg,
    /// Tells a watcher that the wheel was spun, even if it stopped on the same peg.
    pub spins: u32,
    /// Tokens stay off later rounds' wheels too.
    taken: Vec<(usize, Token)>,
}

impl Wheel {
    pub fn new(layout: Layout) -> Self {
        Self { layout, ..Self::default() }
    }

    pub(super) fn mount(&mut self, layout: &Layout) {
        self.layout = layout.clone();
        self.pointer = Peg(self.pointer.0 % layout.pegs());
        self.clear_taken();
    }

    pub fn spin(&mut self, rng: &mut SeededRng) {
        self.stop_on(Peg(rng.below(self.layout.pegs())));
    }

    /// The bot's own spin. It stops only on cash, and `aimed_percent` of the time on one of the
    /// `aimed_pegs` centred on the top value.
    pub(super) fn spin_for_cash(
        &mut self,
        rng: &mut SeededRng,
        aimed_percent: usize,
        aimed_pegs: usize,
    ) {
        let all = self.layout.pegs();
        let top = self.layout.sectors().find(|sector| sector.top);
        let (first, count) = match top.filter(|_| rng.below(100) < aimed_percent) {
            Some(top) => {
                let count = aimed_pegs.min(all);
                (Peg::middle_of(top.position).0 + all - count / 2, count)
            }
            None => (0, all),
        };
        let pegs = (first..first + count).map(|peg| Peg(peg % all));
        let cash: Vec<Peg> = pegs.filter(|&peg| self.layout.at(peg).cash().is_some()).collect();
        self.stop_on(rng.pick(&cash).copied().unwrap_or_default());
    }

    fn stop_on(&mut self, peg: Peg) {
        self.pointer = peg;
        self.spins = self.spins.wrapping_add(1);
    }

    pub fn landing(&self) -> Wedge {
        self.layout.at(self.pointer)
    }

    /// False before the first spin, and once the token that was spun has been picked up.
    pub fn has_landed(&self) -> bool {
        self.spins > 0 && self.taken.last().is_none_or(|&(at, _)| at != self.pointer.position())
    }

    pub fn strip(&self) -> Strip {
        let landed = self.layout.sector(self.pointer.position());
        let first = landed.position + STRIP_REACH * self.layout.0.len() - STRIP_REACH;
        Strip {
            before: std::array::from_fn(|nth| self.layout.sector(first + nth)),
            landed: Sector { wedge: self.landing(), ..landed },
            after: std::array::from_fn(|nth| self.layout.sector(landed.position + 1 + nth)),
        }
    }

    /// Picks up the token under the pointer.
    pub(super) fn take(&mut self, token: Token) {
        self.taken.push((self.pointer.position(), token));
        self.clear_taken();
    }

    fn clear_taken(&mut self) {
        for (position, wedge) in self.layout.0.iter_mut().enumerate() {
            if let Wedge::Token(token, value) = *wedge
                && self.taken.contains(&(position, token))
            {
                *wedge = Wedge::Cash(value);
            }
        }
    }

    /// Flips the Mystery wedge under the pointer. Any other becomes plain cash of `value`.
    pub(super) fn flip_mystery(&mut self, value: Money) {
        for (position, wedge) in self.layout.0.iter_mut().enumerate() {
            if let Wedge::Mystery(under) = *wedge {
                let flipped = position == self.pointer.position();
                *wedge = Wedge::Cash(if flipped { under } else { value });
            }
        }
    }
}
