use super::*;
use crate::store::rows::PlayerId;
use crate::store::{AdminDb, Erased, stats};
use crate::table::{Period, Query, Ranking};

const EVERYONE: &str = "SELECT * FROM player_stats ORDER BY network, player";

async fn names(site: &Site, query: Query) -> Vec<String> {
    let found = site.store.look_up("home", &query).await.unwrap();
    found.into_iter().map(|standing| standing.stats.name).collect()
}

async fn id(archive: &mut AdminDb, name: &str) -> PlayerId {
    archive.named(None, name).await.unwrap()[0].id
}

#[tokio::test]
async fn the_views_have_the_promised_columns() {
    let mut site = Site::new().await;
    for (view, columns) in [
        ("player_stats", "network player games_played games_won total_winnings best_game"),
        ("game_results", "game_id network channel format finished_at player winnings won"),
    ] {
        let found = site.sql(&format!("SELECT name FROM pragma_table_info('{view}')")).await;
        assert_eq!(found.join(" "), columns);
    }
}

#[tokio::test]
async fn accounts_nicks_and_networks_stay_apart_but_spellings_do_not() {
    let mut site = Site::new().await;
    site.pay("#a", &[(nick("ann"), 1), (nick("b{o}b"), 0)]).await;
    site.pay("#b", &[(nick("Ann"), 2), (account("ANN"), 40)]).await;
    let away = Arc::new(TableKey { network: "away".into(), channel: "#a".into() });
    site.store.commit(away, finished(1, &[(nick("ann"), 500)])).await.unwrap();
    assert_eq!(
        site.sql(EVERYONE).await,
        [
            "away|ann|1|1|500|500",
            "home|ANN|1|0|40|40",
            "home|Ann (nick)|2|2|3|2",
            "home|b{o}b|1|0|0|0"
        ]
    );
    assert_eq!(names(&site, Query::Name("aNn".into())).await, ["ANN", "Ann (nick)"]);
    assert_eq!(names(&site, Query::Name("ann (nick)".into())).await, ["Ann (nick)"]);
    assert_eq!(names(&site, Query::Name("B[O]B".into())).await, ["b{o}b"]);
    assert_eq!(names(&site, Query::Record(nick("ann"))).await, ["Ann (nick)"]);
    assert_eq!(names(&site, Query::Record(account("b{o}b"))).await, [""; 0]);
    for text in ["%", "a__", "' OR 1 --"] {
        assert_eq!(names(&site, Query::Name(text.into())).await, [""; 0]);
    }
}

#[tokio::test]
async fn leaderboards_rank_three_ways_over_two_periods() {
    let mut site = Site::new().await;
    site.pay("#a", &[(nick("cat"), 10), (nick("ann"), 600), (nick("bob"), 900)]).await;
    site.pay("#a", &[(nick("cat"), 10), (nick("ann"), 600)]).await;
    site.pay("#a", &[(nick("old"), 5000)]).await;
    site.sql("UPDATE games SET finished_at = '2020-01-31 23:59:59' WHERE id = 3").await;
    site.sql("UPDATE results SET won = won").await;
    for (by, period, expected) in [
        (Ranking::Total, Period::AllTime, ["old", "ann"]),
        (Ranking::Total, Period::ThisMonth, ["ann", "bob"]),
        (Ranking::BestGame, Period::AllTime, ["old", "bob"]),
        (Ranking::BestGame, Period::ThisMonth, ["bob", "ann"]),
        (Ranking::Wins, Period::AllTime, ["cat", "old"]),
        (Ranking::Wins, Period::ThisMonth, ["cat", "ann"]),
    ] {
        assert_eq!(names(&site, Query::Top { by, period, count: 2 }).await, expected);
    }
}

#[tokio::test]
async fn leaderboards_neither_scan_nor_sort() {
    let mut site = Site::new().await;
    for by in [Ranking::Total, Ranking::BestGame, Ranking::Wins] {
        let plan = site.sql(&format!("EXPLAIN QUERY PLAN {}", stats::top_query(by))).await.concat();
        assert!(plan.contains("INDEX totals_by_"), "{plan}");
        assert!(!plan.contains("SCAN") && !plan.contains("TEMP B-TREE"), "{plan}");
    }
}

#[tokio::test]
async fn recent_games_come_only_from_the_tables_asked_for() {
    let site = Site::new().await;
    for (channel, winnings) in [("#a", 1), ("#b", 2), ("#a", 3), ("#secret", 4), ("#secret", 5)] {
        site.pay(channel, &[(nick("ann"), winnings), (nick("bob"), 0)]).await;
    }
    site.pay("#a", &[]).await;
    let tables = ["#a", "#b"].map(|channel| (*key(channel)).clone());
    let games = site.store.recent(&tables, 2).await.unwrap();
    let summary: Vec<_> = games
        .iter()
        .map(|game| (&*game.table.channel, game.players.len(), game.players[0].winnings.0))
        .collect();
    assert_eq!(summary, [("#a", 2, 3), ("#b", 2, 2)]);
    assert_eq!(site.store.recent(&[], 2).await.unwrap(), []);
}

#[tokio::test]
async fn correcting_results_by_hand_corrects_the_totals_and_the_record() {
    let mut site = Site::new().await;
    for winnings in [100, 200, 9000] {
        site.pay("#a", &[(nick("ann"), winnings)]).await;
    }
    site.sql("DELETE FROM results WHERE game_id = 3").await;
    assert_eq!(site.sql(EVERYONE).await, ["home|ann|2|2|300|200"]);
    site.sql("UPDATE results SET winnings = 50, won = 0 WHERE game_id = 2").await;
    assert_eq!(site.sql(EVERYONE).await, ["home|ann|2|1|150|100"]);
    let reached = site.pay("#a", &[(nick("bob"), 101)]).await;
    assert_eq!(reached, [Milestone::ChannelRecord(nick("bob"))]);
}

#[tokio::test]
async fn a_merge_keeps_every_dollar_and_counts_a_shared_game_once() {
    let mut site = Site::new().await;
    site.pay("#a", &[(nick("ann"), 1000), (nick("bob"), 5)]).await;
    site.pay("#a", &[(nick("ann"), 200), (account("ann"), 30)]).await;
    let mut archive = AdminDb::open(&site.path).await.unwrap();
    let (from, into) = (id(&mut archive, "ann (nick)").await, id(&mut archive, "ann").await);
    archive.merge(from, into).await.unwrap();
    archive.merge(into, into).await.unwrap();
    assert_eq!(site.sql(EVERYONE).await, ["home|ann|2|2|1230|1000", "home|bob|1|0|5|5"]);
    site.pay("#a", &[(nick("ann"), 4)]).await;
    assert_eq!(
        site.sql(EVERYONE).await[..2],
        ["home|ann|2|2|1230|1000", "home|ann (nick)|1|1|4|4"]
    );
}

#[tokio::test]
async fn an_erased_person_is_in_no_byte_of_a_running_bots_files() {
    let mut site = Site::new().await;
    let last = finished(7, &[(nick("Zebediah"), 9000), (nick("bob"), 5)]);
    site.store
        .commit(key("#a"), keeping(SaveAction::State("Zebediah ".repeat(2000))))
        .await
        .unwrap();
    site.store.commit(key("#a"), last.clone()).await.unwrap();
    let mut archive = AdminDb::open(&site.path).await.unwrap();
    let zebediah = id(&mut archive, "zebediah").await;
    assert_eq!(archive.erase(zebediah).await.unwrap(), Erased::WithoutTrace);

    site.store.commit(key("#a"), last).await.unwrap();
    assert_eq!(site.sql(EVERYONE).await, ["home|bob|1|0|5|5"]);
    let left = "SELECT top_winnings, (SELECT count(*) FROM totals), (SELECT count(*) FROM results)
                FROM games";
    assert_eq!(site.sql(left).await, ["5|2|1"]);
    for file in std::fs::read_dir(&site.folder).unwrap() {
        let bytes = std::fs::read(file.unwrap().path()).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains("ebediah"));
    }
}
