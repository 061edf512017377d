//! When a computer moves: slowly enough for people to follow, and well within the time limit.

use std::ops::Range;
use std::time::Duration;

use super::random::fraction;
use crate::game::{Ask, Limit, Move, Prompt, SeededRng, View};

/// Seconds to read a prompt and give a short reply.
const REFLEX: Range<f64> = 1.5..3.0;
/// Seconds to make a choice.
const CHOICE: Range<f64> = 2.0..4.5;
const SECONDS_PER_CHARACTER: f64 = 0.12;
/// Seconds for each try in the bonus round.
const BONUS_TRY: f64 = 5.0;
/// The part of a toss-up's step in which a computer buzzes. All before it is left to people.
const BUZZ: Range<f64> = 0.7..0.9;
/// No move is later than this part of its limit.
const MAX_SHARE_OF_LIMIT: f64 = 0.9;

/// How long after the prompt the move is made; `None` if there is no time left for it.
pub fn before_move(
    view: &View,
    prompt: &Prompt,
    play: &Move,
    rng: &mut SeededRng,
) -> Option<Duration> {
    let (Limit::Strike(limit) | Limit::Short(limit)) = prompt.limit else { return None };
    let limit = limit.as_secs_f64();
    let mut within = |range: Range<f64>| range.start + fraction(rng) * (range.end - range.start);
    let seconds = match (&prompt.ask, play) {
        (Ask::Buzz, _) => limit * within(BUZZ),
        // One prompt lasts through all tries, so each delay is measured from its start.
        (Ask::BonusAnswer, _) if !view.wrong_guesses.is_empty() => {
            let seconds = within(CHOICE) + BONUS_TRY * (view.wrong_guesses.len() as f64 + 0.5);
            (seconds <= limit * MAX_SHARE_OF_LIMIT).then_some(seconds)?
        }
        (_, Move::Answer(text)) => {
            within(CHOICE) + SECONDS_PER_CHARACTER * text.chars().count() as f64
        }
        (_, Move::Pick(_)) => within(CHOICE) + within(CHOICE),
        (_, Move::Spin | Move::Call(_)) => within(REFLEX),
        _ => within(CHOICE),
    };
    Duration::try_from_secs_f64(seconds.min(limit * MAX_SHARE_OF_LIMIT)).ok()
}
