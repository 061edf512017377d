//! A scene as JSON. Other people's programs read it: add fields, but never change or remove one.
//!
//! A test writes the same shapes to `assets/types.js`, for our own scripts.

mod board;
mod daily;
mod moves;
mod paint;
mod scores;
mod status;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod types_tests;
mod wheel;

use std::time::{Instant, SystemTime, UNIX_EPOCH};

use serde::Serialize;

use super::links;
use crate::game::{Lives, View};
use crate::host::TableKey;
use crate::table::Scene;
pub use board::Board;
use board::Letters;
pub use daily::Daily;
#[cfg(test)]
pub use paint::Paint;
use paint::{Span, spans};
use scores::Amount;
pub use scores::{OpenPuzzle, Seat};
pub use status::{Status, title};
use wheel::Wheel;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Game<'a> {
    network: &'a str,
    channel: &'a str,
    page: String,
    status: Status,
    title: String,
    board: Option<Board>,
    letters: Option<Letters>,
    wheel: Wheel,
    jackpot: Option<Amount>,
    seats: Vec<Seat<'a>>,
    staking: bool,
    picks: String,
    lives: Option<Lives>,
    open: Option<OpenPuzzle<'a>>,
    news: Vec<Span>,
    prompt: Vec<Span>,
    prompt_id: u64,
    moves: Vec<&'static str>,
    countdown: Option<Countdown>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Countdown {
    ends_at_ms: u128,
    length_ms: u128,
}

impl<'a> Game<'a> {
    pub fn new(key: &'a TableKey, scene: &'a Scene) -> Self {
        let (theme, view) = (&*scene.theme, scene.view.as_deref());
        Self {
            network: &key.network,
            channel: &key.channel,
            page: links::channel(&key.network, &key.channel),
            status: Status::of(scene),
            title: title(scene).into(),
            board: Board::of(scene),
            letters: view.map(Letters::new),
            wheel: Wheel::of(scene),
            jackpot: view.and_then(|view| view.jackpot).map(|pot| Amount::new(theme, pot)),
            seats: Seat::all(scene).collect(),
            staking: view.is_some_and(View::is_staking),
            picks: view
                .iter()
                .flat_map(|view| &view.picks)
                .map(|letter| letter.as_char())
                .collect(),
            lives: scene.lives(),
            open: OpenPuzzle::of(scene),
            news: spans(&scene.news),
            prompt: spans(scene.pause.as_ref().unwrap_or(&scene.prompt)),
            prompt_id: scene.prompt_id,
            moves: moves::of_table(scene),
            countdown: scene.countdown.map(|countdown| Countdown {
                ends_at_ms: unix_millis(countdown.ends),
                length_ms: countdown.length.as_millis(),
            }),
        }
    }
}

/// When an instant is by the system's clock.
pub fn unix_millis(instant: Instant) -> u128 {
    let (now, since_epoch) = (Instant::now(), SystemTime::now().duration_since(UNIX_EPOCH));
    let later =
        since_epoch.unwrap_or_default().saturating_add(instant.saturating_duration_since(now));
    later.saturating_sub(now.saturating_duration_since(instant)).as_millis()
}
