//! The Final Spin: the bot spins once, and each turn is one letter and perhaps one try.

use serde::{Deserialize, Serialize};

use super::{RoundRules, Step, require, require_turn, short, strike_after};
use crate::game::state::{Extras, GameState};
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
    pub fn begin(state: &mut GameState, first: Seat, among: Vec<Seat>, prize_puzzle: bool) -> Self {
        let rules = &state.format.final_spin;
        state.wheel.spin_for_cash(&mut state.rng, rules.aimed_percent, rules.aimed_pegs);
        let value = state.wheel.landing().cash().unwrap_or_default() + rules.extra;
        state.heading = Heading::FinalSpin { value: None };
        Self { seat: first, among, prize_puzzle, value, stage: Stage::Spinning }
    }

    fn open_turn(&mut self, state: &GameState) -> Step {
        self.stage = if state.board.is_full() { Stage::Try } else { Stage::Letter };
        Step::Asked
    }

    fn next_seat(&self, state: &GameState) -> Option<Seat> {
        state.contestants.playing_after(self.seat).find(|seat| self.among.contains(seat))
    }

    fn end_turn(&mut self, state: &mut GameState) -> Step {
        let Some(next) = self.next_seat(state) else {
            return Step::unsolved(state, Unsolved::NobodySolved);
        };
        self.seat = next;
        if self.stage == Stage::Spinning {
            Step::Unchanged
        } else if state.may_begin_turn() {
            self.open_turn(state)
        } else {
            Step::unsolved(state, Unsolved::Stalemate)
        }
    }
}

impl RoundRules for FinalSpin {
    fn turn(&self) -> Option<Seat> {
        Some(self.seat)
    }

    fn ask(&self, state: &GameState) -> (Ask, Limit) {
        let timers = &state.format.timers;
        match self.stage {
            Stage::Spinning => (Ask::Spinning, Limit::Spin),
            Stage::Letter => (Ask::FinalSpinLetter, strike_after(timers.turn)),
            Stage::Try => (Ask::Answer, short(timers.solve)),
        }
    }

    fn allows(&self, _: &GameState, seat: Seat, kind: MoveKind) -> Result<(), Refusal> {
        require(self.among.contains(&seat), Refusal::NotInTiebreak)?;
        require_turn(self.seat, seat)?;
        match (self.stage, kind) {
            (Stage::Spinning, _) => Err(Refusal::Wait),
            (Stage::Letter, MoveKind::Call) | (Stage::Try, MoveKind::Answer) => Ok(()),
            _ => require(kind == MoveKind::Pass, Refusal::NotNow),
        }
    }

    fn play(&mut self, state: &mut GameState, seat: Seat, play: Move) -> Result<Step, Refusal> {
        match play {
            Move::Call(letter) => {
                let value = if state.is_vowel(letter) { Money::ZERO } else { self.value };
                if state.call(seat, letter, value) > 0 {
                    self.stage = Stage::Try;
                    return Ok(Step::Asked);
                }
            }
            Move::Answer(guess) => {
                if state.judge(seat, &guess) {
                    let prize = self.prize_puzzle.then(|| state.draw_prize()).flatten();
                    state.bank_round(seat, Extras { jackpot: None, prize });
                    return Ok(Step::Ended(Some(seat)));
                }
            }
            Move::Pass => state.emit(Event::Passed(seat)),
            _ => return Err(Refusal::NotNow),
        }
        Ok(self.end_turn(state))
    }

    fn expire(&mut self, state: &mut GameState) -> Step {
        match self.stage {
            Stage::Spinning => {
                state.heading = Heading::FinalSpin { value: Some(self.value) };
                state.emit(Event::FinalSpinValue { strip: state.wheel.strip(), value: self.value });
                return self.open_turn(state);
            }
            Stage::Letter => state.strike(self.seat),
            Stage::Try => state.emit(Event::OutOfTime(self.seat)),
        }
        self.end_turn(state)
    }

    fn go_on_without(&mut self, state: &mut GameState, seat: Seat) -> Step {
        if seat == self.seat { self.end_turn(state) } else { Step::Unchanged }
    }
}
