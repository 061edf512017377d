//! Computer players: a public view goes in, and an ordinary move comes out.
//!
//! `clues` notes what the board shows. `lattice` runs the forward-backward algorithm over the words
//! of a `lexicon` that fit it. From the result `strategy` picks a move, as well as the player's
//! `level` allows, and `delay` says when it is made.

mod clues;
mod delay;
mod english;
mod lattice;
mod level;
mod lexicon;
mod random;
mod strategy;
#[cfg(test)]
mod tests;
mod words;

use std::time::Duration;

pub use level::Level;
pub use lexicon::Lexicon;

use crate::game::{Move, Seat, SeededRng, View};
use strategy::Strategist;

/// A move, and how long after the prompt a person might have made it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    pub play: Move,
    pub after: Duration,
}

/// What the computer in `seat` does about the current prompt; `None` lets its time run out.
pub fn decide(
    view: &View,
    seat: Seat,
    level: Level,
    lexicon: &Lexicon,
    rng: &mut SeededRng,
) -> Option<Decision> {
    let prompt = view.prompt.as_ref()?;
    let play =
        Strategist::new(view, seat, level.skill(), lexicon.model())?.answer(&prompt.ask, rng)?;
    let after = delay::before_move(view, prompt, &play, rng)?;
    Some(Decision { play, after })
}
