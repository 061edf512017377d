use super::*;
use crate::store::{Adjustment, Erased};

const EVERYONE: &str = "SELECT * FROM player_stats ORDER BY network, player";

async fn found(site: &Site, who: Who) -> Option<String> {
    site.profile(who).await.map(|profile| profile.name)
}

#[tokio::test]
async fn the_views_have_the_promised_columns() {
    let mut site = Site::new().await;
    for (view, columns) in [
        ("player_stats", "network player games_played games_won total_winnings best_game"),
        ("game_results", "game_id network channel format finished_at player winnings won"),
        ("open_stats", "network channel player solves winnings best_run"),
        ("daily_results", "network day player solved score lives_left"),
        ("game_log", "game_id step at player action detail"),
        (
            "puzzle_results",
            "game_id network channel format round category puzzle solved_by hidden_percent seconds \
             winnings",
        ),
        (
            "game_history",
            "game_id network channel format started_at finished_at outcome winner people computers",
        ),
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
    site.store.save(&away, finished(1, &[(nick("ann"), 500)])).await.unwrap();
    assert_eq!(
        site.sql(EVERYONE).await,
        [
            "away|ann|1|1|500|500",
            "home|ANN|1|0|40|40",
            "home|Ann (nick)|2|2|3|2",
            "home|b{o}b|1|0|0|0"
        ]
    );
    let relayed = Record { kind: RecordKind::Relayed, key: "ann@chat".into(), name: "ann".into() };
    site.pay("#a", &[(relayed.clone(), 7)]).await;
    let namesake = Record { key: "ann@other".into(), ..relayed.clone() };
    site.pay("#a", &[(namesake, 8)]).await;
    for (who, name) in [
        (Who::Name("Ann (relay 2)".into()), "ann (relay 2)"),
        (Who::Name("aNn".into()), "ANN"),
        (Who::Name("ann (nick)".into()), "Ann (nick)"),
        (Who::Name("ann (relay)".into()), "ann (relay)"),
        (Who::Name("B[O]B".into()), "b{o}b"),
        (Who::Record(nick("ann")), "Ann (nick)"),
        (Who::Record(relayed), "ann (relay)"),
    ] {
        assert_eq!(found(&site, who).await.unwrap(), name);
    }
    assert_eq!(found(&site, Who::Record(account("b{o}b"))).await, None);
    for text in ["%", "a__", "' OR 1 --"] {
        assert_eq!(found(&site, Who::Name(text.into())).await, None);
    }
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
    let mut db = site.admin_db().await;
    let (from, into) = (site.player("ann (nick)").await, site.player("ann").await);
    db.merge(from, into).await.unwrap();
    db.merge(into, into).await.unwrap();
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
    site.store.save(&key("#a"), saving(SaveAction::State("Zebediah ".repeat(2000)))).await.unwrap();
    let zeb = person("Zebediah");
    let moves = vec![step(0, &zeb, Action::Guess, "I AM Zebediah"), solve(1, "TEA", &zeb)];
    site.record(key("#a"), quick(7, moves.clone())).await;
    site.store.save(&key("#a"), last.clone()).await.unwrap();
    site.solve_open("#b", nick("Zebediah"), 100, 1).await;
    site.play_daily(&nick("Zebediah"), true).await;
    site.store.toggle_notify(&key("#a"), &nick("Zebediah")).await.unwrap();
    let (by, kettle) = (nick("Zebediah"), puzzle("COPPER KETTLE"));
    site.store.flag_daily("home", Some(&by), 77, &kettle, "says Zebediah").await.unwrap();
    let mut db = site.admin_db().await;
    let zebediah = site.player("zebediah").await;
    let reason = "Zebediah cheated".into();
    let adjustment = Adjustment { game: 1, player: zebediah, winnings: None, won: None, reason };
    assert!(db.adjust(&adjustment).await.unwrap());
    assert_eq!(db.erase(zebediah).await.unwrap(), Erased::WithoutTrace);

    site.record(key("#a"), quick(7, moves)).await;
    site.store.save(&key("#a"), last).await.unwrap();
    assert_eq!(site.sql(EVERYONE).await, ["home|bob|1|0|5|5"]);
    assert_eq!(site.sql("SELECT count(*) FROM results").await, ["1"]);
    let solved = "SELECT puzzle, solved_by FROM puzzle_results WHERE game_id = 1";
    assert_eq!(site.sql(solved).await, ["TEA|"]);
    for file in std::fs::read_dir(&site.folder).unwrap() {
        let bytes = std::fs::read(file.unwrap().path()).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains("ebediah"));
    }
}

#[tokio::test]
async fn a_merge_moves_history_open_solves_dailies_and_subscriptions() {
    let mut site = Site::new().await;
    let (old, new) = (nick("annie"), account("ann"));
    site.at("2026-03-01 12:00");
    let moves =
        vec![step(0, &person("annie"), Action::Spin, "500"), solve(1, "TEA", &person("annie"))];
    site.record(key("#a"), quick(1, moves)).await;
    site.store.save(&key("#a"), finished(1, &[(old.clone(), 900)])).await.unwrap();
    site.solve_open("#a", old.clone(), 100, 4).await;
    site.solve_open("#a", new.clone(), 20, 1).await;
    site.store.toggle_notify(&key("#a"), &old).await.unwrap();
    site.play_daily(&old, false).await;
    site.play_daily(&new, true).await;
    site.at("2026-03-02 12:00");
    site.try_daily(&old, &[]).await.unwrap();

    let (from, into) = (site.player("annie").await, site.player("ann").await);
    site.admin_db().await.merge(from, into).await.unwrap();
    let names = "SELECT player FROM game_log WHERE player NOT NULL UNION SELECT solved_by FROM puzzle_results WHERE solved_by NOT NULL
                 UNION SELECT winner FROM game_history WHERE winner IS NOT NULL";
    assert_eq!(site.sql(names).await, ["ann"]);
    assert_eq!(site.sql("SELECT * FROM open_stats").await, ["home|#a|ann|2|120|4"]);
    assert_eq!(site.sql("SELECT * FROM daily_results").await, ["home|2026-03-01|ann|0|0|4"]);
    assert_eq!(site.sql("SELECT DISTINCT name FROM daily_tries").await, ["ann"]);
    assert!(!site.store.toggle_notify(&key("#a"), &new).await.unwrap());
}
