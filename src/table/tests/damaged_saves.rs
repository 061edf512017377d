//! A save with any one number wrong is refused, or else plays to its end.

use std::sync::Arc;

use super::channel::*;
use crate::table::{Floor, SavedGame, Table};

/// The text with each of its numbers in turn made absurd.
fn damaged(text: &str) -> Vec<String> {
    let is_digit = |c: char| c.is_ascii_digit();
    let starts = text.match_indices([':', '[', ',']).map(|(at, _)| text.split_at(at + 1));
    let numbers = starts.filter(|(_, rest)| rest.starts_with(is_digit));
    let around = numbers
        .map(|(before, rest)| (before, rest.trim_start_matches(|c: char| is_digit(c) || c == '.')));
    let wrong = ["0", "255", "-1", "18446744073709551615"];
    around.flat_map(|(before, after)| wrong.map(|n| format!("{before}{n}{after}"))).collect()
}

fn assert_survives_damage(rounds: &[&str], lead_up: impl Fn(&mut Channel), then: &[&str]) {
    let mut format = format_of(rounds);
    format.wheels.retain(|name, _| rounds.concat().contains(name));
    let mut channel = Channel::new(format).dealing([puzzle("TEA")]).started();
    lead_up(&mut channel);
    let saved = channel.saved.clone().unwrap();
    let mut played = 0;
    for state in damaged(&saved.state) {
        let saved = SavedGame { state, ..saved.clone() };
        if Table::restore(Arc::clone(&channel.settings), 1, &saved).is_ok() {
            channel.saved = Some(saved.clone());
            channel.results.clear();
            channel.restart(&PLAYERS);
            for line in then.iter().chain(&["!wheel", "!rscores"]) {
                PLAYERS.iter().for_each(|who| _ = channel.says(who, line));
            }
            channel.play_out();
            assert_eq!(channel.floor, Floor::default(), "{}", saved.state);
            played += 1;
        }
    }
    assert!(played > 0);
}

#[test]
fn in_a_main_round() {
    let only_vowels = |channel: &mut Channel| _ = channel.calls("ann", wedge::WILD_CARD, "t");
    assert_survives_damage(&[ROUND_1, TOSS_UP], only_vowels, &["!pass"]);
}

#[test]
fn in_the_bonus_round() {
    assert_survives_damage(&[TOSS_UP, BONUS], |channel| _ = channel.wins("ann"), &["c", "a"]);
}

#[test]
fn a_timer_scale_that_would_stall_or_race_the_game_is_refused() {
    let channel = Channel::playing(&[ROUND_1]);
    let saved = channel.saved.unwrap();
    for scale in ["0.0", "-1.0", "1e9"] {
        let state =
            saved.state.replace(r#""timer_scale":1.0"#, &format!(r#""timer_scale":{scale}"#));
        let saved = SavedGame { state, ..saved.clone() };
        assert!(Table::restore(Arc::clone(&channel.settings), 1, &saved).is_err(), "{scale}");
    }
}
