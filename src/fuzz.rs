//! What the targets in `fuzz/` call. Each function must return without a panic, whatever its input.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

pub use crate::irc::fuzz_line as irc_line;
use crate::puzzles::Pack;
use crate::table::{
    AnyInput, Asker, Effect, HostInput, Input, Output, Person, Rank, SavedGame, Settings, Table,
    TypedLine, Venue,
};
use crate::text::Addressee;

/// What each seated person types into a restored game, which between them answers any prompt.
const LINES: [&str; 9] =
    ["!start", "!resume", "!puzzle", "!scores", "!spin", "t", "!buy e", "yes", "!solve tea"];
/// How many deadlines then pass.
const TICKS: usize = 8;

pub fn puzzle_file(bytes: &[u8]) {
    if let Some(pack) = Pack::from_bytes(bytes) {
        assert!(pack.write_csv(std::io::sink()).is_ok());
    }
}

/// Restores a table and plays on for a while. Returns whether the save was accepted.
pub fn saved_game(version: u32, setup: String, state: String) -> bool {
    thread_local!(static SETTINGS: Arc<Settings> = Arc::default());
    let saved = SavedGame { version, setup, state };
    let Ok(mut table) = Table::restore(SETTINGS.with(Arc::clone), 1, &saved) else { return false };
    let mut now = Instant::now();
    let person = |identity| Person {
        identity,
        name: "ann".into(),
        record: None,
        relayed: false,
        traces: Vec::new(),
    };
    let people: Vec<_> = table.floor().seated.into_iter().map(person).collect();
    settle(&mut table, Input::Connected(people.clone()).into(), now);
    for text in LINES {
        for from in people.iter().cloned() {
            let (rank, venue, to) = (Rank::Moderator, Venue::Channel, Addressee::Nobody);
            settle(
                &mut table,
                Input::Line(TypedLine {
                    asker: Asker { person: from, venue },
                    rank,
                    to,
                    text: text.into(),
                })
                .into(),
                now,
            );
        }
    }
    for _ in 0..TICKS {
        now = table.deadline().map_or(now, |deadline| deadline.max(now));
        settle(&mut table, HostInput::Tick.into(), now);
    }
    true
}

/// Answers a table's effects as a host and a front end would, except that computers never move.
fn settle(table: &mut Table, input: AnyInput, now: Instant) {
    let mut inputs = VecDeque::from([input]);
    while let Some(input) = inputs.pop_front() {
        for effect in table.handle(input, now) {
            match effect {
                Effect::Save(_) => inputs.push_front(HostInput::Saved(Vec::new()).into()),
                Effect::Deal(_) => inputs.push_front(HostInput::Dealt(None).into()),
                Effect::Tell(Output::Say(speech)) => {
                    inputs.push_back(Input::Delivered(speech.receipt).into());
                }
                Effect::Tell(Output::Confirm(probe)) => {
                    inputs.push_back(Input::Confirmed(probe).into());
                }
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    #[test]
    fn the_save_target_plays_a_frozen_save_and_refuses_an_empty_one() {
        let games: Value = include_str!("../tests/fixtures/saves/1.json").parse().unwrap();
        let (setup, state) = (games[0]["setup"].to_string(), &games[0]["states"][0]["state"]);
        assert!(super::saved_game(1, setup.clone(), state.to_string()));
        assert!(!super::saved_game(1, setup, String::new()));
    }
}
