//! A try as its player sees it, and why a move may be refused.

use std::sync::Arc;

use super::Occasion;
use crate::game::{Ask, Event, Lives, Money, Puzzle, Refusal, Verdict, View, Worth};
use crate::table::records::Day;
use crate::table::{Scene, SceneKind, Settings};
use crate::text::Look;

/// It holds no letter that its player has not earned.
#[derive(Clone, Debug, PartialEq)]
pub struct DailyView {
    pub occasion: Occasion,
    /// Which of the network's dailies it is. Empty for practice.
    pub language: String,
    pub name: String,
    /// Changes with each move, and differs between tries.
    pub prompt_id: u64,
    pub game: View,
    pub lives: Lives,
    pub worth: Worth,
    pub letter_bonus: Money,
    /// Present once it is solved.
    pub score: Option<Money>,
    pub verdicts: Vec<Verdict>,
    /// Present once it is solved, or over where it counts for nothing.
    pub answer: Option<Puzzle>,
    /// What the move did, if one was made.
    pub events: Vec<Event>,
    /// Whether it began just now.
    pub is_new: bool,
    /// Whether its day is over, so that it must be finished before the answer is named.
    pub is_late: bool,
    /// Days solved in a row, once it is solved and if stats are kept.
    pub streak: Option<u64>,
    /// Their last try, if this one is new and that one was not solved.
    pub unsolved: Option<Unsolved>,
}

/// A try that was not solved, and whose answer has been named since.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsolved {
    pub day: Day,
    pub puzzle: Puzzle,
    /// Whether it was still under way.
    pub ran_out: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum DailyRefusal {
    /// By the rules, with how things stand.
    Move(Refusal, Box<DailyView>),
    /// The move was meant for an earlier prompt.
    Stale,
    RanOut(Unsolved),
    NotBegun,
    /// They have had that day's try, which can no longer be shown.
    Tried,
    /// That day's try under their nick was begun by somebody else.
    NickTaken,
    NeedsNick,
    NoSuchDay,
    NotOffered,
    /// Nothing was saved, so the move has had no effect.
    Unavailable,
}

impl DailyView {
    pub fn is_over(&self) -> bool {
        self.game.prompt.is_none()
    }

    pub fn awaits_answer(&self) -> bool {
        self.game.ask() == Some(&Ask::Answer)
    }

    /// For a screen that draws tables.
    pub fn scene(&self, settings: &Settings) -> Scene {
        Scene {
            kind: SceneKind::Daily(self.lives),
            seats: vec![self.name.clone()],
            view: Some(Arc::new(self.game.clone())),
            wheel: self.game.wheel.clone(),
            prompt_id: self.prompt_id,
            spins: self.game.wheel.spins,
            news: self.news(&settings.theme, Look::Plain),
            prompt: self.prompt(&settings.theme),
            ..Scene::empty(settings)
        }
    }
}
