//! `wheelbot stats top` at 100,000 results. Each time includes starting the process.

use std::time::{Duration, Instant};

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};
use tempfile::TempDir;

use crate::report::Report;
use crate::support::bot::wheelbot;
use crate::support::process::output_of;
use crate::times::Times;

const RESULTS: u32 = 100_000;
const PLAYERS: u32 = 5000;
const RUNS: usize = 9;

const RANKINGS: [&str; 17] = [
    "--by total",
    "--by best",
    "--by wins",
    "--by total --month",
    "--by best --month",
    "--by wins --month",
    "--week",
    "--lastmonth",
    "--format quick",
    "--channel #3",
    "--people",
    "--by wins --people --channel #3 --format quick",
    "--by best --people --channel #3 --format quick --week",
    "--open",
    "--open --channel #3 --month",
    "--daily",
    "--daily --lastmonth",
];

/// In the first schema, `?1` results of `?2` players: three a game, in ten channels and two
/// formats. The games are spread over the last year, and the last fiftieth of them end now.
const SEATED: &str = "
    WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?2)
    INSERT INTO players SELECT i, 'home', 'nick', 'p' || i, 'p' || i, 'p' || i FROM n;

    WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < ?1 / 3)
    INSERT INTO games (id, token, network, channel, format, finished_at)
    SELECT i, i, 'home', '#' || (i % 10), iif(i / 10 % 2, 'classic', 'quick'),
           datetime('now', min(0, i * 3 * 372 / ?1 - 365) || ' days')
    FROM n;

    WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?1)
    INSERT INTO results SELECT i / 3, i * 7919 % ?2 + 1, i * 2654435761 % 60013, i % 3 = 0 FROM n";

/// `?1` open and daily results, half of each, over the last 100 days.
const OTHER_MODES: &str = "
    WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?1),
         dated AS (SELECT i, datetime('now', (i * 100 / ?1 - 99) || ' days') AS at FROM n)
    INSERT INTO games (token, network, channel, format, mode, finished_at, run, day, lives_left)
    SELECT -1 - i, 'home', '#' || (i / 2 % 10), 'open', 'open', at, 1 + i % 7, NULL, NULL
    FROM dated WHERE i % 2
    UNION ALL
    SELECT -1 - i, 'home', '', 'daily', 'daily', at, NULL, date(at), 3 FROM dated WHERE NOT i % 2;

    INSERT INTO results
    SELECT id, id * 7919 % ?2 + 1, id * 2654435761 % 9001, 1 FROM games WHERE token < 0";

pub fn measure(report: &mut Report) {
    let folder = TempDir::new().unwrap();
    let upgrade = fill(&folder).unwrap();
    let mut slowest = 0.0_f64;
    for options in RANKINGS {
        let mut times = Times::default();
        (0..RUNS).for_each(|_| time_top(&folder, options, &mut times));
        report.figure(options, format!("{:.0} ms", times.median()));
        slowest = slowest.max(times.median());
    }
    report.figure("upgrading the seated results from schema 1", format!("{upgrade:.1?}"));
    let bytes = std::fs::metadata(folder.path().join("wheelbot.db")).unwrap().len();
    report.figure("the file", format!("{} MiB", bytes >> 20));
    report.at_most("ms for the slowest ranking", slowest, 150.0);
}

/// Nine tenths of the results are seated games, in the first schema. Gives the time to migrate them.
#[tokio::main(flavor = "current_thread")]
async fn fill(folder: &TempDir) -> sqlx::Result<Duration> {
    let options = SqliteConnectOptions::new().filename(folder.path().join("wheelbot.db"));
    let options = options.create_if_missing(true).foreign_keys(false);
    let mut db = options.pragma("cache_size", "-262144").connect().await?;
    sqlx::migrate!().run_to(1, &mut db).await?;
    sqlx::query(SEATED).bind(RESULTS / 10 * 9).bind(PLAYERS).execute(&mut db).await?;
    let start = Instant::now();
    sqlx::migrate!().run(&mut db).await?;
    let upgrade = start.elapsed();
    sqlx::query(OTHER_MODES).bind(RESULTS / 10).bind(PLAYERS).execute(&mut db).await?;
    sqlx::query("PRAGMA journal_mode = WAL").execute(&mut db).await?;
    let stored = "SELECT (SELECT sum(games_played) FROM player_stats)
                       + (SELECT sum(solves) FROM open_stats) + (SELECT count(*) FROM daily_results)";
    assert_eq!(sqlx::query_scalar::<_, u32>(stored).fetch_one(&mut db).await?, RESULTS);
    db.close().await.map(|()| upgrade)
}

fn time_top(folder: &TempDir, options: &str, times: &mut Times) {
    let mut command = wheelbot(folder);
    command.args(["stats", "top", "--json", "--database", "wheelbot.db"]).args(options.split(' '));
    let json = times.time(|| output_of(&mut command));
    assert_eq!(serde_json::from_str::<Vec<serde_json::Value>>(&json).unwrap().len(), 10);
}
