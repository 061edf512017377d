use std::fs;

use sqlx::SqlStr;
use sqlx::migrate::{Migration, MigrationType, Migrator};

use super::*;
use crate::store::error::Cause;
use crate::store::file::DatabaseFile;
use crate::store::schema;

const FROM_THE_FUTURE: &str = "INSERT INTO _sqlx_migrations
    (version, description, success, checksum, execution_time) VALUES (999, 'later', 1, x'00', 0)";

async fn with_one_game() -> Site {
    let site = Site::new().await;
    site.pay("#a", &[(nick("ann"), 700)]).await;
    site
}

/// Why the bot and a backup both refuse a file, which they must leave exactly as it was.
async fn refusal(path: &Path) -> Cause {
    let bytes = || {
        [path.to_owned(), path.with_extension("db-wal")]
            .map(|file| fs::read(file).unwrap_or_default())
    };
    let before = bytes();
    let cause = Store::open(path).await.unwrap_err().cause;
    let copy = path.with_extension("copy");
    assert_eq!(AdminDb::back_up(path, &copy).await.unwrap_err().cause, cause);
    assert!(bytes() == before && !copy.exists());
    cause
}

fn next_release(sql: &'static str) -> Migrator {
    let next =
        Migration::new(999, "next".into(), MigrationType::Simple, SqlStr::from_static(sql), false);
    Migrator::with_migrations(schema::MIGRATIONS.iter().cloned().chain([next]).collect())
}

#[tokio::test]
async fn a_second_bot_is_refused_until_the_first_stops() {
    let site = Site::new().await;
    assert_eq!(Store::open(&site.path).await.unwrap_err().cause, Cause::InUse);
    site.pay("#a", &[(nick("ann"), 1)]).await;
    let (_folder, path) = site.stop().await;
    assert!(!path.with_extension("db-wal").exists());
    Store::open(&path).await.unwrap();
}

#[tokio::test]
async fn a_symlink_is_the_same_database_even_before_it_exists() {
    let folder = TempDir::new().unwrap();
    let [real, link] = ["real.db", "link.db"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink(&real, &link).unwrap();
    let _first = Store::open(&link).await.unwrap();
    for path in [real, link] {
        assert_eq!(Store::open(&path).await.unwrap_err().cause, Cause::InUse);
    }
}

#[tokio::test]
async fn a_newer_database_is_refused_even_before_a_checkpoint() {
    let mut site = with_one_game().await;
    site.sql(FROM_THE_FUTURE).await;
    let crashed = site.folder.path().join("crashed.db");
    for extension in ["db", "db-wal"] {
        fs::copy(site.path.with_extension(extension), crashed.with_extension(extension)).unwrap();
    }
    let (_folder, path) = site.stop().await;
    for path in [path, crashed] {
        assert!(matches!(refusal(&path).await, Cause::Newer { found: 999, .. }));
    }
}

#[tokio::test]
async fn a_damaged_database_is_refused() {
    let mut site = with_one_game().await;
    let page = site.sql("SELECT rootpage FROM sqlite_master WHERE name = 'results'").await;
    let start = (page[0].parse::<usize>().unwrap() - 1) * 4096;
    let (_folder, path) = site.stop().await;
    let mut bytes = fs::read(&path).unwrap();
    let cut_short = bytes[..bytes.len() / 2].to_vec();
    bytes[start..start + 4096].fill(0x5a);
    for bytes in [bytes, cut_short] {
        fs::write(&path, bytes).unwrap();
        assert!(matches!(refusal(&path).await, Cause::Damaged(_)));
    }
}

#[tokio::test]
async fn a_foreign_file_is_refused() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("other.db");
    let theirs = "CREATE TABLE _sqlx_migrations (version, checksum);
                  INSERT INTO _sqlx_migrations VALUES (1, x'00')";
    for sql in ["CREATE TABLE recipes (name)", theirs] {
        let mut db = connect(&path).await;
        rows(&mut db, sql).await;
        db.close().await.unwrap();
        assert_eq!(refusal(&path).await, Cause::Foreign);
    }
    for text in ["\n".to_owned(), "notes ".repeat(1000)] {
        fs::write(&path, text).unwrap();
        assert_eq!(refusal(&path).await, Cause::Foreign);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[tokio::test]
async fn a_first_start_that_was_cut_short_is_finished() {
    let folder = TempDir::new().unwrap();
    let file = DatabaseFile::find_or_create(&folder.path().join("new.db")).unwrap();
    let (lock, db) = schema::prepare(&file, &Migrator::with_migrations(Vec::new())).await.unwrap();
    db.close().await.unwrap();
    drop(lock);
    let store = Store::open(file.path()).await.unwrap();
    store.save(&key("#a"), finished(1, &[(nick("ann"), 1)])).await.unwrap();
}

#[tokio::test]
async fn every_upgrade_is_backed_up_first_and_a_failed_one_changes_nothing() {
    let (_folder, path) = with_one_game().await.stop().await;
    let file = DatabaseFile::find(&path).unwrap();
    let broken = next_release("DELETE FROM results; SELECT nonsense");
    schema::prepare(&file, &broken).await.unwrap_err();
    let (_lock, mut db) =
        schema::prepare(&file, &next_release("DELETE FROM results")).await.unwrap();
    let totals = "SELECT player, total_winnings FROM player_stats";
    assert_eq!(rows(&mut db, totals).await, [""; 0]);
    let version = schema::MIGRATIONS.iter().count();
    let backup = file.beside(&format!(".v{version}.backup"));
    assert_eq!(rows(&mut connect(&backup).await, totals).await, ["ann|700"]);
}

#[tokio::test]
async fn an_upgrade_that_would_orphan_rows_is_undone() {
    let (_folder, path) = with_one_game().await.stop().await;
    let file = DatabaseFile::find(&path).unwrap();
    schema::prepare(&file, &next_release("DELETE FROM players")).await.unwrap_err();
    assert_eq!(rows(&mut connect(&path).await, "SELECT player FROM player_stats").await, ["ann"]);
}

#[tokio::test]
async fn every_file_is_for_its_owner_alone() {
    let site = with_one_game().await;
    AdminDb::back_up(&site.path, &site.folder.path().join("copy")).await.unwrap();
    let files = ["copy", "wheelbot.db", "wheelbot.db-shm", "wheelbot.db-wal", "wheelbot.db.lock"];
    assert_eq!(modes(&site.folder), files.map(|name| format!("{name} 600")));
}

#[tokio::test]
async fn a_backup_of_a_running_bot_can_take_its_place_and_overwrites_nothing() {
    let mut site = with_one_game().await;
    site.sql("BEGIN IMMEDIATE; DELETE FROM results").await;
    let copy = site.folder.path().join("it's a copy.db");
    AdminDb::back_up(&site.path, &copy).await.unwrap();
    for taken in [&copy, &site.path] {
        assert_eq!(AdminDb::back_up(&site.path, taken).await.unwrap_err().cause, Cause::Exists);
    }
    let restored = Store::open(&copy).await.unwrap();
    let games = restored
        .reader()
        .await
        .unwrap()
        .past_games(&[Scope::all("home")], None, Paging::first(5))
        .await
        .unwrap();
    assert_eq!(games.rows[0].seats[0].winnings, Money(700));
}

#[tokio::test]
async fn an_admins_command_creates_nothing() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("absent.db");
    assert_eq!(AdminDb::open(&path).await.unwrap_err().cause, Cause::Missing);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    fs::write(&path, "").unwrap();
    assert_eq!(AdminDb::open(&path).await.unwrap_err().cause, Cause::Missing);
    assert_eq!(fs::read(&path).unwrap(), b"");
    let nowhere = folder.path().join("no/such.db");
    assert_eq!(Store::open(&nowhere).await.unwrap_err().cause, Cause::NoFolder);
}
