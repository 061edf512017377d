//! The running order: which round comes next, who starts it, and who has won.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::format::{self, Bell};
use super::rounds::{BonusRound, FinalSpin, MainRound, Round, TossUp};
use super::studio::Studio;
use super::{Deck, Event, Format, Heading, Pool, Puzzle, Seat, SeededRng, Ties};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Schedule {
    /// How many of the format's rounds are behind us or under way.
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
        let marked = |round| matches!(round, &format::Round::Main { prize_puzzle: true, .. });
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
    pub fn note_toss_up(&mut self, studio: &Studio, winner: Option<Seat>) {
        let scheduled = self.position.checked_sub(1).and_then(|at| studio.format.rounds.get(at));
        if let Some(format::Round::TossUp { winner_starts: true, .. }) = scheduled {
            self.starter = winner.or(self.first_starter).unwrap_or_default();
        }
    }

    /// Takes note of a puzzle's solver, who wins the game if it was a tiebreak.
    pub fn note_solver(&mut self, solver: Seat) {
        if self.is_breaking_tie() {
            self.champion = Some(solver);
        }
    }

    pub fn is_breaking_tie(&self) -> bool {
        self.tiebreaks > 0
    }

    /// Who would win if the game ended now.
    pub fn winners(&self, studio: &Studio) -> Vec<Seat> {
        match self.champion.filter(|&seat| studio.contestants.is_playing(seat)) {
            Some(champion) => vec![champion],
            None => studio.contestants.leaders(),
        }
    }

    pub fn has_next(&self, studio: &Studio, deck: &Deck) -> bool {
        self.next(studio, deck).is_some()
    }

    fn next(&self, studio: &Studio, deck: &Deck) -> Option<Next> {
        let format = &studio.format;
        let remaining = format.rounds.iter().enumerate().skip(self.position);
        let mut playable = remaining.filter(|(_, round)| match round {
            format::Round::Main { bell, .. } => !self.bell_rung || *bell == Bell::Never,
            format::Round::TossUp { .. } | format::Round::Bonus {} => true,
        });
        let leaders = self.winners(studio).len();
        let (slot, pool) = match playable.next().map(|(at, round)| (at, round.pool())) {
            Some((at, pool)) if pool != Pool::Bonus => (Slot::Scheduled(at), pool),
            // Once there has been a champion, their leaving ends the game.
            _ if self.champion.is_some_and(|seat| !studio.contestants.is_playing(seat)) => {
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
    pub fn begin_next(&mut self, studio: &mut Studio, deck: &Deck) -> Option<Round> {
        let next = self.next(studio, deck)?;
        self.shown.push(next.puzzle);
        let (_, puzzle) = deck.0.get(next.puzzle)?;
        match next.slot {
            Slot::Scheduled(position) => self.begin_scheduled(studio, puzzle, position),
            Slot::Tiebreak => self.begin_tiebreak(studio, puzzle),
        }
    }

    fn begin_scheduled(
        &mut self,
        studio: &mut Studio,
        puzzle: &Puzzle,
        at: usize,
    ) -> Option<Round> {
        let format = Arc::clone(&studio.format);
        self.position = at + 1;
        Some(match *format.rounds.get(at)? {
            format::Round::TossUp { prize, .. } => {
                studio.put_up(puzzle, Heading::TossUp { prize }, &[]);
                Round::TossUp(TossUp::new(prize))
            }
            format::Round::Main { ref wheel, bell, .. } => {
                let first = studio.contestants.playing_from(self.starter).next()?;
                self.first_starter.get_or_insert(first);
                self.starter = Seat(first.0 + 1);
                self.main_rounds = self.main_rounds.saturating_add(1);
                studio.wheel.mount(format.wheels.get(wheel)?);
                let number = (format.main_wheels().count() > 1).then_some(self.main_rounds);
                let top = studio.wheel.layout.top_value().unwrap_or_default();
                studio.put_up(puzzle, Heading::Round { number, top }, &[]);
                Round::Main(MainRound::begin(studio, first, bell, self.prize_puzzle == Some(at)))
            }
            format::Round::Bonus {} => {
                let finalist = *self.winners(studio).first()?;
                self.champion = Some(finalist);
                studio.put_up(puzzle, Heading::Bonus, &format.bonus.free_letters);
                Round::Bonus(BonusRound::begin(studio, finalist))
            }
        })
    }

    fn begin_tiebreak(&mut self, studio: &mut Studio, puzzle: &Puzzle) -> Option<Round> {
        let tied = self.winners(studio);
        self.tiebreaks += 1;
        studio.emit(Event::Tied(tied.clone()));
        if studio.format.rules.ties == Ties::TossUp {
            studio.put_up(puzzle, Heading::TiebreakTossUp, &[]);
            return Some(Round::TossUp(TossUp::tiebreak(studio, &tied)));
        }
        let first = studio.contestants.playing_from(self.starter).find(|s| tied.contains(s))?;
        self.starter = Seat(first.0 + 1);
        studio.put_up(puzzle, Heading::FinalSpin { value: None }, &[]);
        Some(Round::FinalSpin(FinalSpin::begin(studio, first, tied, false)))
    }
}
