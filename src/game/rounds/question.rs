//! The bonus question that some puzzles put to their solver.

use serde::{Deserialize, Serialize};

use super::{RoundRules, Step, require, require_turn, short};
use crate::game::board::clip_guess;
use crate::game::state::GameState;
use crate::game::{Ask, Event, Limit, Money, Move, MoveKind, Question, Refusal, Seat};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuestionRound {
    seat: Seat,
    question: Question,
}

impl QuestionRound {
    /// The question of the puzzle just solved, if it has one and the format pays for it.
    pub fn for_solver(state: &GameState, seat: Seat) -> Option<Self> {
        let question = state.board.puzzle.question()?.clone();
        (state.format.rules.question_prize > Money::ZERO).then_some(Self { seat, question })
    }

    pub fn miss(&self, state: &mut GameState) -> Step {
        let answer = self.question.answers.first().cloned().unwrap_or_default();
        state.emit(Event::QuestionMissed { answer });
        Step::Ended(None)
    }
}

impl RoundRules for QuestionRound {
    fn turn(&self) -> Option<Seat> {
        Some(self.seat)
    }

    fn ask(&self, state: &GameState) -> (Ask, Limit) {
        let prize = state.format.rules.question_prize;
        let ask = Ask::Question { text: self.question.text.clone(), prize };
        (ask, short(state.format.timers.question))
    }

    fn allows(&self, _: &GameState, seat: Seat, kind: MoveKind) -> Result<(), Refusal> {
        require_turn(self.seat, seat)?;
        require(matches!(kind, MoveKind::Answer | MoveKind::Pass), Refusal::NotNow)
    }

    fn play(&mut self, state: &mut GameState, seat: Seat, play: Move) -> Result<Step, Refusal> {
        let Move::Answer(guess) = play else {
            state.emit(Event::Passed(seat));
            return Ok(self.miss(state));
        };
        let alphabet = &state.format.alphabet;
        if !self.question.is_answered_by(&guess, alphabet) {
            // A solve that was sent twice, or by both partners, is no try at the question.
            require(!state.board.is_solved_by(&guess, alphabet), Refusal::AlreadySolved)?;
            state.emit(Event::WrongAnswer { seat, guess: clip_guess(&guess) });
            return Ok(self.miss(state));
        }
        let prize = state.format.rules.question_prize;
        state.contestants[seat].bank += prize;
        state.emit(Event::QuestionRight { seat, prize });
        Ok(Step::Ended(Some(seat)))
    }

    fn expire(&mut self, state: &mut GameState) -> Step {
        state.emit(Event::OutOfTime(self.seat));
        self.miss(state)
    }

    fn go_on_without(&mut self, state: &mut GameState, seat: Seat) -> Step {
        if seat == self.seat { self.miss(state) } else { Step::Unchanged }
    }
}
