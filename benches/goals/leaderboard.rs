//! `wheelbot stats top` at 100,000 and 1,000,000 results.
//!
//! Each time includes starting the process. The same ranking worked out from `results` is timed
//! too, to show what the benchmark would report if a leaderboard did not use an index.

use std::time::Instant;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};
use tempfile::TempDir;

use crate::report::Report;
use crate::support::bot::wheelbot;
use crate::support::process::output_of;
use crate::times::Times;

const SIZES: [u32; 2] = [100_000, 1_000_000];
const RESULTS_PER_PLAYER: u32 = 20;
const RUNS: usize = 31;

/// Three players a game, with the games spread over the last twelve months.
const FILL: &str = "
    WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?2)
    INSERT INTO players SELECT i, 'home', 'nick', 'p' || i, 'p' || i, 'p' || i FROM n;

    WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < ?1 / 3)
    INSERT INTO games (id, token, network, channel, format, finished_at)
    SELECT i, i, 'home', '#' || (i % 20), 'classic',
           datetime('now', 'start of month', (i * 36 / (?1 + 1) - 11) || ' months')
    FROM n;

    WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?1)
    INSERT INTO results SELECT i / 3, i * 7919 % ?2 + 1, i * 2654435761 % 60013, i % 3 = 0 FROM n";

const SCAN: &str =
    "SELECT player_id FROM results GROUP BY player_id ORDER BY sum(winnings) DESC LIMIT 10";

pub fn measure(report: &mut Report) {
    let folders = SIZES.map(|_| TempDir::new().unwrap());
    let scans = [0, 1].map(|nth| fill_and_scan(&folders[nth], SIZES[nth]).unwrap());

    let mut worst = 0.0_f64;
    for by in ["total", "best", "wins"] {
        for period in [None, Some("--month")] {
            let options: Vec<_> = ["--by", by].into_iter().chain(period).collect();
            let mut times = [Times::default(), Times::default()];
            // The sizes take turns, so that a busy moment slows both.
            for _ in 0..RUNS {
                for (folder, times) in folders.iter().zip(&mut times) {
                    time_top(folder, &options, times);
                }
            }
            worst = worst.max(compare(report, &options.join(" "), &times));
        }
    }
    compare(report, "a scan, for comparison", &scans);
    report.at_most("time with 10 times the results, worst ratio", worst, 3.0);
}

#[tokio::main(flavor = "current_thread")]
async fn fill_and_scan(folder: &TempDir, results: u32) -> sqlx::Result<Times> {
    let options = SqliteConnectOptions::new().filename(folder.path().join("wheelbot.db"));
    let mut db = options.create_if_missing(true).pragma("cache_size", "-262144").connect().await?;
    sqlx::migrate!().run(&mut db).await?;
    sqlx::query(FILL).bind(results).bind(results / RESULTS_PER_PLAYER).execute(&mut db).await?;
    sqlx::query("PRAGMA journal_mode = WAL").execute(&mut db).await?;
    let stored: u32 =
        sqlx::query_scalar("SELECT sum(games_played) FROM player_stats").fetch_one(&mut db).await?;
    assert_eq!(stored, results);

    let (mut scan, start) = (Times::default(), Instant::now());
    sqlx::query(SCAN).fetch_all(&mut db).await?;
    scan.push(start.elapsed());
    db.close().await?;
    Ok(scan)
}

fn time_top(folder: &TempDir, options: &[&str], times: &mut Times) {
    let mut command = wheelbot(folder);
    command.args(["stats", "top", "--json", "--database", "wheelbot.db"]).args(options);
    let json = times.time(|| output_of(&mut command));
    assert_eq!(serde_json::from_str::<Vec<serde_json::Value>>(&json).unwrap().len(), 10);
}

/// Prints a row, and gives its ratio.
fn compare(report: &Report, name: &str, times: &[Times; 2]) -> f64 {
    let [small, large] = times.each_ref().map(Times::median);
    report.figure(name, format!("{small:.2} ms, then {large:.2} ms: {:.2} times", large / small));
    large / small
}
