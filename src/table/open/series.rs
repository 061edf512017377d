//! The saved part of a series of open puzzles.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::result::{EndReason, OpenResult, SeriesEnd, Win};
use crate::game::{Alphabet, Deck, Format, Guess, Money, OpenPuzzle, SeededRng, Wheel};
use crate::table::history::StepCount;
use crate::table::{Deal, GameId, OpenScene, OpenStanding, Person};

/// What never changes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SeriesSetup {
    alphabet: Alphabet,
    pub deck: Deck,
    /// Whether it is a game night's.
    #[serde(default)]
    is_night: bool,
}

/// A night goes on past an untried puzzle, unless nobody has scored in so many.
const NIGHTS_PATIENCE: usize = 3;

/// It always has a puzzle: the one in play, or else the last to end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Series {
    id: GameId,
    /// The puzzle's place in the deck.
    position: usize,
    pub puzzle: OpenPuzzle,
    phase: Phase,
    pub wheel: Wheel,
    rng: SeededRng,
    /// Best first.
    scores: Vec<Score>,
    pub run: Option<Run>,
    pub logged: StepCount,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Phase {
    Untried,
    Tried,
    /// Tried, and somebody has been told that they were close.
    Hinted,
    Between,
    /// The table is idle again before it saves.
    #[serde(skip)]
    Over,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Score {
    person: Person,
    winnings: Money,
    solves: usize,
}

/// The last winner, and how many they have won in a row. An unsolved puzzle ends it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    holder: Person,
    length: u32,
}

impl Series {
    /// `None` if the deck is empty. `run` carries on from the series before.
    pub fn start(
        deal: Deal,
        alphabet: Alphabet,
        run: Option<Run>,
        is_night: bool,
    ) -> Option<(SeriesSetup, Self)> {
        let (mut wheel, mut rng) =
            (Wheel::new(Format::fun_wheel().clone()), SeededRng::new(deal.seed));
        let (_, first) = deal.deck.0.first()?;
        let puzzle = match deal.deck.0.len() {
            1 => OpenPuzzle::begin(first.clone(), &alphabet, &mut wheel, &mut rng),
            _ => OpenPuzzle::in_series(first.clone(), &alphabet, &mut rng),
        };
        let (phase, scores, logged) = (Phase::Untried, Vec::new(), StepCount::default());
        let series =
            Self { id: deal.id, position: 0, puzzle, phase, wheel, rng, scores, run, logged };
        Some((SeriesSetup { alphabet, deck: deal.deck, is_night }, series))
    }

    /// Only a damaged save does not.
    pub fn fits(&self, setup: &SeriesSetup) -> bool {
        self.position < setup.deck.0.len() && self.wheel.pointer.0 < self.wheel.layout.pegs()
    }

    /// Each puzzle is a game of its own in the history.
    pub fn game_id(&self) -> GameId {
        GameId(self.id.0.wrapping_add(self.position as u64))
    }

    pub fn is_in_play(&self) -> bool {
        matches!(self.phase, Phase::Untried | Phase::Tried | Phase::Hinted)
    }

    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    pub fn judge(&self, text: &str, setup: &SeriesSetup) -> Guess {
        if self.is_in_play() { self.puzzle.judge(text, &setup.alphabet) } else { Guess::Chat }
    }

    /// Notes that somebody is trying. Returns whether that is news.
    pub fn note_try(&mut self) -> bool {
        let is_first = self.phase == Phase::Untried;
        self.phase = if is_first { Phase::Tried } else { self.phase };
        is_first
    }

    /// Returns whether a near miss may be pointed out, which it may once for each puzzle.
    pub fn take_hint(&mut self) -> bool {
        let may = self.phase == Phase::Tried;
        self.phase = if may { Phase::Hinted } else { self.phase };
        may
    }

    /// The puzzle as [`Self::reveal`] will leave it.
    pub fn next_board(&self) -> OpenPuzzle {
        let mut puzzle = self.puzzle.clone();
        puzzle.reveal(&mut self.rng.clone());
        puzzle
    }

    pub fn reveal(&mut self) {
        self.puzzle.reveal(&mut self.rng);
    }

    /// Ends the puzzle in play, and with the last or an untried one the series.
    pub fn end_puzzle(&mut self, solver: Option<&Person>, setup: &SeriesSetup) -> OpenResult {
        let earlier = self.run.take();
        let win = solver.map(|solver| self.pay(solver, earlier));
        let has_patience =
            setup.is_night && (self.position + 1 < NIGHTS_PATIENCE || !self.scores.is_empty());
        let why = if self.position + 1 >= setup.deck.0.len() {
            Some(if setup.is_night { EndReason::Final } else { EndReason::Played })
        } else if win.is_none() && self.phase == Phase::Untried && !has_patience {
            Some(EndReason::NobodyTried)
        } else {
            None
        };
        self.phase = Phase::Between;
        let answer = Some(self.puzzle.puzzle().solution());
        OpenResult { answer, win, end: why.map(|why| self.end(why, setup)) }
    }

    pub fn stop(&mut self, setup: &SeriesSetup) -> OpenResult {
        let answer = self.is_in_play().then(|| self.puzzle.puzzle().solution());
        self.run.take_if(|_| answer.is_some());
        OpenResult { answer, win: None, end: Some(self.end(EndReason::Stopped, setup)) }
    }

    fn end(&mut self, why: EndReason, setup: &SeriesSetup) -> SeriesEnd {
        self.phase = Phase::Over;
        SeriesEnd {
            why,
            standings: if setup.deck.0.len() > 1 { self.standings() } else { Vec::new() },
        }
    }

    fn pay(&mut self, solver: &Person, earlier: Option<Run>) -> Win {
        let amount = self.puzzle.worth();
        let before = earlier.filter(|run| run.holder.shares_record_with(solver));
        let length = before.map_or(1, |run| run.length.saturating_add(1));
        self.run = Some(Run { holder: solver.clone(), length });
        let own = self.scores.iter().position(|score| score.person.shares_record_with(solver));
        let (winnings, solves) = own
            .map(|at| self.scores.remove(at))
            .map_or((Money::ZERO, 0), |own| (own.winnings, own.solves));
        self.scores.push(Score {
            person: solver.clone(),
            winnings: winnings + amount,
            solves: solves.saturating_add(1),
        });
        self.scores.sort_by_key(|score| Reverse(score.winnings));
        let author = self.puzzle.puzzle().author().map(str::to_owned);
        Win { name: solver.name.clone(), amount, run: length, author }
    }

    /// Puts up the next puzzle, or ends the series if there is none.
    pub fn begin_next(&mut self, setup: &SeriesSetup) {
        self.phase = Phase::Over;
        if let Some((_, next)) = setup.deck.0.get(self.position + 1) {
            self.puzzle = OpenPuzzle::in_series(next.clone(), &setup.alphabet, &mut self.rng);
            (self.position, self.phase, self.logged) =
                (self.position + 1, Phase::Untried, StepCount::default());
        }
    }

    pub fn night(&self, setup: &SeriesSetup) -> Option<GameId> {
        setup.is_night.then_some(self.id)
    }

    /// Best first.
    pub fn scorers(&self) -> Vec<Person> {
        self.scores.iter().map(|score| score.person.clone()).collect()
    }

    pub fn standings(&self) -> Vec<OpenStanding> {
        let row = |score: &Score| OpenStanding {
            name: score.person.name.clone(),
            winnings: score.winnings,
            solves: score.solves,
        };
        self.scores.iter().map(row).collect()
    }

    pub fn scene(&self, setup: &SeriesSetup) -> OpenScene {
        let winner = self.run.as_ref().filter(|_| !self.is_in_play());
        OpenScene {
            board: if self.is_in_play() { self.puzzle.board() } else { self.puzzle.solved_board() },
            letter_value: self.puzzle.letter_value(),
            worth: self.puzzle.worth(),
            number: self.position + 1,
            count: setup.deck.0.len(),
            winner: winner.map(|run| run.holder.name.clone()),
            standings: self.standings(),
            is_over: self.is_over(),
        }
    }
}
