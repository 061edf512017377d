//! A database of an earlier release keeps every figure.

use std::fs;

use super::*;
use crate::store::error::Cause;

const FIRST_RELEASE: &[u8] = include_bytes!("../../../tests/fixtures/0.1.0.db");

const SCHEMA_2: &[u8] = include_bytes!("../../../tests/fixtures/schema-2.db");

/// Adds a year of games on two networks, with namesakes, an erased player, a deleted last game, and
/// an admin's own views and table.
const MORE: &str = "
    WITH RECURSIVE n (i) AS (SELECT 100 UNION ALL SELECT i + 1 FROM n WHERE i < 139)
    INSERT INTO players
    SELECT i, iif(i < 120, 'home', 'away'), iif(i % 2, 'nick', 'account'),
           'p' || (i / 2), 'p' || (i / 2), 'P' || (i / 2) FROM n;
    WITH RECURSIVE n (i) AS (SELECT 100 UNION ALL SELECT i + 1 FROM n WHERE i < 400)
    INSERT INTO games (id, token, network, channel, format, finished_at)
    SELECT i, i, iif(i % 2, 'away', 'home'), '#' || (i % 3), iif(i % 5, 'quick', 'classic'),
           datetime('2025-01-01', (i * 29) || ' hours') FROM n;
    INSERT INTO results
    SELECT id, 100 + id % 2 * 20 + (id * 7 + seat * 3) % 20, id * 7919 * (seat + 1) % 30011, seat = 0
    FROM games, (SELECT 0 AS seat UNION SELECT 1 UNION SELECT 2) WHERE id >= 100 AND seat <= id % 3;
    DELETE FROM players WHERE id = 139;
    DELETE FROM games WHERE id = 400;
    CREATE VIEW winners AS SELECT game_id, player FROM game_results WHERE won;
    CREATE VIEW sums AS SELECT * FROM totals;
    CREATE TABLE prizes (player_id REFERENCES players ON DELETE CASCADE, prize);
    INSERT INTO prizes VALUES (100, 'mug')";

const FIGURES: &str = "
    SELECT * FROM player_stats ORDER BY 1, 2; SELECT * FROM game_results ORDER BY 1, 6;
    SELECT * FROM saved_states ORDER BY 1, 2;
    SELECT name, seq FROM sqlite_sequence ORDER BY 1; SELECT * FROM winners ORDER BY 1, 2;
    SELECT * FROM prizes";

async fn first_release() -> (TempDir, PathBuf, SqliteConnection) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("wheelbot.db");
    fs::write(&path, FIRST_RELEASE).unwrap();
    let mut db = connect(&path).await;
    rows(&mut db, MORE).await;
    (folder, path, db)
}

#[tokio::test]
async fn every_figure_is_unchanged_by_the_upgrade() {
    let (_folder, path, mut db) = first_release().await;
    let before = rows(&mut db, FIGURES).await;
    let months = "SELECT player_id, period, games_played, games_won, total_winnings, best_game
                  FROM totals ORDER BY 1, 2";
    let months = rows(&mut db, months).await;
    db.close().await.unwrap();
    assert!(before.len() > 800 && months.len() > 300);

    Store::open(&path).await.unwrap().close().await;
    let mut db = connect(&path).await;
    assert_eq!(rows(&mut db, FIGURES).await, before);
    let now = "SELECT player_id, iif(monthly, substr(local_day, 1, 7), 'all'),
                      count(*), sum(won), sum(winnings), max(best)
               FROM game_scores, (SELECT 0 AS monthly UNION SELECT 1) GROUP BY 1, 2 ORDER BY 1, 2";
    assert_eq!(rows(&mut db, now).await, months);
    let history = "SELECT outcome, winner, people FROM game_history WHERE game_id = 1";
    assert_eq!(rows(&mut db, history).await, ["finished|ann|3"]);
    assert_eq!(rows(&mut db, "PRAGMA foreign_key_check; PRAGMA integrity_check").await, ["ok"]);
}

#[tokio::test]
async fn an_admin_is_told_to_upgrade_an_older_database_which_stays_as_it_is() {
    let (folder, path, db) = first_release().await;
    db.close().await.unwrap();
    let before = fs::read(&path).unwrap();
    assert_eq!(AdminDb::open(&path).await.unwrap_err().cause, Cause::Older);
    assert!(fs::read(&path).unwrap() == before);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[tokio::test]
async fn an_upgrade_leaves_one_private_backup_whatever_earlier_attempts_left() {
    let (folder, path, db) = first_release().await;
    db.close().await.unwrap();
    for left in ["db.v1.backup", "db.v1.backup2.4711.part"] {
        fs::write(path.with_extension(left), "cut short").unwrap();
    }
    fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o644)).unwrap();
    Store::open(&path).await.unwrap().close().await;
    let files = ["wheelbot.db 600", "wheelbot.db.lock 600", "wheelbot.db.v1.backup 600"];
    assert_eq!(modes(&folder), files);
    let mut backup = connect(&path.with_extension("db.v1.backup")).await;
    assert_eq!(rows(&mut backup, "SELECT prize FROM prizes").await, ["mug"]);
}

#[tokio::test]
async fn stored_games_take_their_channels_last_known_state() {
    for (memo, public) in [
        (r#"{"version":2,"modes":[],"traces":{},"public":true}"#, "1"),
        (r#"{"version":2,"modes":["moderated"],"traces":{},"public":false}"#, "0"),
        (r#"{"modes":["moderated"]}"#, "0"),
        ("damaged", "0"),
    ] {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("wheelbot.db");
        fs::write(&path, SCHEMA_2).unwrap();
        let mut db = connect(&path).await;
        rows(&mut db, &format!("INSERT INTO memos VALUES ('home', '#seated', '{memo}')")).await;
        db.close().await.unwrap();
        Store::open(&path).await.unwrap().close().await;
        let flags = "SELECT DISTINCT public FROM games WHERE channel = '#seated';
                     SELECT DISTINCT public FROM games WHERE channel = '#series'";
        assert_eq!(rows(&mut connect(&path).await, flags).await, [public, "0"], "{memo}");
    }
}
