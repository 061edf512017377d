use std::time::Duration;

use super::*;

async fn call(site: &Site, channel: &str, except: &[Record]) -> Vec<Record> {
    site.store.call(&key(channel), except, Duration::from_mins(30)).await.unwrap()
}

async fn show(site: &Site, channel: &str, fingerprint: u64, text: &str) {
    let shown = vec![(fingerprint, puzzle(text))];
    site.store.save(&key(channel), Changes { shown, ..whole("") }).await.unwrap();
}

async fn reported(site: &Site) -> Vec<(Option<String>, String)> {
    let reports = site.admin_db().await.reports(None).await.unwrap();
    let text = |cell: &serde_json::Value| cell.as_str().map(String::from);
    reports.rows.iter().map(|row| (text(&row[7]), text(&row[8]).unwrap())).collect()
}

async fn report(site: &Site, reason: &str) -> bool {
    site.store.flag(&key("#a"), Some(&nick("ann")), reason).await.unwrap()
}

#[tokio::test]
async fn subscribers_are_called_at_most_once_in_the_cooldown() {
    let site = Site::new().await;
    for (name, is_on) in [("ann", true), ("bob", true), ("bob", false)] {
        assert_eq!(site.store.toggle_notify(&key("#a"), &nick(name)).await.unwrap(), is_on);
    }
    let (nobody, ann) = (Vec::new(), vec![nick("ann")]);
    site.at("2026-03-01 12:00");
    assert_eq!(call(&site, "#b", &[]).await, nobody);
    assert_eq!(call(&site, "#a", &[nick("Ann")]).await, nobody);
    assert_eq!(call(&site, "#a", &[]).await, ann);
    site.at("2026-03-01 12:29:59");
    assert_eq!(call(&site, "#a", &[]).await, nobody);
    site.at("2026-03-01 12:30");
    assert_eq!(call(&site, "#a", &[]).await, ann);
}

#[tokio::test]
async fn all_who_tie_are_champions_once_their_month_is_over() {
    let site = Site::new().await;
    let due = async || {
        let winners =
            site.store.stats().await.unwrap().champions(&Scope::all("home"), "2026-02").await;
        winners.unwrap().into_iter().map(|winner| winner.player).collect::<Vec<_>>()
    };
    site.at("2026-02-28 12:00");
    site.pay("#a", &[(nick("ann"), 5), (nick("bob"), 4), (nick("cat"), 4)]).await;
    site.pay("#a", &[(nick("bob"), 5), (nick("ann"), 4), (nick("cat"), 4)]).await;
    site.pay("#a", &[(nick("dan"), 900), (nick("eve"), 4)]).await;
    assert_eq!(due().await, [""; 0]);
    site.at("2026-03-01 00:00");
    assert_eq!(due().await, ["ann", "bob"]);
}

#[tokio::test]
async fn the_last_game_is_the_channels_last_to_end() {
    let site = Site::new().await;
    let last = async || site.store.stats().await.unwrap().last_game(&key("#a")).await.unwrap();
    assert_eq!(last().await, None);
    site.at("2026-03-01 12:00");
    site.pay("#a", &[(nick("ann"), 5)]).await;
    site.pay("#b", &[(nick("bob"), 5)]).await;
    site.record(key("#a"), quick(1, vec![solve(1, "TEA", &person("ann"))])).await;
    assert_eq!(last().await.unwrap().id, 1);
}

#[tokio::test]
async fn a_report_names_the_last_puzzle_once_it_is_over() {
    let site = Site::new().await;
    assert!(!report(&site, "").await);
    show(&site, "#a", 1, "TEA").await;
    show(&site, "#b", 2, "OTHER").await;
    for reason in ["first thought", "typo"] {
        assert!(report(&site, reason).await);
    }
    assert_eq!(reported(&site).await, [(None, "typo".into())]);
    site.record(key("#a"), quick(1, vec![solve(1, "TEA", &person("ann"))])).await;
    assert_eq!(reported(&site).await, [(Some("TEA".into()), "typo".into())]);

    site.play_daily(&nick("bob"), true).await;
    let (kettle, reason) = (puzzle("COPPER KETTLE"), "x".repeat(999));
    site.store.flag_daily("home", Some(&nick("bob")), 77, &kettle, &reason).await.unwrap();
    assert_eq!(reported(&site).await[0], (None, "x".repeat(200)));
}

#[tokio::test]
async fn a_retired_puzzle_is_withheld_everywhere_until_it_is_restored() {
    let site = Site::new().await;
    let retired = async || site.store.reader().await.unwrap().withheld().await.unwrap().never;
    let day = site.store.today().plus(1);
    site.store.schedule_daily(&english(), day, &daily("TEA"), 1).await.unwrap();
    for (fingerprint, text) in [(1, "TEA"), (1, "TEA"), (u64::MAX, "COFFEE")] {
        show(&site, "#a", fingerprint, text).await;
        assert!(site.store.retire(&key("#a")).await.unwrap());
    }
    assert_eq!(retired().await, [u64::MAX, 1]);
    assert!(
        site.store
            .reader()
            .await
            .unwrap()
            .daily_plan(&english(), 0)
            .await
            .unwrap()
            .missing
            .contains(&day)
    );

    assert!(site.store.unretire("home").await.unwrap());
    assert_eq!(retired().await, [1]);
    assert!(site.admin_db().await.dismiss(2).await.unwrap());
    assert_eq!(retired().await, [0; 0]);
    assert!(!site.store.unretire("home").await.unwrap());
}
