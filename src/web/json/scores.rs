//! Who has won what, as JSON: a game's seats, or the standings of a series of open puzzles.

use serde::Serialize;

use super::moves;
use super::paint::Paint;
use crate::game::{self, Money, Outcome};
use crate::table::{Scene, SceneKind};
use crate::text::{Line, Theme};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Amount {
    value: u64,
    pub text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Seat<'a> {
    /// A free seat has none.
    pub name: Option<&'a str>,
    #[serde(flatten)]
    paint: Paint,
    pub round: Amount,
    pub total: Amount,
    tokens: Vec<String>,
    turn: bool,
    out: bool,
    pub won: bool,
    locked_out: bool,
    /// Each by one of the `names` in a move's answer.
    players: Vec<&'a str>,
    moves: Vec<&'static str>,
    letters: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpenPuzzle<'a> {
    letter_value: Amount,
    worth: Amount,
    number: usize,
    count: usize,
    winner: Option<&'a str>,
    pub standings: Vec<OpenStanding<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpenStanding<'a> {
    pub name: &'a str,
    pub winnings: Amount,
    solves: usize,
}

impl Amount {
    pub fn new(theme: &Theme, value: Money) -> Self {
        Self { value: value.0, text: theme.money(value) }
    }
}

impl<'a> Seat<'a> {
    pub fn all(scene: &'a Scene) -> impl Iterator<Item = Self> {
        (0..).map(game::Seat).zip(&scene.seats).map(|(seat, name)| Self::new(scene, seat, name))
    }

    fn new(scene: &Scene, seat: game::Seat, name: &'a str) -> Self {
        let (theme, view) = (&*scene.theme, scene.view.as_deref());
        // A lobby has no contestants yet.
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
            turn: view.and_then(|view| view.turn()) == Some(seat),
            out: contestant.out,
            won: winners.contains(&seat),
            players: name.split(theme.team_separator().as_str()).collect(),
            moves: if name.is_empty() { Vec::new() } else { moves::of_seat(scene, seat) },
            letters: moves::letters(scene, seat),
            locked_out: view.is_some_and(|view| view.locked_out.contains(&seat)),
        }
    }
}

impl<'a> OpenPuzzle<'a> {
    pub fn of(scene: &'a Scene) -> Option<Self> {
        let SceneKind::Open(open) = &scene.kind else { return None };
        let amount = |value| Amount::new(&scene.theme, value);
        let standings = open.standings.iter().map(|standing| OpenStanding {
            name: &standing.name,
            winnings: amount(standing.winnings),
            solves: standing.solves,
        });
        Some(Self {
            letter_value: amount(open.letter_value),
            worth: amount(open.worth),
            number: open.number,
            count: open.count,
            winner: open.winner.as_deref(),
            standings: standings.collect(),
        })
    }
}
