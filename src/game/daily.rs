//! The daily puzzle: one main round for one person, with lives in place of opponents and clocks.

use serde::{Deserialize, Serialize};

use super::format::{Bell, RoundSpec, Rules};
use super::{
    Alphabet, Ask, Call, CheckedFormat, Controller, Deck, Event, Format, Game, Layout, Money, Move,
    Outcome, Pool, Puzzle, Refusal, Seat, SeededRng, Setup, Ties, Wedge,
};

const LIVES: u8 = 5;
/// Added to a solver's cash for each life left, so that a quick solve is worth something too.
const LIFE_BONUS: Money = Money(500);
/// A 0 is a Bankrupt.
const WHEEL: [u64; 20] = [
    1500, 300, 600, 400, 800, 0, 500, 350, 900, 450, 1000, 300, 700, 550, 400, 0, 650, 500, 800,
    350,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lives {
    pub left: u8,
    pub total: u8,
}

/// Only spinning draws from the generator while a consonant is hidden, so with one seed everybody's
/// nth spin is the same, whatever else they do.
#[derive(Clone, Debug)]
pub struct Daily {
    game: Game,
    lives: Lives,
}

impl Daily {
    /// `None` if nothing could be played in this alphabet.
    pub fn format(alphabet: &Alphabet) -> Option<CheckedFormat> {
        let wedge = |value| if value == 0 { Wedge::Bankrupt } else { Wedge::Cash(Money(value)) };
        let wheel = Layout::try_from(WHEEL.map(wedge).to_vec()).ok()?;
        let rules = Rules {
            minimum: Money::ZERO,
            question_prize: Money::ZERO,
            ties: Ties::Shared,
            ..Rules::default()
        };
        let round =
            RoundSpec::Main { wheel: "daily".into(), prize_puzzle: false, bell: Bell::Never };
        let (wheels, alphabet) = ([("daily".into(), wheel)].into(), alphabet.clone());
        Format { rounds: vec![round], wheels, rules, alphabet, ..Format::default() }.check().ok()
    }

    pub fn start(format: CheckedFormat, puzzle: Puzzle, seed: u64) -> (Self, Vec<Event>) {
        let setup = Setup {
            format,
            deck: Deck(vec![(Pool::Main, puzzle)]),
            seats: vec![Controller::Human],
        };
        let (game, events) = Game::start(setup, SeededRng::new(seed));
        (Self { game, lives: Lives { left: LIVES, total: LIVES } }, events)
    }

    pub fn restore(game: Game, lives: Lives) -> Self {
        Self { game, lives }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn lives(&self) -> Lives {
        self.lives
    }

    /// A slip costs nothing here: a letter that was called before is refused, and so is a pass.
    pub fn play(&mut self, play: Move) -> Result<Vec<Event>, Refusal> {
        match play {
            Move::Pass => return Err(Refusal::NotNow),
            Move::Call(letter) | Move::Buy(Some(letter))
                if self.game.view().called.contains(&letter) =>
            {
                return Err(Refusal::AlreadyCalled(letter));
            }
            _ => {}
        }
        let mut events = self.game.play(Seat::FIRST, play)?;
        if self.game.prompt().is_some_and(|prompt| prompt.ask == Ask::Spinning) {
            events.extend(self.game.expire());
        }
        if events.iter().any(Self::costs_a_life) {
            self.lives.left = self.lives.left.saturating_sub(1);
        }
        if self.lives.left == 0 {
            events.extend(self.give_up());
        }
        Ok(events)
    }

    pub fn costs_a_life(event: &Event) -> bool {
        matches!(
            event,
            Event::Called { call: Call::Miss, .. } | Event::Bankrupt(_) | Event::WrongAnswer { .. }
        )
    }

    pub fn give_up(&mut self) -> Vec<Event> {
        self.game.end_early(Outcome::Stopped)
    }

    pub fn is_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    /// Present once the puzzle is solved.
    pub fn score(&self) -> Option<Money> {
        let Outcome::Finished { totals, winners } = self.game.outcome()? else { return None };
        let cash: Money = totals.iter().map(|total| total.amount).sum();
        (!winners.is_empty()).then(|| cash + LIFE_BONUS * usize::from(self.lives.left))
    }
}
