//! Plays 1,000 classic games for each of three line-ups, and fails unless the computers are as
//! good and as quick as they should be.
//!
//! The players were tuned on the odd rows of the built-in pack, so this plays the even rows.
//! To use other puzzles: `cargo bench --bench simulate -- FILE`.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use serde::Deserialize;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const GAMES: u32 = 1000;
const PACK: [&str; 3] = [
    include_str!("../puzzles/main.csv"),
    include_str!("../puzzles/bonus.csv"),
    include_str!("../puzzles/questions.csv"),
];

#[derive(Deserialize)]
struct Report {
    players: [Player; 3],
    lines_per_move: f64,
    #[serde(skip)]
    took: Duration,
}

#[derive(Deserialize)]
struct Player {
    level: String,
    wins: f64,
    solves: f64,
    wrong_solves: f64,
    median_hidden_at_solve: f64,
}

impl Player {
    fn won(&self) -> f64 {
        self.wins / f64::from(GAMES)
    }

    fn wrong(&self) -> f64 {
        self.wrong_solves / (self.solves + self.wrong_solves)
    }
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let puzzles = match std::env::args().skip(1).find(|arg| !arg.starts_with("--")) {
        Some(path) => path.into(),
        None => write_even_rows(folder.path())?,
    };
    let hard = simulate("hard,easy,easy", &puzzles)?;
    let normal = simulate("normal,easy,easy", &puzzles)?;
    let mixed = simulate("hard,normal,easy", &puzzles)?;

    let [best, middle] = [&hard.players[0], &normal.players[0]];
    let slowest = hard.took.max(normal.took).max(mixed.took);
    let in_order = mixed.players.is_sorted_by(|a, b| a.wins > b.wins);
    let targets = [
        (best.won() >= 0.65, "hard wins 65% against two easy players"),
        (in_order && (0.34..best.won()).contains(&middle.won()), "normal falls between them"),
        (best.wrong() <= 0.15, "at most 15% of hard's tries are wrong"),
        (best.median_hidden_at_solve >= 0.25, "hard typically solves with a quarter hidden"),
        (slowest < Duration::from_secs(60), "1,000 games take under a minute"),
    ];
    match targets.into_iter().find(|(met, _)| !met) {
        Some((_, target)) => Err(format!("missed the target that {target}").into()),
        None => Ok(()),
    }
}

fn write_even_rows(folder: &Path) -> Result<PathBuf> {
    let header = PACK[0].lines().take(1);
    let rows = PACK.iter().flat_map(|file| file.lines().skip(2).step_by(2));
    let path = folder.join("held-out.csv");
    fs::write(&path, header.chain(rows).collect::<Vec<_>>().join("\n"))?;
    Ok(path)
}

fn simulate(players: &str, puzzles: &Path) -> Result<Report> {
    let start = Instant::now();
    let output = Command::new(env!("CARGO_BIN_EXE_wheelbot"))
        .args(["simulate", "--games", &GAMES.to_string(), "--players", players])
        .args(["--seed", "1", "--json", "--puzzles"])
        .arg(puzzles)
        .output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    let report = Report { took: start.elapsed(), ..serde_json::from_slice(&output.stdout)? };
    println!("{players}: {:.1?}, {:.2} lines a move", report.took, report.lines_per_move);
    for player in &report.players {
        let [won, wrong, hidden] = [player.won(), player.wrong(), player.median_hidden_at_solve]
            .map(|share| share * 100.0);
        let level = &player.level;
        println!(
            "  {level:<6} wins {won:4.1}%, wrong {wrong:4.1}%, hidden at a solve {hidden:4.1}%"
        );
    }
    Ok(report)
}
