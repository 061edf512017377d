//! A scene as JSON. Other people's programs read it: add fields, but never change or remove one.
//!
//! `assets/types.js` describes the same shapes to our own scripts.

mod paint;
#[cfg(test)]
mod tests;
mod wheel;

use std::time::{Instant, SystemTime, UNIX_EPOCH};

use serde::Serialize;

use super::page_path;
use crate::game::{self, BoardView, Cell, Letter, Money, Outcome, View};
use crate::host::TableKey;
use crate::table::Scene;
use crate::text::{BoardShape, Line, Look, Theme};
use paint::{Paint, Span, spans};
use wheel::Wheel;

#[derive(Serialize)]
pub struct Game<'a> {
    network: &'a str,
    channel: &'a str,
    page: String,
    pub status: Status,
    pub title: String,
    pub board: Option<Board>,
    letters: Option<Letters>,
    wheel: Wheel,
    jackpot: Option<Amount>,
    pub seats: Vec<Seat<'a>>,
    news: Vec<Span>,
    prompt: Vec<Span>,
    countdown: Option<Countdown>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Idle,
    Lobby,
    Playing,
    Paused,
    Over,
}

#[derive(Serialize)]
pub struct Board {
    pub category: String,
    text: String,
    pub rows: Vec<String>,
    pub spoken: String,
}

#[derive(Serialize)]
struct Letters {
    alphabet: String,
    vowels: String,
    left: String,
}

#[derive(Serialize)]
pub struct Seat<'a> {
    /// A free seat has none.
    pub name: Option<&'a str>,
    #[serde(flatten)]
    paint: Paint,
    round: Amount,
    pub total: Amount,
    tokens: Vec<String>,
    turn: bool,
    out: bool,
    pub won: bool,
}

#[derive(Serialize)]
pub struct Amount {
    value: Money,
    pub text: String,
}

#[derive(Serialize)]
struct Countdown {
    ends_at_ms: u128,
    length_ms: u128,
}

impl<'a> Game<'a> {
    pub fn new(key: &'a TableKey, scene: &'a Scene) -> Self {
        let (theme, view) = (&*scene.theme, scene.view.as_deref());
        let (status, title) = match view {
            None if scene.seats.is_empty() => (Status::Idle, theme.web_idle()),
            None => (Status::Lobby, theme.web_lobby()),
            Some(view) if view.outcome.is_some() => (Status::Over, theme.title(view)),
            Some(_) if scene.pause.is_some() => (Status::Paused, theme.web_paused()),
            Some(view) => (Status::Playing, theme.title(view)),
        };
        let seats = (0..).map(game::Seat).zip(&scene.seats);
        Self {
            network: &key.network,
            channel: &key.channel,
            page: page_path(&key.network, &key.channel),
            status,
            title: title.to_string(),
            board: view.map(|view| Board::new(theme, &view.board)),
            letters: view.map(Letters::new),
            wheel: Wheel::new(theme, view),
            jackpot: view.and_then(|view| view.jackpot).map(|pot| Amount::new(theme, pot)),
            seats: seats.map(|(seat, name)| Seat::new(theme, view, seat, name)).collect(),
            news: spans(&scene.news),
            prompt: spans(scene.pause.as_ref().unwrap_or(&scene.prompt)),
            countdown: scene.countdown.map(|countdown| Countdown {
                ends_at_ms: unix_millis(countdown.ends),
                length_ms: countdown.length.as_millis(),
            }),
        }
    }
}

impl Board {
    pub fn new(theme: &Theme, board: &BoardView) -> Self {
        let written = |cells: &[Cell]| -> String {
            let blank = |cell| if cell == Cell::Hidden { '_' } else { ' ' };
            cells.iter().map(|&cell| cell.character().unwrap_or(blank(cell))).collect()
        };
        Self {
            category: theme.category_name(board),
            text: written(&board.cells),
            rows: board.grid().iter().map(|row| written(row)).collect(),
            spoken: theme
                .board(board, Look::Plain, BoardShape::Line)
                .iter()
                .map(Line::to_string)
                .collect(),
        }
    }
}

impl Letters {
    fn new(view: &View) -> Self {
        let alphabet = &view.format.alphabet;
        Self {
            alphabet: alphabet.letters.clone().into(),
            vowels: alphabet.vowels.clone().into(),
            left: view.uncalled().map(Letter::as_char).collect(),
        }
    }
}

impl<'a> Seat<'a> {
    fn new(theme: &Theme, view: Option<&View>, seat: game::Seat, name: &'a str) -> Self {
        let contestant = view.and_then(|view| view.seats.get(seat.0));
        let contestant = contestant.map(|seat| seat.contestant.clone()).unwrap_or_default();
        let winners = match view.and_then(|view| view.outcome.as_ref()) {
            Some(Outcome::Finished { winners, .. }) => winners.as_slice(),
            _ => &[],
        };
        Self {
            name: Some(name).filter(|name| !name.is_empty()),
            paint: theme.seat_style(seat).into(),
            round: Amount::new(theme, contestant.at_stake()),
            total: Amount::new(theme, contestant.bank),
            tokens: theme.tokens(&contestant).iter().map(Line::to_string).collect(),
            turn: view.and_then(|view| view.prompt.as_ref()?.seat) == Some(seat),
            out: contestant.out,
            won: winners.contains(&seat),
        }
    }
}

impl Amount {
    fn new(theme: &Theme, value: Money) -> Self {
        Self { value, text: theme.money(value) }
    }
}

/// When an instant is by the system's clock.
pub fn unix_millis(instant: Instant) -> u128 {
    let (now, since_epoch) = (Instant::now(), SystemTime::now().duration_since(UNIX_EPOCH));
    let later =
        since_epoch.unwrap_or_default().saturating_add(instant.saturating_duration_since(now));
    later.saturating_sub(now.saturating_duration_since(instant)).as_millis()
}
