//! A try, and the history that each of its moves leaves.

use serde::{Deserialize, Serialize};

use super::{DailyRefusal, DailyView};
use crate::game::{Daily, DailyRules, Event, Move, Puzzle, Refusal, Seat};
use crate::table::GameId;
use crate::table::history::{self, Cause, StepCount};
use crate::table::records::{
    Action, Day, Ending, Entry, GameOutcome, Participant, Player, PuzzleOutcome, PuzzleResult,
    RoundKind, Scoring,
};

/// More than any try has moves, so that prompts of different days differ.
const PROMPTS_IN_A_DAY: u64 = 1000;

/// What is the same for everyone who plays one day's puzzle.
#[derive(Clone, Debug, PartialEq)]
pub struct DailyPuzzle {
    pub puzzle: Puzzle,
    pub seed: u64,
    pub rules: DailyRules,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DailyMove {
    /// [`Move::Call`] is a whole turn, with any letter.
    Play(Move),
    Resign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occasion {
    /// The one try that counts for this day.
    Scored(Day),
    /// A day that is over, played for no score.
    Past(Day),
    Practice,
}

impl Occasion {
    pub fn is_scored(self) -> bool {
        matches!(self, Self::Scored(_))
    }
}

/// It is stored as JSON, so a change to what it reaches needs a migration. It names nobody.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Try {
    pub id: GameId,
    pub occasion: Occasion,
    game: Daily,
    logged: StepCount,
}

impl Try {
    pub fn new(id: GameId, occasion: Occasion, daily: DailyPuzzle) -> Self {
        let game = Daily::start(daily.rules, daily.puzzle, daily.seed);
        Self { id, occasion, game, logged: StepCount::default() }
    }

    pub fn game(&self) -> &Daily {
        &self.game
    }

    /// The history of a try that has just been made.
    pub fn begin(&mut self, player: &Player) -> Vec<Entry> {
        let category = Some(self.game.puzzle().category().to_owned());
        let shown = self.logged.number(history::step(None, Action::Puzzle, category));
        vec![Entry::Began(vec![(Seat::FIRST, player.clone())]), shown]
    }

    /// Gives what the move did, and its history. A move for another `prompt` than the
    /// present one is refused, and a refusal changes nothing.
    pub fn play(
        &mut self,
        player: &Player,
        play: DailyMove,
        prompt: Option<u64>,
    ) -> Result<(Vec<Event>, Vec<Entry>), DailyRefusal> {
        let before = self.view(player.name());
        if prompt.is_some_and(|prompt| prompt != before.prompt_id) {
            return Err(DailyRefusal::Stale);
        }
        let refused = |refusal: Refusal| DailyRefusal::Move(refusal, Box::new(before.clone()));
        let step = |action| history::step(Some(player.clone()), action, None);
        let (events, steps) = match play {
            DailyMove::Resign => {
                self.game.resign().map_err(refused)?;
                (Vec::new(), vec![step(Action::Resign)])
            }
            DailyMove::Play(Move::Solve) if before.awaits_answer() => (Vec::new(), Vec::new()),
            DailyMove::Play(Move::Solve) => {
                (self.game.play(Move::Solve).map_err(refused)?, vec![step(Action::Buzz)])
            }
            DailyMove::Play(play) => {
                let events = self.game.play(play.clone()).map_err(refused)?;
                let cause = Cause { before: &before.game, answer: play.answer(), by: None };

                let actions = events.iter().filter_map(|it| history::action(it, &cause));
                let steps = actions
                    .map(|(_, action, detail)| history::step(Some(player.clone()), action, detail))
                    .collect();
                (events, steps)
            }
        };
        let mut entries: Vec<_> = steps.into_iter().map(|step| self.logged.number(step)).collect();
        if self.game.is_over() {
            entries.extend(self.ending(player, before.game.board.letters()));
        }
        Ok((events, entries))
    }

    /// A move that leaves no history.
    pub fn play_unrecorded(
        &mut self,
        name: &str,
        play: DailyMove,
        prompt: Option<u64>,
    ) -> Result<DailyView, DailyRefusal> {
        let (events, _) = self.play(&Player::Guest(name.to_owned()), play, prompt)?;
        Ok(DailyView { events, ..self.view(name) })
    }

    fn ending(&self, player: &Player, letters: usize) -> [Entry; 2] {
        let score = self.game.score();
        let solved = |winnings| PuzzleOutcome::Solved { by: player.clone(), winnings };
        let hidden_share = self.game.worth().hidden as f64 / letters.max(1) as f64;
        let result = PuzzleResult {
            round: 1,
            kind: RoundKind::Main,
            puzzle: self.game.puzzle().clone(),
            hidden_percent: (hidden_share * 100.0).round() as u8,
            outcome: score.map_or(PuzzleOutcome::Unsolved, solved),
        };
        let (winnings, won) = (score.unwrap_or_default(), score.is_some());
        let ending = Ending {
            outcome: GameOutcome::Finished,
            players: vec![Participant { seat: Seat::FIRST, player: player.clone(), winnings, won }],
            scoring: Scoring::Daily { lives_left: self.game.lives().left },
        };
        [Entry::Puzzle(result), Entry::Ended(ending)]
    }

    pub fn view(&self, name: &str) -> DailyView {
        let game = &self.game;
        // Whoever fails is told the answer only where it can help nobody else.
        let may_know = game.score().is_some() || game.is_over() && !self.occasion.is_scored();
        DailyView {
            occasion: self.occasion,
            language: String::new(),
            name: name.to_owned(),
            prompt_id: u64::from(self.id.0 as u32) * PROMPTS_IN_A_DAY + u64::from(self.logged.0),
            game: game.view(),
            lives: game.lives(),
            worth: game.worth(),
            letter_bonus: game.rules().letter_bonus,
            score: game.score(),
            verdicts: game.verdicts().to_vec(),
            answer: may_know.then(|| game.puzzle().clone()),
            events: Vec::new(),
            is_new: false,
            is_late: false,
            streak: None,
            unsolved: None,
        }
    }
}
