//! Turns what happens in a game into entries for its history.

use super::play::Play;
use crate::game::{Ask, Call, Event, Seat, Unsolved, View};
use crate::table::records::{Action, Entry, Player, PuzzleOutcome, PuzzleResult, Step};
use crate::table::{Identity, Settings};

/// One step of a game, as far as its events do not tell it.
pub struct Cause<'a> {
    /// How things stood just before.
    pub before: &'a View,
    /// The person who moved. Without one, a seat's first player stands for it.
    pub by: Option<&'a Identity>,
    /// What was typed as an answer.
    pub answer: Option<&'a str>,
}

pub fn player(seat: Seat, by: Option<&Identity>, play: &Play, settings: &Settings) -> Player {
    let roster = play.roster();
    let mover = by.and_then(|who| roster.member(who)).filter(|member| member.seat == seat);
    let holder = roster.team(seat).next().or(roster.members().iter().find(|m| m.seat == seat));
    mover.or(holder).map_or_else(
        || Player::Computer(settings.theme.computer_name(seat.0 - roster.human_seats())),
        |member| Player::from(&member.person),
    )
}

pub fn began(play: &Play, settings: &Settings) -> Entry {
    let people = play.roster().members().iter().map(|m| (m.seat, Player::from(&m.person)));
    let computers =
        play.roster().computer_seats().map(|(seat, _)| (seat, player(seat, None, play, settings)));
    Entry::Began(people.chain(computers).collect())
}

pub fn step(
    play: &mut Play,
    player: Option<Player>,
    action: Action,
    detail: Option<String>,
) -> Entry {
    Entry::Step(Step { number: play.count_logged(), player, action, detail })
}

pub fn entries(
    events: &[Event],
    cause: &Cause,
    play: &mut Play,
    settings: &Settings,
) -> Vec<Entry> {
    let mut entries = Vec::new();
    let is_purchase = events.iter().any(|event| matches!(event, Event::Bought { .. }));
    for event in events {
        if let Some((seat, action, detail)) = action(event, cause, is_purchase) {
            let player = seat.map(|seat| player(seat, cause.by, play, settings));
            entries.push(step(play, player, action, detail));
        }
        let outcome = match *event {
            Event::Solved { seat, banked, .. } => {
                let envelope = events.iter().filter_map(|event| match event {
                    Event::EnvelopeWon(prize) => Some(prize.value),
                    _ => None,
                });
                let by = player(seat, cause.by, play, settings);
                PuzzleOutcome::Solved { by, winnings: banked + envelope.sum() }
            }
            Event::Unsolved { why: Unsolved::NobodySolved | Unsolved::Stalemate, .. } => {
                PuzzleOutcome::Unsolved
            }
            Event::Unsolved { why: Unsolved::Skipped | Unsolved::Dropped, .. } => {
                PuzzleOutcome::Dropped
            }
            _ => continue,
        };
        let last = (1..).zip(play.game().puzzles_shown()).last();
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
fn action(
    event: &Event,
    cause: &Cause,
    is_purchase: bool,
) -> Option<(Option<Seat>, Action, Option<String>)> {
    let prompt = cause.before.prompt.as_ref();
    let is_question = prompt.is_some_and(|prompt| matches!(prompt.ask, Ask::Question { .. }));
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
            (
                seat,
                if is_purchase { Action::Buy } else { Action::Call },
                Some(format!("{letter} {count}")),
            )
        }
        Event::WrongAnswer { seat, .. } | Event::QuestionRight { seat, .. } if is_question => {
            (seat, Action::Answer, typed())
        }
        Event::WrongAnswer { seat, .. } => (seat, Action::Guess, typed()),
        Event::Solved { seat, .. } => (seat, Action::Solve, typed()),
        Event::Picked(ref letters) => {
            (prompt?.seat?, Action::Pick, Some(letters.iter().map(|l| l.as_char()).collect()))
        }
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
