//! A toss-up: the board fills cell by cell until somebody buzzes in with the answer.

use serde::{Deserialize, Serialize};

use super::{RoundRules, Step, require, short};
use crate::game::state::GameState;
use crate::game::{Ask, Event, Limit, Money, Move, MoveKind, Refusal, Seat, Unsolved};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TossUp {
    prize: Money,
    lockouts: Vec<(Seat, Lockout)>,
    answering: Option<Seat>,
}

/// Why a seat may not buzz.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Lockout {
    Wrong,
    Late,
    NotTied,
}

impl TossUp {
    pub fn new(prize: Money) -> Self {
        Self { prize, lockouts: Vec::new(), answering: None }
    }

    pub fn tiebreak(state: &GameState, tied: &[Seat]) -> Self {
        let others = state.contestants.playing().filter(|seat| !tied.contains(seat));
        Self {
            lockouts: others.map(|seat| (seat, Lockout::NotTied)).collect(),
            ..Self::new(Money::ZERO)
        }
    }

    pub fn locked_out(&self) -> Vec<Seat> {
        self.lockouts.iter().map(|&(seat, _)| seat).collect()
    }

    fn lockout(&self, seat: Seat) -> Option<Lockout> {
        self.lockouts.iter().find(|(locked, _)| *locked == seat).map(|&(_, lockout)| lockout)
    }

    fn lock_out(&mut self, state: &mut GameState, seat: Seat, lockout: Lockout) -> Step {
        self.lockouts.push((seat, lockout));
        state.emit(Event::LockedOut(seat));
        self.go_on_without(state, seat)
    }
}

impl RoundRules for TossUp {
    fn turn(&self) -> Option<Seat> {
        self.answering
    }

    fn ask(&self, state: &GameState) -> (Ask, Limit) {
        let timers = &state.format.timers;
        match self.answering {
            Some(_) => (Ask::Answer, short(timers.tossup_answer)),
            None => (Ask::Buzz, short(timers.tossup_reveal)),
        }
    }

    fn allows(&self, _: &GameState, seat: Seat, kind: MoveKind) -> Result<(), Refusal> {
        use MoveKind::{Answer, AnswerBeforeCall, Solve};
        let is_solving = matches!(kind, Solve | Answer | AnswerBeforeCall);
        match (self.lockout(seat), self.answering) {
            (_, Some(called)) if called == seat => require(kind == Answer, Refusal::NotNow),
            _ if !is_solving => Err(Refusal::OnlySolving),
            (Some(Lockout::Wrong), _) => Err(Refusal::LockedOutWrong),
            (Some(Lockout::Late), _) => Err(Refusal::LockedOutLate),
            (Some(Lockout::NotTied), _) => Err(Refusal::NotInTiebreak),
            (None, None) => require(kind != AnswerBeforeCall, Refusal::NotNow),
            (None, Some(_)) => require(kind == AnswerBeforeCall, Refusal::AlreadyBuzzed),
        }
    }

    fn play(&mut self, state: &mut GameState, seat: Seat, play: Move) -> Result<Step, Refusal> {
        let (Move::Answer(guess) | Move::AnswerBeforeCall(guess)) = play else {
            self.answering = Some(seat);
            return Ok(Step::Asked);
        };
        if !state.judge(seat, &guess) {
            return Ok(self.lock_out(state, seat, Lockout::Wrong));
        }
        state.award(seat, self.prize);
        Ok(Step::Ended(Some(seat)))
    }

    fn expire(&mut self, state: &mut GameState) -> Step {
        if let Some(seat) = self.answering {
            state.emit(Event::OutOfTime(seat));
            return self.lock_out(state, seat, Lockout::Late);
        }
        state.board.fill_random_cells(1, &mut state.rng);
        if state.board.is_full() {
            return Step::unsolved(state, Unsolved::NobodySolved);
        }
        state.show_board();
        Step::Asked
    }

    fn go_on_without(&mut self, state: &mut GameState, seat: Seat) -> Step {
        if state.contestants.playing().all(|seat| self.lockout(seat).is_some()) {
            Step::unsolved(state, Unsolved::NobodySolved)
        } else if self.answering.take_if(|answering| *answering == seat).is_some() {
            Step::Asked
        } else {
            Step::Unchanged
        }
    }
}
