use std::time::Duration;

use super::*;

async fn call(site: &Site, channel: &str, except: &[Record]) -> StoreResponse {
    let cooldown = Duration::from_secs(30 * 60);
    site.ask(channel, StoreRequest::Call { except: except.to_vec(), cooldown }).await
}

async fn show(site: &Site, channel: &str, fingerprint: u64, text: &str) {
    let shown = vec![(fingerprint, puzzle(text))];
    site.store.save(&key(channel), Changes { shown, ..whole("") }).await.unwrap();
}

async fn reported(site: &Site) -> Vec<(Option<String>, String)> {
    let reports = site.admin_db().await.reports().await.unwrap();
    reports.into_iter().map(|report| (report.puzzle, report.reason)).collect()
}

fn report(name: &str, reason: &str) -> StoreRequest {
    StoreRequest::Report { by: Some(nick(name)), reason: reason.into() }
}

#[tokio::test]
async fn subscribers_are_called_at_most_once_in_the_cooldown() {
    let site = Site::new().await;
    for (name, is_on) in [("ann", true), ("bob", true), ("bob", false)] {
        let response = site.ask("#a", StoreRequest::ToggleNotify(nick(name))).await;
        assert_eq!(response, StoreResponse::Notify(is_on));
    }
    let (nobody, ann) = (StoreResponse::Call(Vec::new()), StoreResponse::Call(vec![nick("ann")]));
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
async fn each_channel_hears_of_the_champion_once() {
    let site = Site::new().await;
    let due = async |channel| {
        let response = site.ask(channel, StoreRequest::Champion).await;
        let StoreResponse::Champion(winners) = response else { panic!("{response:?}") };
        winners.into_iter().map(|winner| winner.name).collect::<Vec<_>>()
    };
    site.at("2026-02-28 12:00");
    site.pay("#a", &[(nick("ann"), 5), (nick("bob"), 4), (nick("cat"), 4)]).await;
    site.pay("#a", &[(nick("bob"), 5), (nick("ann"), 4), (nick("cat"), 4)]).await;
    site.pay("#a", &[(nick("dan"), 900), (nick("eve"), 4)]).await;
    assert_eq!(due("#a").await, [""; 0]);
    site.at("2026-03-01 00:00");
    assert_eq!(due("#a").await, ["ann", "bob"]);
    assert_eq!(due("#a").await, [""; 0]);
    site.at("2026-03-31 23:59");
    assert_eq!(due("#a").await, [""; 0]);
    assert_eq!(due("#b").await, ["ann", "bob"]);
}

#[tokio::test]
async fn the_last_game_is_the_channels_last_to_end() {
    let site = Site::new().await;
    assert_eq!(site.ask("#a", StoreRequest::LastGame).await, StoreResponse::LastGame(None));
    site.at("2026-03-01 12:00");
    site.pay("#a", &[(nick("ann"), 5)]).await;
    site.pay("#b", &[(nick("bob"), 5)]).await;
    site.record(key("#a"), quick(1, vec![solve(1, "TEA", &person("ann"))])).await;
    site.at("2026-03-01 12:05");
    let response = site.ask("#a", StoreRequest::LastGame).await;
    let StoreResponse::LastGame(Some((game, ago))) = response else { panic!("{response:?}") };
    assert_eq!((game.id, ago.as_secs()), (1, 300));
}

#[tokio::test]
async fn a_report_names_the_last_puzzle_once_it_is_over() {
    let site = Site::new().await;
    assert_eq!(site.ask("#a", report("ann", "")).await, StoreResponse::Done(false));
    show(&site, "#a", 1, "TEA").await;
    show(&site, "#b", 2, "OTHER").await;
    for reason in ["first thought", "typo"] {
        assert_eq!(site.ask("#a", report("ann", reason)).await, StoreResponse::Done(true));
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
        assert_eq!(site.ask("#a", StoreRequest::Retire).await, StoreResponse::Done(true));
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

    assert_eq!(site.ask("#b", StoreRequest::Unretire).await, StoreResponse::Done(true));
    assert_eq!(retired().await, [1]);
    assert!(site.admin_db().await.dismiss(2).await.unwrap());
    assert_eq!(retired().await, [0; 0]);
    assert_eq!(site.ask("#a", StoreRequest::Unretire).await, StoreResponse::Done(false));
}
