//! Computer players: a public view goes in, and an ordinary move comes out.
//!
//! `clues` notes what the board shows, and `reading` weighs the `english` that fits it. From that
//! `strategy` picks a move, as well as the player's `level` lets it, and `pace` says when.

mod clues;
mod english;
mod level;
mod pace;
mod reading;
mod strategy;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use level::Level;

use crate::game::{Move, Seat, SeededRng, View};
use strategy::Player;

/// A move, and how long after the prompt a person might have made it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    pub play: Move,
    pub after: Duration,
}

/// What the computer in `seat` does about the current prompt; `None` lets its time run out.
pub fn decide(view: &View, seat: Seat, level: Level, rng: &mut SeededRng) -> Option<Decision> {
    let prompt = view.prompt.as_ref()?;
    let play = Player::new(view, seat, level.skill())?.answer(&prompt.ask, rng)?;
    let after = pace::delay(view, prompt, &play, rng)?;
    Some(Decision { play, after })
}

/// A number from 0 up to 1, evenly.
fn fraction(rng: &mut SeededRng) -> f64 {
    const STEPS: usize = 1 << 20;
    rng.below(STEPS) as f64 / STEPS as f64
}
