//! Checks the JSON against what version 0.1.0 served, which is frozen in `released/`.

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use super::*;
use crate::game::{
    self, Ask, BoardView, Cell, Contestant, Format, Heading, Limit, Money, Outcome, Peg, Prompt,
    PromptId, SeatView, Token, Wedge,
};
use crate::table::{Countdown, SceneKind, Settings};
use crate::text::{Line, Role, Theme};

/// Fields whose values follow the default theme's colours, or the clock. Only their type is fixed.
const VARYING: [&str; 3] = ["colour", "background", "ends_at_ms"];

fn idle() -> Scene {
    let settings = Settings::new("classic", Format::built_in("classic").check().unwrap());
    Scene { prompt: Line::plain("!newgame opens a game"), ..Scene::empty(&settings) }
}

fn lobby() -> Scene {
    Scene { kind: SceneKind::Lobby, seats: vec!["ann".into(), String::new()], ..idle() }
}

fn playing() -> Scene {
    let cell = |c| match c {
        ' ' => Cell::Gap,
        '_' => Cell::Hidden,
        c => Cell::Shown(c),
    };
    let format = Arc::new(Format::default());
    let wedges =
        vec![Wedge::Cash(Money(2500)), Wedge::Bankrupt, Wedge::Token(Token::Million, Money(800))];
    let mut wheel = game::Wheel::new(wedges.try_into().unwrap());
    (wheel.pointer, wheel.spins) = (Peg(7), 4);
    let ann =
        Contestant { bank: Money(1000), cash: Money(1250), wild_cards: 1, ..Default::default() };
    let contestants = [ann, Contestant { out: true, ..Default::default() }];
    let seat = |(n, contestant)| SeatView { seat: game::Seat(n), contestant, legal: Vec::new() };
    let view = View {
        heading: Heading::Round { number: Some(2), top: Money(2500) },
        board: BoardView {
            category: "Phrase".into(),
            cells: "ST__ T__ ___SS_S!".chars().map(cell).collect(),
        },
        called: "ST".chars().filter_map(|c| format.alphabet.letter(c)).collect(),
        wrong_guesses: Vec::new(),
        wheel,
        jackpot: Some(Money(5500)),
        seats: contestants.into_iter().enumerate().map(seat).collect(),
        prompt: Some(Prompt {
            id: PromptId::default(),
            seat: Some(game::Seat(0)),
            ask: Ask::Spinning,
            limit: Limit::Spin,
        }),
        locked_out: Vec::new(),
        picks: Vec::new(),
        outcome: None,
        format,
    };
    let theme = Theme::default();
    let mut prompt = Line::styled("ann", theme.seat_style(game::Seat(0)));
    prompt.push("!spin", theme.style(Role::Command));
    Scene {
        seats: vec!["ann".into(), "bob".into()],
        kind: SceneKind::Game,
        wheel: view.wheel.clone(),
        spins: 4,
        view: Some(Arc::new(view)),
        news: Line::plain("Two Ts, +$900."),
        prompt,
        countdown: Some(Countdown { ends: Instant::now(), length: Duration::from_secs(3) }),
        ..idle()
    }
}

fn paused() -> Scene {
    let scene = playing();
    Scene { pause: Some(scene.prompt), prompt: Line::default(), countdown: None, ..scene }
}

fn over() -> Scene {
    let mut scene = Scene { countdown: None, ..playing() };
    let view = Arc::make_mut(scene.view.as_mut().unwrap());
    view.prompt = None;
    view.outcome = Some(Outcome::Finished { winners: vec![game::Seat(0)], totals: Vec::new() });
    scene
}

/// Asserts that `now` has all that `released` has. It may have further fields.
fn assert_keeps(released: &Value, now: &Value, path: &str) {
    match (released, now) {
        (Value::Object(released), Value::Object(now)) => {
            for (field, value) in released {
                let path = format!("{path}.{field}");
                let kept = now.get(field).unwrap_or_else(|| panic!("{path} is gone"));
                if VARYING.contains(&field.as_str()) {
                    let shape = |value: &Value| (value.is_string(), value.to_string().len());
                    assert_eq!(shape(value), shape(kept), "{path}");
                } else {
                    assert_keeps(value, kept, &path);
                }
            }
        }
        (Value::Array(released), Value::Array(now)) if released.len() == now.len() => {
            for (nth, (released, now)) in released.iter().zip(now).enumerate() {
                assert_keeps(released, now, &format!("{path}[{nth}]"));
            }
        }
        _ => assert_eq!(released, now, "{path}"),
    }
}

#[test]
fn every_released_field_keeps_its_name_and_value() {
    let key = TableKey { network: "home".into(), channel: "#wheel".into() };
    for (name, scene, released) in [
        ("idle", idle(), include_str!("released/idle.json")),
        ("lobby", lobby(), include_str!("released/lobby.json")),
        ("playing", playing(), include_str!("released/playing.json")),
        ("paused", paused(), include_str!("released/paused.json")),
        ("over", over(), include_str!("released/over.json")),
    ] {
        let now = serde_json::to_value(Game::new(&key, &scene)).unwrap();
        assert_keeps(&serde_json::from_str(released).unwrap(), &now, name);
    }
}
