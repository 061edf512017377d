//! The database's files are tampered with while the bot runs.

use std::fs;

use super::*;
use crate::store::error::Cause;

const PLAYERS: &str = "PRAGMA integrity_check; SELECT player FROM player_stats ORDER BY 1";

/// A running bot that has paid ann and bob, with a backup from when it had paid only ann.
async fn running() -> (TempDir, PathBuf, Store) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("wheelbot.db");
    let store = Store::open(&path).await.unwrap();
    store.save(&key("#a"), finished(1, &[(nick("ann"), 1)])).await.unwrap();
    AdminDb::back_up(&path, &path.with_extension("backup")).await.unwrap();
    store.save(&key("#a"), finished(2, &[(nick("bob"), 1)])).await.unwrap();
    (folder, path, store)
}

async fn failure(store: &Store) -> Cause {
    let cause = store.save(&key("#a"), state("lost")).await.unwrap_err().cause;

    assert_eq!(store.toggle_notify(&key("#a"), &nick("ann")).await.unwrap_err().cause, cause);
    cause
}

async fn contents(path: &Path) -> Vec<String> {
    rows(&mut connect(path).await, PLAYERS).await
}

#[tokio::test]
async fn a_deleted_database_fails_saves_and_is_rescued_once() {
    let (_folder, path, store) = running().await;
    for extension in ["db", "db-wal", "db-shm"] {
        fs::remove_file(path.with_extension(extension)).unwrap();
    }
    assert_eq!(failure(&store).await, Cause::Replaced);
    store.close().await;
    assert_eq!(contents(&path.with_extension("db.rescued")).await, ["ok", "ann", "bob"]);
    assert!(!path.with_extension("db.rescued2").exists());
}

#[tokio::test]
async fn saves_go_on_when_a_moved_database_is_moved_back() {
    let (_folder, path, store) = running().await;
    let elsewhere = path.with_extension("moved");
    fs::rename(&path, &elsewhere).unwrap();
    assert_eq!(failure(&store).await, Cause::Replaced);
    assert!(store.save_error().unwrap().to_string().contains("stop the bot"));
    fs::rename(&elsewhere, &path).unwrap();
    store.save(&key("#a"), finished(3, &[(nick("cat"), 1)])).await.unwrap();
    assert!(store.save_error().is_none());
    store.close().await;
    assert_eq!(contents(&path).await, ["ok", "ann", "bob", "cat"]);
}

#[tokio::test]
async fn a_backup_that_is_moved_or_copied_over_the_database_stays_whole() {
    for is_copied in [false, true] {
        let (folder, path, store) = running().await;
        let backup = path.with_extension("backup");
        if is_copied { fs::copy(backup, &path).map(drop) } else { fs::rename(backup, &path) }
            .unwrap();
        assert_eq!(failure(&store).await, Cause::Replaced);
        store.close().await;
        // Under another name, because this process may still have the old file open.
        let restarted = folder.path().join("restarted.db");
        fs::copy(&path, &restarted).unwrap();
        let _ = fs::copy(path.with_extension("db-wal"), restarted.with_extension("db-wal"));
        assert_eq!(contents(&restarted).await, ["ok", "ann"]);
    }
}

#[tokio::test]
async fn another_bots_database_copied_over_this_one_is_noticed() {
    let (_other_folder, other, other_store) = running().await;
    other_store.close().await;
    let (_folder, path, store) = running().await;
    fs::copy(other, path).unwrap();
    assert_eq!(failure(&store).await, Cause::Replaced);
}

#[tokio::test]
async fn a_deleted_wal_fails_saves_and_a_clean_stop_loses_nothing() {
    let (_folder, path, store) = running().await;
    fs::remove_file(path.with_extension("db-wal")).unwrap();
    assert_eq!(failure(&store).await, Cause::WalReplaced);
    store.close().await;
    assert_eq!(contents(&path).await, ["ok", "ann", "bob"]);
}
