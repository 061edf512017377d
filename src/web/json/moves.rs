//! What may be played now, by the names that a move's JSON has.

use super::status::Status;
use crate::game::{Ask, Letter, MoveKind, Seat};
use crate::table::{Scene, SceneKind};

/// For anybody, with or without a seat.
pub fn of_table(scene: &Scene) -> Vec<&'static str> {
    match (Status::of(scene), &scene.kind) {
        (_, SceneKind::Daily(_)) => Vec::new(),
        (Status::Idle | Status::Over, _) => {
            let offered = [("open", scene.offer.open), ("newgame", scene.offer.seated)];
            offered
                .into_iter()
                .filter_map(|(name, is_offered)| is_offered.then_some(name))
                .collect()
        }
        (Status::Lobby, _) => vec!["join"],
        (Status::Playing, SceneKind::Open(open)) if open.board.hidden() > 0 => vec!["solve"],
        _ => Vec::new(),
    }
}

pub fn of_seat(scene: &Scene, seat: Seat) -> Vec<&'static str> {
    let Some(view) = scene.view.as_deref().filter(|_| scene.pause.is_none()) else {
        let is_lobby = Status::of(scene) == Status::Lobby;
        return if is_lobby { vec!["start", "unjoin"] } else { Vec::new() };
    };
    let is_daily = matches!(scene.kind, SceneKind::Daily(_));
    let is_in_game =
        view.outcome.is_none() && view.seats.get(seat.0).is_some_and(|it| !it.contestant.out);
    let may = |kind| view.may(seat, kind);
    let moves = [
        ("spin", may(MoveKind::Spin) && !is_daily),
        ("call", !letters(scene, seat).is_empty()),
        ("wildcard", may(MoveKind::WildCard)),
        ("buzz", may(MoveKind::Solve) && view.ask() == Some(&Ask::Buzz)),
        ("solve", may(MoveKind::Answer)),
        ("yes", may(MoveKind::Choose)),
        ("no", may(MoveKind::Choose)),
        ("pass", may(MoveKind::Pass)),
        ("resign", is_in_game),
    ];
    moves.into_iter().filter_map(|(name, is_legal)| is_legal.then_some(name)).collect()
}

/// Those that the seat may call, buy or pick now.
pub fn letters(scene: &Scene, seat: Seat) -> String {
    let Some(view) = scene.view.as_deref().filter(|_| scene.pause.is_none()) else {
        return String::new();
    };
    let may = |kind| view.may(seat, kind);
    let (consonants, vowels) = match view.ask() {
        Some(&Ask::BonusLetters { consonants, vowels }) if may(MoveKind::Pick) => {
            (consonants > 0, vowels > 0)
        }
        Some(Ask::Consonant(_)) if may(MoveKind::Call) => (true, may(MoveKind::Buy)),
        Some(Ask::Vowel) if may(MoveKind::Call) => (false, true),
        Some(Ask::FreePlayLetter | Ask::FinalSpinLetter) if may(MoveKind::Call) => (true, true),
        _ => (matches!(scene.kind, SceneKind::Daily(_)) && may(MoveKind::Spin), may(MoveKind::Buy)),
    };
    let is_wanted =
        |&letter: &Letter| if view.format.alphabet.is_vowel(letter) { vowels } else { consonants };
    view.uncalled()
        .filter(is_wanted)
        .filter(|it| !view.picks.contains(it))
        .map(Letter::as_char)
        .collect()
}
