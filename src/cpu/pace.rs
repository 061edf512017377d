//! When a computer moves: late enough to be followed, and soon enough to keep a game brisk.

use std::ops::Range;
use std::time::Duration;

use super::fraction;
use crate::game::{Ask, Limit, Move, Prompt, SeededRng, View};

/// Seconds to read a prompt and give a short reply.
const REFLEX: Range<f64> = 1.5..3.0;
/// Seconds to make a choice.
const THOUGHT: Range<f64> = 2.0..4.5;
const SECONDS_PER_CHARACTER: f64 = 0.12;
/// Seconds for each try in the bonus round.
const BONUS_TRY: f64 = 5.0;
/// The part of a toss-up's step in which a computer buzzes. All before it is left to people.
const BUZZ: Range<f64> = 0.7..0.9;
/// No move is later than this part of its limit.
const LATEST: f64 = 0.9;

/// How long after the prompt the move is made; `None` if there is no time left for it.
pub fn delay(view: &View, prompt: &Prompt, play: &Move, rng: &mut SeededRng) -> Option<Duration> {
    let (Limit::Strike(limit) | Limit::Short(limit)) = prompt.limit else { return None };
    let limit = limit.as_secs_f64();
    let mut within = |range: Range<f64>| range.start + fraction(rng) * (range.end - range.start);
    let seconds = match (&prompt.ask, play) {
        (Ask::Buzz, _) => limit * within(BUZZ),
        // The prompt stands through every try, so each counts from the same moment.
        (Ask::BonusAnswer, _) if !view.wrong_guesses.is_empty() => {
            let seconds = within(THOUGHT) + BONUS_TRY * (view.wrong_guesses.len() as f64 + 0.5);
            (seconds <= limit * LATEST).then_some(seconds)?
        }
        (_, Move::Answer(text)) => within(THOUGHT) + SECONDS_PER_CHARACTER * text.len() as f64,
        (_, Move::Pick(_)) => within(THOUGHT) + within(THOUGHT),
        (_, Move::Spin | Move::Call(_)) => within(REFLEX),
        _ => within(THOUGHT),
    };
    Duration::try_from_secs_f64(seconds.min(limit * LATEST)).ok()
}
