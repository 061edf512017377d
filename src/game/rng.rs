//! The source of every chance in a game.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

/// A seeded generator that saves as two numbers: each draw reads its own ChaCha8 stream.
/// The algorithm is named because saved and seeded games depend on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeededRng {
    seed: u64,
    draws: u64,
}

impl SeededRng {
    pub fn new(seed: u64) -> Self {
        Self { seed, draws: 0 }
    }

    /// One of `0..outcomes`, evenly; 0 if there are none.
    pub fn below(&mut self, outcomes: usize) -> usize {
        self.stream().random_range(0..outcomes.max(1))
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len()))
    }

    /// A seed for another generator.
    pub fn fork(&mut self) -> u64 {
        self.stream().random()
    }

    fn stream(&mut self) -> ChaCha8Rng {
        let mut stream = ChaCha8Rng::seed_from_u64(self.seed);
        stream.set_stream(self.draws);
        self.draws = self.draws.wrapping_add(1);
        stream
    }

    /// Skips ahead until the next `below(outcomes)` gives `wanted`.
    #[cfg(test)]
    pub fn rig(&mut self, outcomes: usize, wanted: usize) {
        while self.clone().below(outcomes) != wanted {
            self.draws += 1;
        }
    }
}
