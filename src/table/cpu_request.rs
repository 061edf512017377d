//! A request for the computers' next move, which can be worked out on another thread.

use std::sync::Arc;

use crate::cpu::{self, Decision, Level, Lexicon};
use crate::game::{Seat, SeededRng, View};

#[derive(Clone, Debug)]
pub struct CpuRequest {
    /// The step of the game that it is about, which also seeds the computers' choices.
    pub(super) step: u64,
    pub(super) view: Arc<View>,
    /// Several computers think about a toss-up at once.
    pub(super) computers: Vec<(Seat, Level)>,
    pub(super) lexicon: Lexicon,
}

/// The first move that a computer would make, if any would.
#[derive(Clone, Debug)]
pub struct CpuMove {
    pub(super) step: u64,
    pub(super) decision: Option<(Seat, Decision)>,
}

impl CpuRequest {
    pub fn run(self) -> CpuMove {
        let mut rng = SeededRng::new(self.step);
        let decisions = self.computers.iter().filter_map(|&(seat, level)| {
            Some((seat, cpu::decide(&self.view, seat, level, &self.lexicon, &mut rng)?))
        });
        CpuMove { step: self.step, decision: decisions.min_by_key(|(_, d)| d.after) }
    }
}
