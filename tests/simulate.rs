//! `wheelbot simulate`, as an operator runs it.
#![cfg(test)]

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// Runs in a folder that holds these files.
fn run_among(files: &[(&str, &str)], args: &str) -> Output {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_wheelbot"));
    command.arg("simulate").args(args.split(' ')).current_dir(folder.path()).output().unwrap()
}

fn results(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn report(args: &str) -> Value {
    serde_json::from_str(&results(run_among(&[], &format!("{args} --json")))).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

#[test]
fn the_levels_finish_in_order_and_hard_solves_early_and_well() {
    let report = report("--games 45 --players easy,hard,normal --seed 1");
    let [easy, hard, normal] = [0, 1, 2].map(|nth| &report["players"][nth]);
    assert_eq!(report["games"], 45);
    assert_eq!([&easy["level"], &hard["level"], &normal["level"]], ["easy", "hard", "normal"]);
    let [easy_solves, normal_solves, hard_solves] =
        [easy, normal, hard].map(|p| number(&p["solves"]));
    assert!(easy_solves < normal_solves && normal_solves < hard_solves, "{report:#}");
    assert!(number(&hard["wins"]) >= 0.65 * 45.0, "{report:#}");
    let wrong = number(&hard["wrong_solves"]);
    assert!(wrong > 0.0 && wrong / (wrong + hard_solves) <= 0.15, "{report:#}");
    assert!(number(&hard["median_hidden_at_solve"]) >= 0.25, "{report:#}");
    assert!((1.0..2.0).contains(&number(&report["lines_per_move"])), "{report:#}");
}

#[test]
fn a_run_is_repeated_by_the_seed_that_it_reports() {
    let first = report("--games 5 --format quick");
    let seed = first["seed"].as_u64().unwrap();
    assert_eq!(report(&format!("--games 5 --format quick --seed {seed}")), first);
    let other = report(&format!("--games 5 --format quick --seed {}", seed + 1));
    assert_ne!(other["seconds"], first["seconds"]);
}

#[test]
fn the_transcript_holds_the_lines_that_are_counted() {
    let args = "--games 1 --format quick --seed 7";
    let text = results(run_among(&[], &format!("{args} --transcript")));
    let (transcript, summary) = text.split_once("\n\n").unwrap();
    assert_eq!(transcript.lines().count() as f64, number(&report(args)["lines"]["max"]));
    assert!(summary.starts_with("1 game of quick, seed 7\n"), "{summary}");
}

#[test]
fn a_home_made_format_is_played_with_its_own_seats_money_and_puzzles() {
    let format = "rounds = [{ kind = 'tossup', prize = 123 }]\nrules.seats = 2";
    let files = [("duel.toml", format), ("mine.csv", "category,puzzle\nEvent,BIRTHDAY PARTY\n")];
    let text =
        results(run_among(&files, "--games 4 --format duel.toml --puzzles mine.csv --seed 1"));
    assert!(text.contains("Top winnings  $123 typically, from $123 to $123"), "{text}");
    let players: Vec<_> =
        text.lines().rev().take(3).filter_map(|row| row.split(' ').next()).collect();
    assert_eq!(players, ["normal", "hard", "Player"]);
}

#[test]
fn games_end_even_if_nobody_can_solve() {
    let format = "rounds = [{ kind = 'main', wheel = 'w' }]\nwheels.w = [100, 'bankrupt']\n\
                  rules = { vowel_price = 1000000, free_vowel = false }";
    let files = [("cruel.toml", format), ("odd.csv", "category,puzzle\nThing,AEUIOA OUIEAU\n")];
    let text = results(run_among(&files, "--games 3 --format cruel --puzzles odd.csv --seed 1"));
    assert!(text.contains("Top winnings  $0 typically"), "{text}");
}

#[test]
fn a_mistake_is_named_with_its_remedy() {
    for (args, expected) in [
        ("--players hard,expert", "the levels are easy, normal and hard"),
        ("--players hard,hard,hard,hard", "classic has 3 seats; name at most 3"),
        ("--games 0", "1..=1000000"),
        ("--format clasic", "classic"),
        ("--puzzles missing.csv", "missing.csv"),
        ("--puzzles one.csv", "add more"),
    ] {
        let output = run_among(&[("one.csv", "category,puzzle\nPhrase,ALL ALONE\n")], args);
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && output.stdout.is_empty(), "{args}");
        assert!(error.contains(expected), "{args}: {error}");
    }
}

#[test]
fn hard_solves_spanish_puzzles_early_and_well() {
    let report = report("--language es --games 12 --seed 1");
    let hard = &report["players"][0];
    assert!(number(&hard["median_hidden_at_solve"]) >= 0.15, "{hard}");
    assert!(number(&hard["wrong_solves"]) * 5.0 < number(&hard["solves"]), "{hard}");
}
