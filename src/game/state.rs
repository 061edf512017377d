//! What every kind of round shares: the contestants, the board, the wheel and the events so far.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::board::{Board, clip_guess};
use super::contestant::{Contestants, Million};
use super::{
    Call, Contestant, Event, Format, Heading, Letter, Money, Prize, Puzzle, Refusal, Seat,
    SeededRng, Unsolved, Wheel,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct GameState {
    /// Saved once, with the game's setup.
    #[serde(skip)]
    pub format: Arc<Format>,
    pub contestants: Contestants,
    pub heading: Heading,
    pub board: Board,
    pub wheel: Wheel,
    pub rng: SeededRng,
    /// Turns begun since a letter was last shown; the turn that showed it is not one.
    dry_turns: u8,
    #[serde(skip)]
    pub events: Vec<Event>,
}

/// What a solver wins beside the round's own cash and prizes.
#[derive(Default)]
pub(super) struct Extras {
    pub jackpot: Option<Money>,
    pub prize: Option<Prize>,
}

impl GameState {
    pub fn new(format: Arc<Format>, seats: usize, rng: SeededRng) -> Self {
        let wheel = Wheel::new(format.main_wheels().next().cloned().unwrap_or_default());
        Self {
            wheel,
            format,
            contestants: Contestants::new(seats),
            heading: Heading::Bonus,
            board: Board::default(),
            rng,
            dry_turns: 0,
            events: Vec::new(),
        }
    }

    pub fn emit(&mut self, event: Event) {
        self.events.push(event);
    }

    /// Puts a new puzzle on the board, with the `free` letters already shown.
    pub fn begin_puzzle(&mut self, puzzle: &Puzzle, heading: Heading, free: &[Letter]) {
        self.heading = heading;
        self.dry_turns = 1;
        self.board = Board::new(puzzle.clone(), &self.format.alphabet);
        self.board.call(free);
        self.emit(Event::PuzzleBegan { heading, board: self.board.view() });
    }

    pub fn show_board(&mut self) {
        self.emit(Event::BoardChanged(self.board.view()));
    }

    pub fn is_vowel(&self, letter: Letter) -> bool {
        self.format.alphabet.is_vowel(letter)
    }

    pub fn vowels_hidden(&self) -> bool {
        self.board.hidden_letters().any(|letter| self.is_vowel(letter))
    }

    pub fn consonants_hidden(&self) -> bool {
        self.board.hidden_letters().any(|letter| !self.is_vowel(letter))
    }

    pub fn require_vowel(&self, letter: Letter) -> Result<(), Refusal> {
        if self.is_vowel(letter) { Ok(()) } else { Err(Refusal::NotAVowel(letter)) }
    }

    pub fn require_consonant(&self, letter: Letter) -> Result<(), Refusal> {
        if self.is_vowel(letter) { Err(Refusal::NotAConsonant(letter)) } else { Ok(()) }
    }

    /// Calls a letter, pays `value` for each cell that it shows, and returns how many it did.
    pub fn call(&mut self, seat: Seat, letter: Letter, value: Money) -> usize {
        if self.board.called().contains(&letter) {
            self.emit(Event::Called { seat, letter, call: Call::Repeat });
            return 0;
        }
        let count = self.board.call(&[letter]);
        if count == 0 {
            self.emit(Event::Called { seat, letter, call: Call::Miss });
            return 0;
        }
        let paid = value * count;
        self.contestants[seat].cash += paid;
        self.dry_turns = 0;
        self.emit(Event::Called { seat, letter, call: Call::Hit { count, paid } });
        self.show_board();
        self.note_last_of_its_kind(letter);
        count
    }

    /// Shows one of the hidden letters between turns, when all of them are vowels.
    pub fn show_free_vowel(&mut self) {
        let hidden: Vec<Letter> = self.board.hidden_letters().collect();
        if let Some(&letter) = self.rng.pick(&hidden) {
            self.board.call(&[letter]);
            self.dry_turns = 0;
            self.emit(Event::FreeVowel(letter));
            self.show_board();
            self.note_last_of_its_kind(letter);
        }
    }

    fn note_last_of_its_kind(&mut self, shown: Letter) {
        if self.board.is_full() {
            self.emit(Event::BoardFull);
        } else if self.is_vowel(shown) && !self.vowels_hidden() {
            self.emit(Event::NoVowelsLeft);
        } else if !self.is_vowel(shown) && !self.consonants_hidden() {
            self.emit(Event::NoConsonantsLeft);
        }
    }

    /// Returns whether the guess is right, and announces it if not.
    pub fn judge(&mut self, seat: Seat, guess: &str) -> bool {
        let right = self.board.is_solved_by(guess, &self.format.alphabet);
        if !right {
            self.board.note_wrong(guess);
            self.emit(Event::WrongAnswer { seat, guess: clip_guess(guess) });
        }
        right
    }

    /// Counts a turn that ran out of time, and disqualifies at the format's limit.
    pub fn strike(&mut self, seat: Seat) {
        let limit = self.format.rules.strikes;
        let contestant = &mut self.contestants[seat];
        contestant.strikes = contestant.strikes.saturating_add(1);
        let count = contestant.strikes;
        if count >= limit {
            contestant.leave();
            self.emit(Event::Disqualified(seat));
        } else {
            self.emit(Event::Strike { seat, count, limit });
        }
    }

    /// Closes a turn, and returns whether another may follow or the puzzle is a stalemate.
    pub fn may_begin_turn(&mut self) -> bool {
        let may = self.dry_turns < self.format.rules.stalemate_turns;
        if may {
            self.dry_turns += 1;
            self.emit(Event::TurnEnded(self.contestants.scores(Contestant::at_stake)));
        }
        may
    }

    /// Ends a main round: its solver banks what they have at stake, raised to the minimum.
    pub fn bank_round(&mut self, seat: Seat, extras: Extras) {
        let contestant = &mut self.contestants[seat];
        contestant.million = contestant.million.map(|_| Million::Kept);
        let earned = contestant.at_stake() + extras.jackpot.unwrap_or_default();
        let prize = extras.prize.as_ref().map_or(Money::ZERO, |prize| prize.value);
        self.award(seat, earned.max(self.format.rules.minimum) + prize);
        self.events.extend(extras.jackpot.map(Event::JackpotWon));
        self.events.extend(extras.prize.map(Event::PrizeWon));
    }

    /// Ends the puzzle with a winner.
    pub fn award(&mut self, seat: Seat, banked: Money) {
        self.contestants[seat].bank += banked;
        let answer = self.close_puzzle();
        self.emit(Event::Solved { seat, answer, banked });
        if let Some(author) = self.board.puzzle.author() {
            self.emit(Event::Credit(author.to_owned()));
        }
    }

    /// Ends the puzzle without one.
    pub fn give_up(&mut self, why: Unsolved) {
        let mut answer = self.close_puzzle();
        // No question will follow to name the word that fills its blanks.
        if self.board.puzzle.has_blanks() {
            answer = self.board.puzzle.solution();
        }
        self.emit(Event::Unsolved { answer, why });
    }

    fn close_puzzle(&mut self) -> String {
        self.board.show_all();
        self.contestants.close_round();
        self.board.puzzle.text().to_owned()
    }

    pub fn draw_prize(&mut self) -> Option<Prize> {
        self.rng.pick(&self.format.prizes).cloned()
    }
}
