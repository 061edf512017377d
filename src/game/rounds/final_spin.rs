//! The Final Spin: the host spins once, and each turn is one letter and perhaps one try.

use serde::{Deserialize, Serialize};

use super::{Rules, Step, delinquency, require, require_turn, short};
use crate::game::studio::{Extras, Studio};
use crate::game::{Ask, Event, Heading, Limit, Money, Move, MoveKind, Refusal, Seat, Unsolved};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FinalSpin {
    seat: Seat,
    /// Everyone, or the tied in a tiebreak.
    among: Vec<Seat>,
    prize_puzzle: bool,
    value: Money,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stage {
    Spinning,
    Letter,
    Try,
}

impl FinalSpin {
    pub fn begin(studio: &mut Studio, first: Seat, among: Vec<Seat>, prize_puzzle: bool) -> Self {
        let rules = &studio.format.final_spin;
        studio.wheel.spin_as_host(&mut studio.rng, rules.aimed_percent, rules.aimed_pegs);
        let value = studio.wheel.landing().cash().unwrap_or_default() + rules.extra;
        studio.heading = Heading::FinalSpin { value: None };
        Self { seat: first, among, prize_puzzle, value, stage: Stage::Spinning }
    }

    fn open_turn(&mut self, studio: &Studio) -> Step {
        self.stage = if studio.board.is_full() { Stage::Try } else { Stage::Letter };
        Step::Asked
    }

    fn next_seat(&self, studio: &Studio) -> Option<Seat> {
        studio.contestants.playing_after(self.seat).find(|seat| self.among.contains(seat))
    }

    fn end_turn(&mut self, studio: &mut Studio) -> Step {
        let Some(next) = self.next_seat(studio) else {
            return Step::unsolved(studio, Unsolved::NobodySolved);
        };
        self.seat = next;
        if self.stage == Stage::Spinning {
            Step::Stands
        } else if studio.may_begin_turn() {
            self.open_turn(studio)
        } else {
            Step::unsolved(studio, Unsolved::Stalemate)
        }
    }
}

impl Rules for FinalSpin {
    fn turn(&self) -> Option<Seat> {
        Some(self.seat)
    }

    fn ask(&self, studio: &Studio) -> (Ask, Limit) {
        let timers = &studio.format.timers;
        match self.stage {
            Stage::Spinning => (Ask::Spinning, Limit::Spin),
            Stage::Letter => (Ask::FinalSpinLetter, delinquency(timers.turn)),
            Stage::Try => (Ask::Answer, short(timers.solve)),
        }
    }

    fn allows(&self, _: &Studio, seat: Seat, kind: MoveKind) -> Result<(), Refusal> {
        require(self.among.contains(&seat), Refusal::NotInTiebreak)?;
        require_turn(self.seat, seat)?;
        match (self.stage, kind) {
            (Stage::Spinning, _) => Err(Refusal::Wait),
            (Stage::Letter, MoveKind::Call) | (Stage::Try, MoveKind::Answer) => Ok(()),
            _ => require(kind == MoveKind::Pass, Refusal::NotNow),
        }
    }

    fn play(&mut self, studio: &mut Studio, seat: Seat, play: Move) -> Result<Step, Refusal> {
        match play {
            Move::Call(letter) => {
                let value = if studio.is_vowel(letter) { Money::ZERO } else { self.value };
                if studio.call(seat, letter, value) > 0 {
                    self.stage = Stage::Try;
                    return Ok(Step::Asked);
                }
            }
            Move::Answer(guess) => {
                if studio.judge(seat, &guess) {
                    let prize = self.prize_puzzle.then(|| studio.draw_prize()).flatten();
                    studio.bank_round(seat, Extras { jackpot: None, prize });
                    return Ok(Step::Ended(Some(seat)));
                }
            }
            _ => studio.emit(Event::Passed(seat)),
        }
        Ok(self.end_turn(studio))
    }

    fn expire(&mut self, studio: &mut Studio) -> Step {
        match self.stage {
            Stage::Spinning => {
                studio.heading = Heading::FinalSpin { value: Some(self.value) };
                studio
                    .emit(Event::FinalSpinValue { strip: studio.wheel.strip(), value: self.value });
                return self.open_turn(studio);
            }
            Stage::Letter => studio.strike(self.seat),
            Stage::Try => studio.emit(Event::OutOfTime(self.seat)),
        }
        self.end_turn(studio)
    }

    fn go_on_without(&mut self, studio: &mut Studio, seat: Seat) -> Step {
        if seat == self.seat { self.end_turn(studio) } else { Step::Stands }
    }
}
