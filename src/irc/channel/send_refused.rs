//! What to do when a channel refuses the bot's lines.
//!
//! Servers do not say why in any common way. So the bot tries again without colour, and if that is
//! refused too, it keeps quiet for a while.

use std::time::{Duration, Instant};

/// Long enough for the refusals of lines already sent to come in.
const SETTLING: Duration = Duration::from_secs(2);
const SILENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, Default)]
pub struct SendRefused {
    no_colour: bool,
    until: Option<Instant>,
}

impl SendRefused {
    pub fn no_colour(self) -> bool {
        self.no_colour
    }

    pub fn deadline(self) -> Option<Instant> {
        self.until
    }

    pub fn refused(&mut self, now: Instant) {
        if self.until.is_none() {
            self.no_colour = !self.no_colour;
            self.until = Some(now + if self.no_colour { SETTLING } else { SILENCE });
        }
    }

    pub fn tick(&mut self, now: Instant) {
        self.until.take_if(|until| *until <= now);
    }
}
