//! The frozen saves in `tests/fixtures/saves`. For each version, `N.shape` lists every stored name,
//! and `N.json` holds saves that between them use every variant. A released file never changes.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::channel::*;
use super::samples;
use super::shape::Shape;
use crate::game::{CheckedFormat, Setup};
use crate::table::SavedGame;
use crate::table::open::SeriesSetup;
use crate::table::snapshot::{Snapshot, VERSION};

fn path(version: u32, extension: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(format!("tests/fixtures/saves/{version}.{extension}"))
}

fn frozen(version: u32) -> Vec<SavedGame> {
    let games: Vec<Value> =
        serde_json::from_str(&fs::read_to_string(path(version, "json")).unwrap()).unwrap();
    let saves = games.iter().flat_map(|game| {
        game["states"].as_array().unwrap().iter().map(|sample| SavedGame {
            version,
            setup: game["setup"].to_string(),
            state: sample["state"].to_string(),
        })
    });
    saves.collect()
}

/// Returns the variants that no earlier save held.
fn read(shape: &mut Shape, saved: &SavedGame) -> Vec<String> {
    let [setup, state] = [&saved.setup, &saved.state].map(|text| text.parse::<Value>().unwrap());
    let activity = state["activity"].as_object().and_then(|object| object.keys().next());
    let in_setup = match activity.map(String::as_str) {
        None => Vec::new(),
        Some("lobby") => shape.read::<CheckedFormat>(&setup),
        Some("game") => shape.read::<Setup>(&setup),
        Some("open") => shape.read::<SeriesSetup>(&setup),
        Some(other) => panic!("say here what the setup of `{other}` is"),
    };
    [shape.read::<Snapshot>(&state), in_setup].concat()
}

fn shape_of(saves: &[SavedGame]) -> Shape {
    let mut shape = Shape::default();
    saves.iter().for_each(|saved| _ = read(&mut shape, saved));
    shape
}

#[test]
fn the_shape_of_a_save_changes_only_with_its_version() {
    if !path(VERSION, "json").exists() {
        fs::write(path(VERSION, "json"), samples::record(read)).unwrap();
        fs::write(path(VERSION, "shape"), shape_of(&frozen(VERSION)).to_string()).unwrap();
        panic!(
            "version {VERSION} had no frozen saves; they are written now, so read and commit them"
        );
    }
    let shape = shape_of(&frozen(VERSION));
    let pinned = fs::read_to_string(path(VERSION, "shape")).unwrap();
    assert_eq!(
        shape.to_string(),
        pinned,
        "raise VERSION in table::snapshot, and add an upgrade step"
    );
    assert_eq!(shape.unseen_variants(), [""; 0], "teach `samples` to reach these");
}

#[test]
fn a_save_is_written_back_as_it_was_read() {
    for saved in frozen(VERSION) {
        let snapshot: Snapshot = serde_json::from_str(&saved.state).unwrap();
        assert_eq!(serde_json::to_value(snapshot).unwrap(), saved.state.parse::<Value>().unwrap());
    }
}

#[test]
fn every_frozen_save_resumes_and_plays_to_its_end() {
    // Migration 4 takes daily puzzles out of the saves, and the store's tests play those on.
    let is_table = |saved: &SavedGame| !saved.state.contains(r#""daily":"#);
    for saved in (1..=VERSION).flat_map(frozen).filter(is_table) {
        let mut channel = Channel::classic();
        channel.saved = Some(saved.clone());
        let said = channel.restart(&PLAYERS);
        let is_between_puzzles = saved.state.contains(r#""between""#);
        assert!(!said.0.is_empty() || is_between_puzzles, "{}", saved.state);
        channel.play_out();
        channel.wait(60 * 60);
        assert!(channel.is_at_rest(), "{}", saved.state);
    }
}
