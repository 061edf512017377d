//! The bonus round: the finalist picks letters, then guesses against the clock for an envelope.

use serde::{Deserialize, Serialize};

use super::{Rules, Step, require, require_turn, short};
use crate::game::board::clip;
use crate::game::studio::Studio;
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
    fn with(&self, studio: &Studio, line: &[Letter]) -> Result<Self, Refusal> {
        let mut picks = self.clone();
        for &letter in line {
            let taken = picks.letters.contains(&letter) || studio.board.called().contains(&letter);
            require(!taken, Refusal::AlreadyPicked(letter))?;
            let (wanted, too_many) = if studio.is_vowel(letter) {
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

    fn completed(self, studio: &Studio) -> Self {
        let alphabet = &studio.format.alphabet.letters;
        let defaults = studio.format.bonus.default_letters.iter().filter(|l| alphabet.contains(l));
        defaults
            .chain(alphabet.iter())
            .fold(self, |picks, &letter| picks.with(studio, &[letter]).unwrap_or(picks))
    }
}

impl BonusRound {
    pub fn begin(studio: &mut Studio, seat: Seat) -> Self {
        let rules = &studio.format.bonus;
        let finalist = &studio.contestants[seat];
        let each = rules.envelopes.iter().flat_map(|kind| (0..kind.count).map(move |_| kind));
        let envelopes: Vec<_> = each.collect();
        let best = envelopes.iter().map(|envelope| envelope.value).max();
        let envelope = match studio.rng.pick(&envelopes) {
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

    fn fill(&mut self, studio: &mut Studio, letters: Vec<Letter>) -> Step {
        self.picks = None;
        studio.board.call(&letters);
        studio.emit(Event::Picked(letters));
        studio.show_board();
        Step::Asked
    }

    fn guess(&self, studio: &mut Studio, guess: &str) -> Step {
        if studio.board.is_solved_by(guess, &studio.format.alphabet) {
            studio.award(self.seat, Money::ZERO);
            studio.contestants[self.seat].bank += self.envelope.value;
            studio.emit(Event::EnvelopeWon(self.envelope.clone()));
            return Step::Ended(Some(self.seat));
        }
        // A torrent of guesses must not bury the result under as many replies.
        if studio.board.note_wrong(guess) {
            studio.emit(Event::WrongAnswer { seat: self.seat, guess: clip(guess) });
        }
        Step::Stands
    }

    pub fn lose(&self, studio: &mut Studio, why: Unsolved) -> Step {
        studio.give_up(why);
        studio.emit(Event::EnvelopeMissed(self.envelope.clone()));
        Step::Ended(None)
    }
}

impl Rules for BonusRound {
    fn turn(&self) -> Option<Seat> {
        Some(self.seat)
    }

    fn ask(&self, studio: &Studio) -> (Ask, Limit) {
        let timers = &studio.format.timers;
        match self.picks {
            Some(Picks { consonants, vowels, .. }) => {
                (Ask::BonusLetters { consonants, vowels }, short(timers.bonus_letters))
            }
            None => (Ask::BonusAnswer, short(timers.bonus_answer)),
        }
    }

    fn allows(&self, _: &Studio, seat: Seat, kind: MoveKind) -> Result<(), Refusal> {
        require_turn(self.seat, seat)?;
        let allowed = match self.picks {
            Some(_) => kind == MoveKind::Pick,
            None => matches!(kind, MoveKind::Answer | MoveKind::Pass),
        };
        require(allowed, Refusal::NotNow)
    }

    fn play(&mut self, studio: &mut Studio, seat: Seat, play: Move) -> Result<Step, Refusal> {
        Ok(match (play, &mut self.picks) {
            (Move::Pick(line), Some(picks)) => {
                require(!line.is_empty(), Refusal::NotNow)?;
                *picks = picks.with(studio, &line)?;
                if !picks.is_complete() {
                    studio.emit(Event::PartlyPicked);
                    return Ok(Step::Stands);
                }
                let letters = std::mem::take(&mut picks.letters);
                self.fill(studio, letters)
            }
            (Move::Answer(guess), _) => self.guess(studio, &guess),
            _ => {
                studio.emit(Event::Passed(seat));
                self.lose(studio, Unsolved::NobodySolved)
            }
        })
    }

    fn expire(&mut self, studio: &mut Studio) -> Step {
        studio.emit(Event::OutOfTime(self.seat));
        match self.picks.take() {
            Some(picks) => self.fill(studio, picks.completed(studio).letters),
            None => self.lose(studio, Unsolved::NobodySolved),
        }
    }

    fn go_on_without(&mut self, studio: &mut Studio, seat: Seat) -> Step {
        if seat == self.seat { self.lose(studio, Unsolved::NobodySolved) } else { Step::Stands }
    }
}
