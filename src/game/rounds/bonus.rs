//! The bonus round: the finalist picks letters, then guesses against the clock for an envelope.

use serde::{Deserialize, Serialize};

use super::{RoundRules, Step, require, require_turn, short};
use crate::game::board::clip_guess;
use crate::game::state::GameState;
use crate::game::{
    Ask, Event, Letter, Limit, Money, Move, MoveKind, Prize, Refusal, Seat, Unsolved,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BonusRound {
    seat: Seat,
    envelope: Prize,
    /// Present until the letters are on the board.
    picks: Option<Picks>,
}

/// The letters picked so far, and how many of each kind are still wanted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Picks {
    letters: Vec<Letter>,
    consonants: usize,
    vowels: usize,
}

impl Picks {
    /// These picks and a whole line more, or why the line cannot be taken.
    fn with(&self, state: &GameState, line: &[Letter]) -> Result<Self, Refusal> {
        let mut picks = self.clone();
        for &letter in line {
            let taken = picks.letters.contains(&letter) || state.board.called().contains(&letter);
            require(!taken, Refusal::AlreadyPicked(letter))?;
            let (wanted, too_many) = if state.is_vowel(letter) {
                (&mut picks.vowels, Refusal::TooManyVowels(self.vowels))
            } else {
                (&mut picks.consonants, Refusal::TooManyConsonants(self.consonants))
            };
            *wanted = wanted.checked_sub(1).ok_or(too_many)?;
            picks.letters.push(letter);
        }
        Ok(picks)
    }

    fn is_complete(&self) -> bool {
        self.consonants == 0 && self.vowels == 0
    }

    fn completed(self, state: &GameState) -> Self {
        let alphabet = &state.format.alphabet.letters;
        let defaults = state.format.bonus.default_letters.iter().filter(|l| alphabet.contains(l));
        defaults
            .chain(alphabet.iter())
            .fold(self, |picks, &letter| picks.with(state, &[letter]).unwrap_or(picks))
    }
}

impl BonusRound {
    pub fn begin(state: &mut GameState, seat: Seat) -> Self {
        let rules = &state.format.bonus;
        let finalist = &state.contestants[seat];
        let each = rules.envelopes.iter().flat_map(|kind| (0..kind.count).map(move |_| kind));
        let envelopes: Vec<_> = each.collect();
        let best = envelopes.iter().map(|envelope| envelope.value).max();
        let envelope = match state.rng.pick(&envelopes) {
            Some(drawn) if Some(drawn.value) == best && finalist.million.is_some() => {
                Prize { name: None, value: rules.million }
            }
            Some(drawn) => Prize { name: drawn.name.clone(), value: drawn.value },
            None => Prize::default(),
        };
        let consonants = rules.consonants + usize::from(finalist.wild_cards > 0);
        let picks = Picks { letters: Vec::new(), consonants, vowels: rules.vowels };
        Self { seat, envelope, picks: (!picks.is_complete()).then_some(picks) }
    }

    pub fn picks(&self) -> Vec<Letter> {
        self.picks.iter().flat_map(|picks| picks.letters.iter().copied()).collect()
    }

    fn fill(&mut self, state: &mut GameState, letters: Vec<Letter>) -> Step {
        self.picks = None;
        state.board.call(&letters);
        state.emit(Event::Picked(letters));
        state.show_board();
        Step::Asked
    }

    fn guess(&self, state: &mut GameState, guess: &str) -> Step {
        if state.board.is_solved_by(guess, &state.format.alphabet) {
            state.award(self.seat, Money::ZERO);
            state.contestants[self.seat].bank += self.envelope.value;
            state.emit(Event::EnvelopeWon(self.envelope.clone()));
            return Step::Ended(Some(self.seat));
        }
        // A torrent of guesses must not bury the result under as many replies.
        if state.board.note_wrong(guess) {
            state.emit(Event::WrongAnswer { seat: self.seat, guess: clip_guess(guess) });
        }
        Step::Unchanged
    }

    pub fn lose(&self, state: &mut GameState, why: Unsolved) -> Step {
        state.give_up(why);
        state.emit(Event::EnvelopeMissed(self.envelope.clone()));
        Step::Ended(None)
    }
}

impl RoundRules for BonusRound {
    fn turn(&self) -> Option<Seat> {
        Some(self.seat)
    }

    fn ask(&self, state: &GameState) -> (Ask, Limit) {
        let timers = &state.format.timers;
        match self.picks {
            Some(Picks { consonants, vowels, .. }) => {
                (Ask::BonusLetters { consonants, vowels }, short(timers.bonus_letters))
            }
            None => (Ask::BonusAnswer, short(timers.bonus_answer)),
        }
    }

    fn allows(&self, _: &GameState, seat: Seat, kind: MoveKind) -> Result<(), Refusal> {
        require_turn(self.seat, seat)?;
        let allowed = match self.picks {
            Some(_) => kind == MoveKind::Pick,
            None => matches!(kind, MoveKind::Answer | MoveKind::Pass),
        };
        require(allowed, Refusal::NotNow)
    }

    fn play(&mut self, state: &mut GameState, seat: Seat, play: Move) -> Result<Step, Refusal> {
        Ok(match (play, &mut self.picks) {
            (Move::Pick(line), Some(picks)) => {
                require(!line.is_empty(), Refusal::NotNow)?;
                *picks = picks.with(state, &line)?;
                if !picks.is_complete() {
                    state.emit(Event::PartlyPicked);
                    return Ok(Step::Unchanged);
                }
                let letters = std::mem::take(&mut picks.letters);
                self.fill(state, letters)
            }
            (Move::Answer(guess), _) => self.guess(state, &guess),
            (Move::Pass, _) => {
                state.emit(Event::Passed(seat));
                self.lose(state, Unsolved::NobodySolved)
            }
            _ => return Err(Refusal::NotNow),
        })
    }

    fn expire(&mut self, state: &mut GameState) -> Step {
        state.emit(Event::OutOfTime(self.seat));
        match self.picks.take() {
            Some(picks) => self.fill(state, picks.completed(state).letters),
            None => self.lose(state, Unsolved::NobodySolved),
        }
    }

    fn go_on_without(&mut self, state: &mut GameState, seat: Seat) -> Step {
        if seat == self.seat { self.lose(state, Unsolved::NobodySolved) } else { Step::Unchanged }
    }
}
