//! What the players of a game can agree on. A motion takes every one of them.

use serde::{Deserialize, Serialize};

use crate::table::Identity;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Audience,
    NoTimer,
}

/// A vote cannot be taken back, and a motion that has carried stays carried.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Votes {
    pub audience: Ballot,
    pub no_timer: Ballot,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ballot {
    pub voters: Vec<Identity>,
    pub carried: bool,
}

impl Votes {
    pub fn on(&self, motion: Motion) -> &Ballot {
        if motion == Motion::Audience { &self.audience } else { &self.no_timer }
    }

    pub fn on_mut(&mut self, motion: Motion) -> &mut Ballot {
        if motion == Motion::Audience { &mut self.audience } else { &mut self.no_timer }
    }
}
