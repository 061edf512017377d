//! The running order: which round comes next, who starts it, and who has won.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::format::{Bell, RoundSpec};
use super::rounds::{BonusRound, FinalSpin, MainRound, Round, TossUp};
use super::state::GameState;
use super::{Deck, Event, Format, Heading, Pool, Puzzle, Seat, SeededRng, Ties};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Schedule {
    /// How many of the format's rounds have begun.
    position: usize,
    /// The places in the deck of the puzzles put up so far.
    shown: Vec<usize>,
    main_rounds: usize,
    /// The position of the Prize Puzzle.
    prize_puzzle: Option<usize>,
    starter: Seat,
    first_starter: Option<Seat>,
    bell_rung: bool,
    tiebreaks: u8,
    /// The winner of a tiebreak, or the finalist.
    champion: Option<Seat>,
    last_solver: Option<Seat>,
}

/// The next round, and the place of its puzzle in the deck.
struct Next {
    slot: Slot,
    puzzle: usize,
}

#[derive(Clone, Copy)]
enum Slot {
    /// With its position in the format.
    Scheduled(usize),
    Tiebreak,
}

impl Schedule {
    pub fn new(format: &Format, rng: &mut SeededRng) -> Self {
        let marked = |round| matches!(round, &RoundSpec::Main { prize_puzzle: true, .. });
        let rounds = format.rounds.iter().enumerate();
        let candidates: Vec<usize> = rounds.filter(|(_, r)| marked(r)).map(|(at, _)| at).collect();
        Self { prize_puzzle: rng.pick(&candidates).copied(), ..Self::default() }
    }

    pub fn shown<'a>(&self, deck: &'a Deck) -> impl Iterator<Item = &'a (Pool, Puzzle)> {
        self.shown.iter().filter_map(|&at| deck.0.get(at))
    }

    pub fn note_bell(&mut self) {
        self.bell_rung = true;
    }

    /// Takes note of how a toss-up ended.
    pub fn note_toss_up(&mut self, state: &GameState, winner: Option<Seat>) {
        let scheduled = self.position.checked_sub(1).and_then(|at| state.format.rounds.get(at));
        if let Some(RoundSpec::TossUp { winner_starts: true, .. }) = scheduled {
            self.starter = winner.or(self.first_starter).unwrap_or(Seat::FIRST);
        }
    }

    /// Takes note of a puzzle's solver, who wins the game if it was a tiebreak.
    pub fn note_solver(&mut self, solver: Seat) {
        self.last_solver = Some(solver);
        if self.is_breaking_tie() {
            self.champion = Some(solver);
        }
    }

    pub fn is_breaking_tie(&self) -> bool {
        self.tiebreaks > 0
    }

    /// Who would win if the game ended now. With no money won, that is the last solver.
    pub fn winners(&self, state: &GameState) -> Vec<Seat> {
        let playing = |seat: Option<Seat>| seat.filter(|&seat| state.contestants.is_playing(seat));
        match (playing(self.champion), state.contestants.leaders()) {
            (Some(champion), _) => vec![champion],
            (None, leaders) if leaders.is_empty() => Vec::from_iter(playing(self.last_solver)),
            (None, leaders) => leaders,
        }
    }

    pub fn has_next(&self, state: &GameState, deck: &Deck) -> bool {
        self.next(state, deck).is_some()
    }

    fn next(&self, state: &GameState, deck: &Deck) -> Option<Next> {
        let format = &state.format;
        let remaining = format.rounds.iter().enumerate().skip(self.position);
        let mut playable = remaining.filter(|(_, round)| match round {
            RoundSpec::Main { bell, .. } => !self.bell_rung || *bell == Bell::Never,
            RoundSpec::TossUp { .. } | RoundSpec::Bonus {} => true,
        });
        let leaders = self.winners(state).len();
        let (slot, pool) = match playable.next().map(|(at, round)| (at, round.pool())) {
            Some((at, pool)) if pool != Pool::Bonus => (Slot::Scheduled(at), pool),
            // Once there has been a champion, their leaving ends the game.
            _ if self.champion.is_some_and(|seat| !state.contestants.is_playing(seat)) => {
                return None;
            }
            Some((at, pool)) if leaders == 1 => (Slot::Scheduled(at), pool),
            _ if leaders > 1 && self.tiebreaks < format.rules.tiebreaks => {
                (Slot::Tiebreak, format.rules.ties.pool()?)
            }
            _ => return None,
        };
        let unused = |&at: &usize| deck.0[at].0 == pool && !self.shown.contains(&at);
        Some(Next { slot, puzzle: (0..deck.0.len()).find(unused)? })
    }

    /// Puts up the next puzzle, unless the game is over.
    pub fn begin_next(&mut self, state: &mut GameState, deck: &Deck) -> Option<Round> {
        let next = self.next(state, deck)?;
        self.shown.push(next.puzzle);
        let (_, puzzle) = deck.0.get(next.puzzle)?;
        match next.slot {
            Slot::Scheduled(position) => self.begin_scheduled(state, puzzle, position),
            Slot::Tiebreak => self.begin_tiebreak(state, puzzle),
        }
    }

    fn begin_scheduled(
        &mut self,
        state: &mut GameState,
        puzzle: &Puzzle,
        at: usize,
    ) -> Option<Round> {
        let format = Arc::clone(&state.format);
        self.position = at + 1;
        Some(match *format.rounds.get(at)? {
            RoundSpec::TossUp { prize, .. } => {
                state.begin_puzzle(puzzle, Heading::TossUp { prize }, &[]);
                Round::TossUp(TossUp::new(prize))
            }
            RoundSpec::Main { ref wheel, bell, .. } => {
                let first = state.contestants.playing_from(self.starter).next()?;
                self.first_starter.get_or_insert(first);
                self.starter = Seat(first.0 + 1);
                self.main_rounds = self.main_rounds.saturating_add(1);
                state.wheel.mount(format.wheels.get(wheel)?);
                let number = (format.main_wheels().count() > 1).then_some(self.main_rounds);
                let top = state.wheel.layout.top_value().unwrap_or_default();
                state.begin_puzzle(puzzle, Heading::Round { number, top }, &[]);
                Round::Main(MainRound::begin(state, first, bell, self.prize_puzzle == Some(at)))
            }
            RoundSpec::Bonus {} => {
                let finalist = *self.winners(state).first()?;
                self.champion = Some(finalist);
                state.begin_puzzle(puzzle, Heading::Bonus, &format.bonus.free_letters);
                Round::Bonus(BonusRound::begin(state, finalist))
            }
        })
    }

    fn begin_tiebreak(&mut self, state: &mut GameState, puzzle: &Puzzle) -> Option<Round> {
        let tied = self.winners(state);
        self.tiebreaks += 1;
        state.emit(Event::Tied(tied.clone()));
        if state.format.rules.ties == Ties::TossUp {
            state.begin_puzzle(puzzle, Heading::TiebreakTossUp, &[]);
            return Some(Round::TossUp(TossUp::tiebreak(state, &tied)));
        }
        let first = state.contestants.playing_from(self.starter).find(|s| tied.contains(s))?;
        self.starter = Seat(first.0 + 1);
        state.begin_puzzle(puzzle, Heading::FinalSpin { value: None }, &[]);
        Some(Round::FinalSpin(FinalSpin::begin(state, first, tied, false)))
    }
}
