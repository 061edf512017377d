//! Measures the release binary from outside, and fails if it misses a goal. `scripts/bench` runs it.
//!
//! Memory and processor time come from `/proc`, so this needs Linux.

#![cfg(test)]

mod browsers;
mod computers;
mod hosting;
mod leaderboard;
mod members;
mod pacing;
mod puzzles;
mod report;
#[path = "../../tests/live/support/mod.rs"]
pub mod support;
mod times;
mod usage;

use std::env;
use std::process::ExitCode;

use report::Report;

type Section = fn(&mut Report);

const SECTIONS: &[(&str, Section)] = &[
    ("replies", hosting::replies::measure),
    ("idle", hosting::idle::measure),
    ("load", hosting::load::measure),
    ("churn", hosting::churn::measure),
    ("browsers", browsers::measure),
    ("members", members::measure),
    ("pacing", pacing::measure),
    ("sharing", pacing::measure_on_inspircd),
    ("computers", computers::measure),
    ("puzzles", puzzles::measure),
    ("history", hosting::history::measure),
    ("leaderboard", leaderboard::measure),
];

fn main() -> ExitCode {
    let names = Vec::from_iter(SECTIONS.iter().map(|&(name, _)| name));
    let chosen: Vec<_> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("There is no section '{unknown}'. Choose from: {}", names.join(" "));
        return ExitCode::FAILURE;
    }
    let mut report = Report::default();
    for &(name, measure) in SECTIONS {
        if chosen.is_empty() || chosen.iter().any(|choice| choice == name) {
            println!("\n== {name} (load average {})", usage::load_average());
            measure(&mut report);
        }
    }
    report.conclude()
}
