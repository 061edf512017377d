use futures_util::FutureExt;
use futures_util::future::join_all;

use super::*;
use crate::store::calendar::Now;
use crate::store::connection::WriteConnection;
use crate::store::error::Cause;
use crate::store::file::DatabaseFile;
use crate::store::sql::params;
use crate::store::writer::Writer;
use crate::store::{Corrupt, Loaded, schema};

#[tokio::test]
async fn a_game_and_a_memo_outlast_the_bot_until_each_is_dropped() {
    let site = Site::new().await;
    site.store.save(&key("#a"), whole("first")).await.unwrap();
    site.store.save(&key("#a"), state("second")).await.unwrap();
    site.store.save_channel_state(&key("#a"), Some("+m".into())).await.unwrap();
    let (_folder, path) = site.stop().await;

    let store = Store::open(&path).await.unwrap();
    let kept = Loaded { game: Some(Ok(game("second"))), channel_state: Some("+m".into()) };
    assert_eq!(store.reader().await.unwrap().load(&key("#a")).await.unwrap(), kept);
    assert_eq!(store.reader().await.unwrap().load(&key("#b")).await.unwrap(), Loaded::default());
    store.save(&key("#a"), saving(SaveAction::Nothing)).await.unwrap();
    assert_eq!(
        store.reader().await.unwrap().load(&key("#a")).await.unwrap(),
        Loaded { game: None, ..kept }
    );
    store.save_channel_state(&key("#a"), None).await.unwrap();
    assert_eq!(store.reader().await.unwrap().load(&key("#a")).await.unwrap(), Loaded::default());
}

#[tokio::test]
async fn puzzles_are_remembered_in_the_order_of_their_last_showing() {
    let site = Site::new().await;
    for shown in [[u64::MAX, 7], [3, u64::MAX]] {
        let shown = shown.map(|fingerprint| (fingerprint, puzzle("A"))).to_vec();
        site.store.save(&key("#a"), Changes { shown, ..whole("") }).await.unwrap();
    }
    let mut shown = site.store.reader().await.unwrap().shown(&key("#a")).await.unwrap();
    shown.sort_by_key(|&(_, showing)| showing);
    assert_eq!(shown, [(7, 2), (3, 3), (u64::MAX, 4)]);
    assert_eq!(site.store.reader().await.unwrap().shown(&key("#b")).await.unwrap(), []);
}

#[tokio::test]
async fn a_repeated_result_pays_once_and_reaches_the_same_milestones() {
    let mut site = Site::new().await;
    site.pay("#a", &[(nick("ann"), 100)]).await;
    let commit = finished(u64::MAX, &[(nick("ann"), 500), (nick("bob"), 50)]);
    let reached = [Milestone::PersonalBest(nick("ann")), Milestone::ChannelRecord(nick("ann"))];
    assert_eq!(site.store.save(&key("#a"), commit.clone()).await.unwrap(), reached);
    site.pay("#a", &[(nick("ann"), 9000)]).await;
    assert_eq!(site.store.save(&key("#a"), commit).await.unwrap(), reached);
    assert_eq!(
        site.sql("SELECT * FROM player_stats ORDER BY player").await,
        ["home|ann|3|3|9600|9000", "home|bob|1|0|50|50"]
    );
}

#[tokio::test]
async fn a_milestone_must_beat_an_earlier_result() {
    let site = Site::new().await;
    let (ann, bob) = (nick("ann"), nick("bob"));
    assert_eq!(site.pay("#a", &[(ann.clone(), 500), (bob.clone(), 10)]).await, []);
    assert_eq!(site.pay("#a", &[(ann.clone(), 500)]).await, []);
    assert_eq!(site.pay("#b", &[(ann.clone(), 600)]).await, [Milestone::PersonalBest(ann.clone())]);
    assert_eq!(
        site.pay("#a", &[(ann.clone(), 550), (bob.clone(), 540)]).await,
        [Milestone::ChannelRecord(ann), Milestone::PersonalBest(bob)]
    );
}

#[tokio::test]
async fn totals_saturate() {
    let mut site = Site::new().await;
    for _ in 0..2 {
        site.pay("#a", &[(nick("ann"), u64::MAX)]).await;
    }
    assert_eq!(site.sql("SELECT total_winnings FROM player_stats").await, [i64::MAX.to_string()]);
}

#[tokio::test]
async fn tables_share_a_commit_and_a_bad_write_fails_whole_and_alone() {
    let mut site = Site::new().await;
    site.sql(
        "CREATE TRIGGER refuse BEFORE INSERT ON results WHEN new.winnings = 13
         BEGIN SELECT RAISE(ABORT, 'unlucky'); END",
    )
    .await;
    let history = finished(1, &[(nick("ann"), 13)]).history;
    let bad = Changes { history, shown: vec![(1, puzzle("A"))], ..state("bad") };
    let commits = [state("a"), bad, whole("c"), finished(2, &[(nick("bob"), 5)])];
    let writes = commits.into_iter().zip(["#a", "#b", "#c", "#d"]);
    let outcomes =
        join_all(writes.map(async |(commit, at)| site.store.save(&key(at), commit).await)).await;
    assert_eq!(outcomes.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true, true]);
    assert_eq!(site.sql("SELECT state FROM saved_states ORDER BY 1").await, ["a", "c"]);
    assert_eq!(site.sql("SELECT count(*) FROM shown_puzzles").await, ["0"]);
    assert_eq!(site.sql("SELECT player FROM game_results").await, ["bob"]);

    // Each commit adds at least a page to the log, so few pages mean few commits.
    site.sql("PRAGMA wal_checkpoint(TRUNCATE)").await;
    let moves =
        (0..2000).map(async |nth| site.store.save(&key(&format!("#{nth}")), state("moved")).await);
    assert!(join_all(moves).await.iter().all(Result::is_ok));
    assert_eq!(site.sql("SELECT count(*) FROM saved_states WHERE state = 'moved'").await, ["2000"]);
    let log = std::fs::metadata(site.path.with_extension("db-wal")).unwrap();
    assert!(log.len() < 500 * 4096, "{} bytes", log.len());
}

#[tokio::test]
async fn a_long_read_disturbs_nothing() {
    let mut site = Site::new().await;
    assert_eq!(site.sql("BEGIN; SELECT count(*) FROM game_results").await, ["0"]);
    site.pay("#a", &[(nick("ann"), 1)]).await;
    assert_eq!(site.sql("SELECT count(*) FROM game_results").await, ["0"]);
    assert_eq!(site.sql("COMMIT; SELECT count(*) FROM game_results").await, ["1"]);
}

#[tokio::test]
async fn a_held_write_lock_fails_saves_but_not_reads_until_it_is_released() {
    let mut site = Site::new().await;
    site.sql("BEGIN IMMEDIATE").await;
    let (a, b) = (key("#a"), key("#b"));
    let (first, second) =
        tokio::join!(site.store.save(&a, state("a")), site.store.save(&b, whole("b")));
    assert_eq!(first.unwrap_err().cause, Cause::Locked);
    assert_eq!(second.unwrap_err().cause, Cause::Locked);
    assert_eq!(
        site.store.reader().await.unwrap().load(&key("#b")).await.unwrap(),
        Loaded::default()
    );
    site.sql("ROLLBACK").await;
    site.store.save(&key("#b"), whole("b")).await.unwrap();
}

#[tokio::test]
async fn a_full_disk_fails_saves_until_there_is_room() {
    let folder = TempDir::new().unwrap();
    let file = DatabaseFile::find_or_create(&folder.path().join("full.db")).unwrap();
    let (lock, mut db) = schema::prepare(&file, &schema::MIGRATIONS).await.unwrap();
    assert_eq!(rows(&mut db, "PRAGMA synchronous; PRAGMA journal_mode").await, ["2", "wal"]);
    rows(&mut db, "CREATE TABLE filler AS SELECT zeroblob(200000); PRAGMA max_page_count = 1")
        .await;
    let writer = Writer::new(WriteConnection::new(file.clone(), db, lock).await.unwrap());
    let big = "INSERT INTO saved_setups VALUES ('home', '#a', 1, zeroblob(50000))";
    let save = || {
        writer.write(Now::in_zone(jiff::tz::TimeZone::UTC), async |db| {
            db.execute(big, params![]).await
        })
    };
    for _ in 0..2 {
        assert_eq!(save().await, Err(Cause::Full));
    }
    let mut admin = connect(file.path()).await;
    assert_eq!(
        rows(&mut admin, "SELECT count(*) FROM saved_setups; DROP TABLE filler").await,
        ["0"]
    );
    assert_eq!(save().await, Ok(()));
}

#[tokio::test]
async fn a_corrupt_game_is_not_an_absent_one_and_is_set_aside_as_it_is() {
    for damage in [
        "UPDATE saved_states SET state = x'ff'",
        "UPDATE saved_setups SET version = -1",
        "DELETE FROM saved_states",
        "DELETE FROM saved_setups",
    ] {
        let mut site = Site::new().await;
        site.store.save(&key("#a"), whole("old")).await.unwrap();
        site.sql(damage).await;
        assert_eq!(
            site.store.reader().await.unwrap().load(&key("#a")).await.unwrap().game,
            Some(Err(Corrupt)),
            "{damage}"
        );
        let parts =
            "SELECT (SELECT setup FROM saved_setups), hex((SELECT state FROM saved_states))";
        let before = site.sql(parts).await;
        let commit = Changes { set_aside: Some("why".into()), ..whole("new") };
        site.store.save(&key("#a"), commit).await.unwrap();
        assert_eq!(site.sql("SELECT setup, hex(state) FROM games_set_aside").await, before);
        assert_eq!(
            site.store.reader().await.unwrap().load(&key("#a")).await.unwrap().game,
            Some(Ok(game("new")))
        );
    }
}

#[tokio::test]
async fn closing_commits_what_is_waiting_and_refuses_the_rest() {
    let mut site = Site::new().await;
    let table = key("#a");
    let (saved, ()) = tokio::join!(biased; site.store.save(&table, whole("a")), site.store.close());
    saved.unwrap();
    assert_eq!(site.sql("SELECT state FROM saved_states").await, ["a"]);
    assert_eq!(site.store.save(&key("#a"), state("b")).await.unwrap_err().cause, Cause::Closed);
}

#[tokio::test]
async fn a_change_that_is_cancelled_half_way_leaves_nothing() {
    let mut site = Site::new().await;
    let (table, (halfway, stopped)) = (key("#a"), tokio::sync::oneshot::channel());
    let stuck = site.store.write(async |db| {
        db.execute("INSERT INTO saved_states VALUES ('home', '#b', 'half')", params![]).await?;
        halfway.send(()).unwrap();
        std::future::pending::<Result<(), _>>().await
    });
    let cancelled = async {
        tokio::select! { _ = stuck => panic!(), _ = stopped => {} }
    };
    let (before, ()) = tokio::join!(biased; site.store.save(&table, state("before")), cancelled);
    before.unwrap();
    site.store.save(&key("#c"), state("after")).await.unwrap();
    assert_eq!(
        site.sql("SELECT state FROM saved_states ORDER BY channel").await,
        ["before", "after"]
    );
}

#[tokio::test]
async fn the_writers_death_is_reported_but_its_closing_is_not() {
    let (closed, killed) = (Site::new().await, Site::new().await);
    closed.store.close().await;
    killed
        .store
        .write(async |_| Err::<(), _>(sqlx::Error::WorkerCrashed.into()))
        .await
        .unwrap_err();
    let has_died = |site: &Site| site.store.writer_died().now_or_never().is_some();
    assert!(!has_died(&closed) && has_died(&killed));
}
