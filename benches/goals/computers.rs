//! The strength and speed of computer players, and the lines that whole games take.
//!
//! The players were tuned on the odd rows of the built-in pack, so this plays the even rows.

use std::fs;
use std::time::Instant;

use serde::Deserialize;
use tempfile::TempDir;

use crate::report::Report;
use crate::support::bot::wheelbot;
use crate::support::process::output_of;

const GAMES: u32 = 1000;
const PACK: [&str; 3] = [
    include_str!("../../puzzles/main.csv"),
    include_str!("../../puzzles/bonus.csv"),
    include_str!("../../puzzles/questions.csv"),
];

#[derive(Deserialize)]
struct Simulation {
    players: [Player; 3],
    lines_per_move: f64,
    #[serde(skip)]
    seconds: f64,
}

#[derive(Deserialize)]
struct Player {
    level: String,
    wins: f64,
    solves: f64,
    wrong_solves: f64,
    median_hidden_at_solve: f64,
}

/// Each is a percentage.
impl Player {
    fn won(&self) -> f64 {
        100.0 * self.wins / f64::from(GAMES)
    }

    fn wrong(&self) -> f64 {
        100.0 * self.wrong_solves / (self.solves + self.wrong_solves)
    }

    fn hidden(&self) -> f64 {
        100.0 * self.median_hidden_at_solve
    }
}

pub fn measure(report: &mut Report) {
    let folder = TempDir::new().unwrap();
    let header = PACK[0].lines().take(1);
    let even_rows = PACK.iter().flat_map(|file| file.lines().skip(2).step_by(2));
    let held_out: Vec<_> = header.chain(even_rows).collect();
    fs::write(folder.path().join("held-out.csv"), held_out.join("\n")).unwrap();

    let runs = ["hard,easy,easy", "normal,easy,easy", "hard,normal,easy"]
        .map(|line_up| simulate(report, line_up, "--puzzles=held-out.csv", &folder));
    let most = |figure: fn(&Simulation) -> f64| runs.iter().map(figure).fold(0.0, f64::max);
    let [[hard, ..], [normal, ..], mixed] = runs.each_ref().map(|run| &run.players);
    let in_order =
        mixed.is_sorted_by(|a, b| a.wins > b.wins) && (34.0..hard.won()).contains(&normal.won());

    report.at_most("lines a move, toss-up reveals aside", most(|run| run.lines_per_move), 1.6);
    report.at_least("% of games that hard wins against two easy", hard.won(), 65.0);
    report.goal("normal falls between easy and hard", in_order, in_order);
    report.at_most("% of hard's tries that are wrong", hard.wrong(), 15.0);
    report.at_least("% hidden when hard solves, median", hard.hidden(), 25.0);
    let spanish = simulate(report, "hard,normal,easy", "--language=es", &folder);
    report.at_least(
        "% hidden when hard solves in Spanish, median",
        spanish.players[0].hidden(),
        15.0,
    );
    report.at_most("seconds for 1,000 games", most(|run| run.seconds), 60.0);
}

fn simulate(report: &Report, line_up: &str, puzzles: &str, folder: &TempDir) -> Simulation {
    let start = Instant::now();
    let json = output_of(
        wheelbot(folder)
            .args(["simulate", "--games", &GAMES.to_string(), "--players", line_up])
            .args(["--seed", "1", "--json", puzzles]),
    );
    let seconds = start.elapsed().as_secs_f64();
    let run = Simulation { seconds, ..serde_json::from_str(&json).unwrap() };
    report.figure(
        &format!("{line_up} {puzzles}"),
        format!("{seconds:.1} s, {:.2} lines a move", run.lines_per_move),
    );
    for player in &run.players {
        let (won, wrong, hidden) = (player.won(), player.wrong(), player.hidden());
        report.figure(
            &format!("  {}", player.level),
            format!("wins {won:.1}%, wrong {wrong:.1}%, hidden at a solve {hidden:.1}%"),
        );
    }
    run
}
