//! A toss-up: the board fills cell by cell until somebody buzzes in with the answer.

use serde::{Deserialize, Serialize};

use super::{Rules, Step, require, short};
use crate::game::studio::Studio;
use crate::game::{Ask, Event, Limit, Money, Move, MoveKind, Refusal, Seat, Unsolved};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TossUp {
    prize: Money,
    barred: Vec<(Seat, Bar)>,
    answering: Option<Seat>,
}

/// Why a seat may not buzz.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Bar {
    Wrong,
    Late,
    NotTied,
}

impl TossUp {
    pub fn new(prize: Money) -> Self {
        Self { prize, barred: Vec::new(), answering: None }
    }

    pub fn tiebreak(studio: &Studio, tied: &[Seat]) -> Self {
        let others = studio.contestants.playing().filter(|seat| !tied.contains(seat));
        Self { barred: others.map(|seat| (seat, Bar::NotTied)).collect(), ..Self::new(Money::ZERO) }
    }

    fn bar(&self, seat: Seat) -> Option<Bar> {
        self.barred.iter().find(|(barred, _)| *barred == seat).map(|&(_, bar)| bar)
    }

    fn lock_out(&mut self, studio: &mut Studio, seat: Seat, bar: Bar) -> Step {
        self.barred.push((seat, bar));
        studio.emit(Event::LockedOut(seat));
        self.go_on_without(studio, seat)
    }
}

impl Rules for TossUp {
    fn turn(&self) -> Option<Seat> {
        self.answering
    }

    fn ask(&self, studio: &Studio) -> (Ask, Limit) {
        let timers = &studio.format.timers;
        match self.answering {
            Some(_) => (Ask::Answer, short(timers.tossup_answer)),
            None => (Ask::Buzz, short(timers.tossup_reveal)),
        }
    }

    fn allows(&self, _: &Studio, seat: Seat, kind: MoveKind) -> Result<(), Refusal> {
        use MoveKind::{Answer, AnswerBeforeCall, Solve};
        let is_solving = matches!(kind, Solve | Answer | AnswerBeforeCall);
        match (self.bar(seat), self.answering) {
            (_, Some(called)) if called == seat => require(kind == Answer, Refusal::NotNow),
            _ if !is_solving => Err(Refusal::OnlySolving),
            (Some(Bar::Wrong), _) => Err(Refusal::LockedOutWrong),
            (Some(Bar::Late), _) => Err(Refusal::LockedOutLate),
            (Some(Bar::NotTied), _) => Err(Refusal::NotInTiebreak),
            (None, None) => require(kind != AnswerBeforeCall, Refusal::NotNow),
            (None, Some(_)) => require(kind == AnswerBeforeCall, Refusal::AlreadyBuzzed),
        }
    }

    fn play(&mut self, studio: &mut Studio, seat: Seat, play: Move) -> Result<Step, Refusal> {
        let (Move::Answer(guess) | Move::AnswerBeforeCall(guess)) = play else {
            self.answering = Some(seat);
            return Ok(Step::Asked);
        };
        if !studio.judge(seat, &guess) {
            return Ok(self.lock_out(studio, seat, Bar::Wrong));
        }
        studio.award(seat, self.prize);
        Ok(Step::Ended(Some(seat)))
    }

    fn expire(&mut self, studio: &mut Studio) -> Step {
        if let Some(seat) = self.answering {
            studio.emit(Event::OutOfTime(seat));
            return self.lock_out(studio, seat, Bar::Late);
        }
        studio.board.fill_random_cell(&mut studio.rng);
        if studio.board.is_full() {
            return Step::unsolved(studio, Unsolved::NobodySolved);
        }
        studio.show_board();
        Step::Asked
    }

    fn go_on_without(&mut self, studio: &mut Studio, seat: Seat) -> Step {
        if studio.contestants.playing().all(|seat| self.bar(seat).is_some()) {
            Step::unsolved(studio, Unsolved::NobodySolved)
        } else if self.answering.take_if(|answering| *answering == seat).is_some() {
            Step::Asked
        } else {
            Step::Stands
        }
    }
}
