//! The bonus question that some puzzles put to their solver.

use serde::{Deserialize, Serialize};

use super::{Rules, Step, require, require_turn, short};
use crate::game::board::clip;
use crate::game::studio::Studio;
use crate::game::{Ask, Event, Limit, Money, Move, MoveKind, Question, Refusal, Seat};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuestionRound {
    seat: Seat,
    question: Question,
}

impl QuestionRound {
    /// The question of the puzzle just solved, if it has one and the format pays for it.
    pub fn for_solver(studio: &Studio, seat: Seat) -> Option<Self> {
        let question = studio.board.puzzle().question()?.clone();
        (studio.format.rules.question_prize > Money::ZERO).then_some(Self { seat, question })
    }

    pub fn miss(&self, studio: &mut Studio) -> Step {
        let answer = self.question.answers.first().cloned().unwrap_or_default();
        studio.emit(Event::QuestionMissed { answer });
        Step::Ended(None)
    }
}

impl Rules for QuestionRound {
    fn turn(&self) -> Option<Seat> {
        Some(self.seat)
    }

    fn ask(&self, studio: &Studio) -> (Ask, Limit) {
        let prize = studio.format.rules.question_prize;
        let ask = Ask::Question { text: self.question.text.clone(), prize };
        (ask, short(studio.format.timers.question))
    }

    fn allows(&self, _: &Studio, seat: Seat, kind: MoveKind) -> Result<(), Refusal> {
        require_turn(self.seat, seat)?;
        require(matches!(kind, MoveKind::Answer | MoveKind::Pass), Refusal::NotNow)
    }

    fn play(&mut self, studio: &mut Studio, seat: Seat, play: Move) -> Result<Step, Refusal> {
        let Move::Answer(guess) = play else {
            studio.emit(Event::Passed(seat));
            return Ok(self.miss(studio));
        };
        let alphabet = &studio.format.alphabet;
        let spelling = alphabet.spelling(&guess);
        if !self.question.answers.iter().any(|answer| alphabet.spelling(answer) == spelling) {
            // A solve that was sent twice, or by both partners, is no try at the question.
            require(!studio.board.is_solved_by(&guess, alphabet), Refusal::AlreadySolved)?;
            studio.emit(Event::WrongAnswer { seat, guess: clip(&guess) });
            return Ok(self.miss(studio));
        }
        let prize = studio.format.rules.question_prize;
        studio.contestants[seat].bank += prize;
        studio.emit(Event::QuestionRight { seat, prize });
        Ok(Step::Ended(Some(seat)))
    }

    fn expire(&mut self, studio: &mut Studio) -> Step {
        studio.emit(Event::OutOfTime(self.seat));
        self.miss(studio)
    }

    fn go_on_without(&mut self, studio: &mut Studio, seat: Seat) -> Step {
        if seat == self.seat { self.miss(studio) } else { Step::Stands }
    }
}
