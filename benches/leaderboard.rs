//! Times `wheelbot stats top` at 100,000 and 1,000,000 results, and fails if any ranking is more
//! than three times slower at the larger size.
//!
//! Each time includes starting the process. The same ranking worked out from `results` is timed
//! too, to show what the benchmark would report if a leaderboard did not use an index.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection, SqliteConnection};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SIZES: [u32; 2] = [100_000, 1_000_000];
const RESULTS_PER_PLAYER: u32 = 20;
const RUNS: usize = 31;
const LIMIT: f64 = 3.0;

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

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let paths = SIZES.map(|size| folder.path().join(format!("{size}.db")));
    let mut scans = Vec::new();
    for (path, size) in paths.iter().zip(SIZES) {
        let mut db = fill(path, size).await?;
        let start = Instant::now();
        sqlx::query(SCAN).fetch_all(&mut db).await?;
        scans.push(start.elapsed());
        db.close().await?;
    }

    println!("{:<24}{:>12}{:>12}{:>8}", "median ms, by results", SIZES[0], SIZES[1], "ratio");
    let mut worst = 0.0_f64;
    for by in ["total", "best", "wins"] {
        for period in [None, Some("--month")] {
            let options: Vec<_> = ["--by", by].into_iter().chain(period).collect();
            let mut times = [Vec::new(), Vec::new()];
            // The sizes take turns, so that a busy moment slows both.
            for _ in 0..RUNS {
                for (path, times) in paths.iter().zip(&mut times) {
                    times.push(time_top(path, &options)?);
                }
            }
            let [small, large] = times.map(median);
            worst = worst.max(report(&options.join(" "), small, large));
        }
    }
    report("a scan, for comparison", scans[0], scans[1]);
    if worst > LIMIT {
        return Err(format!("a ratio of {worst:.2} is over the limit of {LIMIT}").into());
    }
    Ok(())
}

async fn fill(path: &Path, results: u32) -> Result<SqliteConnection> {
    let options = SqliteConnectOptions::new().filename(path).create_if_missing(true);
    let mut db = options.pragma("cache_size", "-262144").connect().await?;
    sqlx::migrate!().run(&mut db).await?;
    sqlx::query(FILL).bind(results).bind(results / RESULTS_PER_PLAYER).execute(&mut db).await?;
    sqlx::query("PRAGMA journal_mode = WAL").execute(&mut db).await?;
    let stored: u32 =
        sqlx::query_scalar("SELECT sum(games_played) FROM player_stats").fetch_one(&mut db).await?;
    assert_eq!(stored, results);
    Ok(db)
}

fn time_top(database: &Path, options: &[&str]) -> Result<Duration> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wheelbot"));
    command.args(["stats", "top", "--json", "--database"]).arg(database).args(options);
    let start = Instant::now();
    let output = command.output()?;
    let elapsed = start.elapsed();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(serde_json::from_slice::<Vec<serde_json::Value>>(&output.stdout)?.len(), 10);
    Ok(elapsed)
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

/// Prints a row, and gives its ratio.
fn report(name: &str, small: Duration, large: Duration) -> f64 {
    let [small, large] = [small, large].map(|time| time.as_secs_f64() * 1000.0);
    println!("{name:<24}{small:>12.2}{large:>12.2}{:>8.2}", large / small);
    large / small
}
