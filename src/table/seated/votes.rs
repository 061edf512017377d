//! What the players of a game can agree on. A motion takes every one of them.

use serde::{Deserialize, Serialize};

use crate::table::Identity;

#[derive(Clone, Copy, Debug)]
pub enum Motion {
    Audience,
    NoTimer,
}

impl Motion {
    pub const ALL: [Self; 2] = [Self::Audience, Self::NoTimer];
}

/// A vote cannot be taken back, and a motion that has carried stays carried.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Votes {
    audience: Ballot,
    no_timer: Ballot,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Ballot {
    voters: Vec<Identity>,
    carried: bool,
}

impl Votes {
    fn ballot(&self, motion: Motion) -> &Ballot {
        match motion {
            Motion::Audience => &self.audience,
            Motion::NoTimer => &self.no_timer,
        }
    }

    fn ballot_mut(&mut self, motion: Motion) -> &mut Ballot {
        match motion {
            Motion::Audience => &mut self.audience,
            Motion::NoTimer => &mut self.no_timer,
        }
    }

    pub fn has_voted(&self, motion: Motion, who: &Identity) -> bool {
        self.ballot(motion).voters.contains(who)
    }

    pub fn has_carried(&self, motion: Motion) -> bool {
        self.ballot(motion).carried
    }

    /// Whether it has votes, but has not carried.
    pub fn is_open(&self, motion: Motion) -> bool {
        !self.has_carried(motion) && !self.ballot(motion).voters.is_empty()
    }

    /// Returns whether the vote is new.
    pub fn cast(&mut self, motion: Motion, who: &Identity) -> bool {
        let is_new = !self.has_voted(motion, who);
        self.ballot_mut(motion).voters.extend(is_new.then(|| who.clone()));
        is_new
    }

    pub fn carry(&mut self, motion: Motion) {
        self.ballot_mut(motion).carried = true;
    }
}
