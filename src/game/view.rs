//! All that can be known about a game by watching it.

use std::sync::Arc;

use super::prompt::Ask;
use super::{
    BoardView, Contestant, Format, Heading, Letter, Money, MoveKind, Outcome, Prompt, Seat, Wheel,
};

/// The public state of a game. Computer players and front ends get nothing else.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub format: Arc<Format>,
    pub heading: Heading,
    pub board: BoardView,
    /// Toss-ups call no letters: a letter shown there may be hidden elsewhere too.
    pub called: Vec<Letter>,
    pub wrong_guesses: Vec<String>,
    /// While the wheel is spinning, its pointer is already where it will stop.
    pub wheel: Wheel,
    pub jackpot: Option<Money>,
    /// Those who may not buzz in this toss-up.
    pub locked_out: Vec<Seat>,
    /// The bonus round's letters so far, which are not on the board yet.
    pub picks: Vec<Letter>,
    /// In seat order.
    pub seats: Vec<SeatView>,
    /// Present until the game is over.
    pub prompt: Option<Prompt>,
    /// Present once it is.
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SeatView {
    pub seat: Seat,
    pub contestant: Contestant,
    pub legal: Vec<MoveKind>,
}

impl View {
    pub fn ask(&self) -> Option<&Ask> {
        self.prompt.as_ref().map(|prompt| &prompt.ask)
    }

    /// Whose turn it is, if anybody's.
    pub fn turn(&self) -> Option<Seat> {
        self.prompt.as_ref()?.seat
    }

    pub fn may(&self, seat: Seat, kind: MoveKind) -> bool {
        self.seats.get(seat.0).is_some_and(|view| view.legal.contains(&kind))
    }

    /// Whether the round has money of its own, apart from the totals.
    pub fn is_staking(&self) -> bool {
        matches!(self.heading, Heading::Round { .. } | Heading::FinalSpin { .. })
            && self.outcome.is_none()
    }

    pub fn uncalled(&self) -> impl Iterator<Item = Letter> {
        self.format.alphabet.letters.iter().copied().filter(|letter| !self.called.contains(letter))
    }
}
