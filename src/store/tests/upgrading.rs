//! A database of the first release keeps every figure.

use std::fs;

use super::*;
use crate::store::error::Cause;

const FIRST_RELEASE: &[u8] = include_bytes!("../../../tests/fixtures/0.1.0.db");

/// Adds a year of games on two networks, with namesakes, an erased player, a deleted last game, and
/// an admin's own view and table.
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
    CREATE TABLE prizes (player_id REFERENCES players ON DELETE CASCADE, prize);
    INSERT INTO prizes VALUES (100, 'mug')";

const FIGURES: &str = "
    SELECT * FROM player_stats ORDER BY 1, 2; SELECT * FROM game_results ORDER BY 1, 6;
    SELECT id, top_winnings FROM games ORDER BY 1; SELECT * FROM saved_states ORDER BY 1, 2;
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
    let now = "SELECT player_id, period, played, won, total, best
               FROM totals JOIN boards ON boards.id = board_id
               WHERE format = '' AND channel = '' AND NOT people AND period NOT LIKE 'week%'
               ORDER BY 1, 2";
    assert_eq!(rows(&mut db, now).await, months);
    let history = "SELECT outcome, winner, people FROM game_history WHERE game_id = 1";
    assert_eq!(rows(&mut db, history).await, ["finished|ann|3"]);
    assert_eq!(rows(&mut db, "PRAGMA foreign_key_check; PRAGMA integrity_check").await, ["ok"]);
}

#[tokio::test]
async fn an_admin_can_read_an_older_database_which_stays_as_it_is() {
    let (folder, path, db) = first_release().await;
    db.close().await.unwrap();
    let before = fs::read(&path).unwrap();
    let mut db = AdminDb::open(&path).await.unwrap();
    let (ann, totals) = db.named(None, "ann").await.unwrap().remove(0);
    assert_eq!((totals.played, totals.total), (6, 3300));
    assert_eq!(db.erase(ann.id).await.unwrap_err().cause, Cause::Older);
    db.close().await;
    assert!(fs::read(&path).unwrap() == before);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
