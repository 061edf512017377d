//! Fractions from the seeded generator.

use crate::game::SeededRng;

/// A number from 0 up to 1, uniformly.
pub fn fraction(rng: &mut SeededRng) -> f64 {
    const STEPS: usize = 1 << 20;
    rng.below(STEPS) as f64 / STEPS as f64
}
