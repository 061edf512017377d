//! Scenes for tests.

use std::sync::Arc;
use std::time::Duration;

use crate::game::{
    Ask, BoardView, Cell, Contestant, Format, Heading, Layout, Limit, Money, MoveKind, Prompt,
    PromptId, Seat, SeatView, View, Wheel,
};
use crate::table::{Scene, SceneKind, Settings};
use crate::text::Line;

pub fn names(people: usize) -> Vec<String> {
    ["ann", "bob", "cat"].into_iter().take(people).map(String::from).collect()
}

/// Three seats in a first round, at a board on which `_` is a hidden letter.
pub fn scene(board: &str, seat: Option<usize>, ask: Ask) -> Scene {
    let cell = |c| match c {
        ' ' => Cell::Gap,
        '_' => Cell::Hidden,
        c => Cell::Fresh(c),
    };
    let seat_view = |n| SeatView {
        seat: Seat(n),
        contestant: Contestant::default(),
        legal: vec![MoveKind::Solve],
    };
    let limit = Limit::Short(Duration::from_secs(10));
    let view = View {
        format: Arc::new(Format::default()),
        heading: Heading::Round { number: Some(1), top: Money(5000) },
        board: BoardView { category: "Phrase".into(), cells: board.chars().map(cell).collect() },
        called: Vec::new(),
        wrong_guesses: Vec::new(),
        wheel: Wheel::new(wheels().remove(0)),
        jackpot: None,
        locked_out: Vec::new(),
        picks: Vec::new(),
        seats: (0..3).map(seat_view).collect(),
        prompt: Some(Prompt { id: PromptId::default(), seat: seat.map(Seat), ask, limit }),
        outcome: None,
    };
    Scene {
        kind: SceneKind::Game,
        wheel: view.wheel.clone(),
        listed: true,
        seats: names(3),
        view: Some(Arc::new(view)),
        prompt: Line::plain("ann: your move"),
        ..Scene::empty(&Settings::default())
    }
}

/// Those of the built-in formats.
pub fn wheels() -> Vec<Layout> {
    let formats = Format::BUILT_IN.into_iter().map(|(_, text)| toml::from_str(text).unwrap());
    formats.flat_map(|format: Format| format.wheels.into_values()).collect()
}
