//! A computer player's thinking, packed up so that it can be done on another thread.

use std::sync::Arc;

use crate::cpu::{self, Decision, Level};
use crate::game::{Seat, SeededRng, View};

#[derive(Clone, Debug)]
pub struct Thought {
    pub(super) serial: u64,
    pub(super) view: Arc<View>,
    /// Several computers think about a toss-up at once.
    pub(super) thinkers: Vec<(Seat, Level)>,
    pub(super) rng: SeededRng,
}

/// The first move that a computer would make, if any would.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub(super) serial: u64,
    pub(super) decision: Option<(Seat, Decision)>,
}

impl Thought {
    pub fn conclude(mut self) -> Verdict {
        let decisions = self.thinkers.iter().filter_map(|&(seat, level)| {
            Some((seat, cpu::decide(&self.view, seat, level, &mut self.rng)?))
        });
        Verdict { serial: self.serial, decision: decisions.min_by_key(|(_, d)| d.after) }
    }
}
