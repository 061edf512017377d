//! One small state machine for each kind of round.

mod bonus;
mod final_spin;
mod main_round;
mod question;
mod toss_up;

use serde::{Deserialize, Serialize};

pub(super) use bonus::BonusRound;
pub(super) use final_spin::FinalSpin;
pub(super) use main_round::MainRound;
pub(super) use question::QuestionRound;
pub(super) use toss_up::TossUp;

use super::format::Seconds;
use super::state::GameState;
use super::{Ask, Limit, Move, MoveKind, Refusal, Seat, Unsolved};

/// The rules of one kind of round.
pub(super) trait RoundRules {
    /// Whose turn it is, if anyone's.
    fn turn(&self) -> Option<Seat>;

    fn ask(&self, state: &GameState) -> (Ask, Limit);

    /// The one judge of which moves are legal, for a seat that is still playing.
    fn allows(&self, state: &GameState, seat: Seat, kind: MoveKind) -> Result<(), Refusal>;

    /// Makes a move of a kind that is allowed. Its details may still be refused.
    fn play(&mut self, state: &mut GameState, seat: Seat, play: Move) -> Result<Step, Refusal>;

    fn expire(&mut self, state: &mut GameState) -> Step;

    /// Goes on without a seat that has just left the game.
    fn go_on_without(&mut self, state: &mut GameState, seat: Seat) -> Step;
}

/// Where a move leaves its round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// There is a new prompt.
    Asked,
    /// The prompt stands, and its clock runs on.
    Unchanged,
    /// The round is over, with its winner if it has one.
    Ended(Option<Seat>),
}

impl Step {
    fn unsolved(state: &mut GameState, why: Unsolved) -> Self {
        state.give_up(why);
        Self::Ended(None)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Round {
    TossUp(TossUp),
    Main(MainRound),
    FinalSpin(FinalSpin),
    Question(QuestionRound),
    Bonus(BonusRound),
}

impl Round {
    pub fn rules(&self) -> &dyn RoundRules {
        match self {
            Self::TossUp(round) => round,
            Self::Main(round) => round,
            Self::FinalSpin(round) => round,
            Self::Question(round) => round,
            Self::Bonus(round) => round,
        }
    }

    pub fn rules_mut(&mut self) -> &mut dyn RoundRules {
        match self {
            Self::TossUp(round) => round,
            Self::Main(round) => round,
            Self::FinalSpin(round) => round,
            Self::Question(round) => round,
            Self::Bonus(round) => round,
        }
    }
}

fn short(time: Seconds) -> Limit {
    Limit::Short(time.duration())
}

fn strike_after(time: Seconds) -> Limit {
    Limit::Strike(time.duration())
}

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn require_turn(turn: Seat, seat: Seat) -> Result<(), Refusal> {
    require(seat == turn, Refusal::NotYourTurn(turn))
}
