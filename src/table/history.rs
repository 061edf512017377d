//! Turns what happens in a game into entries for its history.

use serde::{Deserialize, Serialize};

use super::person::Identity;
use super::records::{Action, Entry, Player, PuzzleOutcome, PuzzleResult, Step};
use crate::game::{Ask, Call, Event, Game, Seat, Unsolved, View};

/// One step of a game, as far as its events do not tell it.
pub struct Cause<'a> {
    /// How things stood just before.
    pub before: &'a View,
    /// What was typed as an answer.
    pub answer: Option<&'a str>,
    /// Which of a seat's people moved.
    pub by: Option<&'a Identity>,
}

/// How many steps a game has in its history. It is saved with them, so a restart repeats no number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct StepCount(pub u32);

impl StepCount {
    /// Gives a step the next number. Other entries have none.
    pub fn number(&mut self, entry: Entry) -> Entry {
        let Entry::Step(step) = entry else { return entry };
        self.0 = self.0.saturating_add(1);
        Entry::Step(Step { number: self.0, ..step })
    }
}

/// A step that [`StepCount::number`] has yet to number.
pub fn step(player: Option<Player>, action: Action, detail: Option<String>) -> Entry {
    Entry::Step(Step { number: 0, player, action, detail })
}

pub fn entries(
    events: &[Event],
    cause: &Cause,
    game: &Game,
    player: impl Fn(Seat) -> Player,
) -> Vec<Entry> {
    let mut entries = Vec::new();

    for event in events {
        if let Some((seat, action, detail)) = action(event, cause) {
            entries.push(step(seat.map(&player), action, detail));
        }
        let outcome = match *event {
            Event::Solved { seat, banked, .. } => {
                let envelope = events.iter().filter_map(|event| match event {
                    Event::EnvelopeWon(prize) => Some(prize.value),
                    _ => None,
                });
                PuzzleOutcome::Solved { by: player(seat), winnings: banked + envelope.sum() }
            }
            Event::Unsolved { why: Unsolved::NobodySolved | Unsolved::Stalemate, .. } => {
                PuzzleOutcome::Unsolved
            }
            Event::Unsolved { why: Unsolved::Skipped | Unsolved::Dropped, .. } => {
                PuzzleOutcome::Dropped
            }
            _ => continue,
        };
        let last = (1..).zip(game.puzzles_shown()).last();
        entries.extend(last.map(|(round, (_, puzzle))| {
            let View { heading, board, .. } = cause.before;
            Entry::Puzzle(PuzzleResult {
                round,
                kind: (*heading).into(),
                puzzle: puzzle.clone(),
                hidden_percent: board.hidden_percent(),
                outcome,
            })
        }));
    }
    entries
}

/// Who did what, if the event is something done.
pub fn action(event: &Event, cause: &Cause) -> Option<(Option<Seat>, Action, Option<String>)> {
    let is_question = matches!(cause.before.ask(), Some(Ask::Question { .. }));
    let typed = || cause.answer.map(crate::game::clip_guess);
    let (seat, action, detail) = match *event {
        Event::PuzzleBegan { ref board, .. } => {
            return Some((None, Action::Puzzle, Some(board.category.clone())));
        }
        Event::FinalSpinValue { ref strip, .. } => {
            return Some((None, Action::Spin, Some(strip.landed.wedge.to_string())));
        }
        Event::Landed { seat, ref strip } => {
            (seat, Action::Spin, Some(strip.landed.wedge.to_string()))
        }
        Event::Called { seat, letter, call } => {
            let count = if let Call::Hit { count, .. } = call { count } else { 0 };
            let is_free =
                matches!(cause.before.ask(), Some(Ask::FreePlayLetter | Ask::FinalSpinLetter));
            let is_bought = cause.before.format.alphabet.is_vowel(letter) && !is_free;
            (
                seat,
                if is_bought { Action::Buy } else { Action::Call },
                Some(format!("{letter} {count}")),
            )
        }
        Event::WrongAnswer { seat, .. } | Event::QuestionRight { seat, .. } if is_question => {
            (seat, Action::Answer, typed())
        }
        Event::WrongAnswer { seat, .. } => (seat, Action::Guess, typed()),
        Event::Solved { seat, .. } => (seat, Action::Solve, typed()),
        Event::Picked(ref letters) => (
            cause.before.turn()?,
            Action::Pick,
            Some(letters.iter().map(|l| l.as_char()).collect()),
        ),
        Event::MysteryDeclined { seat, .. } => (seat, Action::Mystery, Some("declined".into())),
        Event::MysteryFlipped { seat, prize } => (
            seat,
            Action::Mystery,
            Some(prize.map_or("bankrupt".into(), |prize| prize.0.to_string())),
        ),
        Event::Passed(seat) => (seat, Action::Pass, None),
        Event::FreeSpinUsed(seat) => (seat, Action::FreeSpin, None),
        Event::WildCardUsed(seat) => (seat, Action::WildCard, None),
        Event::OutOfTime(seat) | Event::Strike { seat, .. } => (seat, Action::Timeout, None),
        Event::Disqualified(seat) => (seat, Action::Disqualify, None),
        _ => return None,
    };
    Some((Some(seat), action, detail))
}
