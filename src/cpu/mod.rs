//! Computer players: a public view goes in, and an ordinary move comes out.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::{Luck, Move, MoveKind, Seat, View};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// A move, and how long after the prompt a person might have made it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    pub play: Move,
    pub after: Duration,
}

/// What the computer in `seat` does about the current prompt; `None` lets its time run out.
pub fn decide(view: &View, seat: Seat, _level: Level, _luck: &mut Luck) -> Option<Decision> {
    view.may(seat, MoveKind::Pass).then_some(Decision { play: Move::Pass, after: Duration::ZERO })
}
