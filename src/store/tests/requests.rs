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
async fn each_channel_hears_of_the_champion_and_of_yesterdays_daily_once() {
    let site = Site::new().await;
    let due = async |channel| {
        let response = site.ask(channel, StoreRequest::PeriodResults).await;
        let StoreResponse::PeriodResults(due) = response else { panic!("{response:?}") };
        let describe = |announcement| match announcement {
            PeriodResult::Champion { month, winners } => {
                format!("{} {}", month.month(), winners.len())
            }
            PeriodResult::Daily(past) => past.puzzle.text().to_owned(),
        };
        due.into_iter().map(describe).collect::<Vec<_>>()
    };
    site.at("2026-02-28 12:00");
    site.pay("#a", &[(nick("ann"), 5), (nick("bob"), 5), (nick("cat"), 4)]).await;
    site.play_daily(&nick("ann"), true, 1).await;
    assert_eq!(due("#a").await, [""; 0]);
    site.at("2026-03-01 00:00");
    assert_eq!(due("#a").await, ["2026-02 2", "COPPER KETTLE"]);
    assert_eq!(due("#a").await, [""; 0]);
    site.at("2026-03-31 23:59");
    assert_eq!(due("#a").await, [""; 0]);
    assert_eq!(due("#b").await, ["2026-02 2"]);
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

    site.play_daily(&nick("bob"), true, 1).await;
    let daily = TableKey::daily("home", site.store.today(), &nick("bob"));
    site.store.save(&daily, saving(SaveAction::Nothing)).await.unwrap();
    site.store.request(&daily, &report("bob", &"x".repeat(999))).await.unwrap();
    assert_eq!(reported(&site).await[0], (None, "x".repeat(200)));
}

#[tokio::test]
async fn a_retired_puzzle_is_withheld_everywhere_until_it_is_restored() {
    let site = Site::new().await;
    let retired =
        async || site.store.reader().await.unwrap().withheld("away").await.unwrap().retired;
    let day = site.store.today().plus(1);
    let coming = DailyPuzzle { day, puzzle: puzzle("TEA"), seed: 0, setup: String::new() };
    site.store.schedule_daily("home", &coming, 1).await.unwrap();
    for (fingerprint, text) in [(1, "TEA"), (1, "TEA"), (u64::MAX, "COFFEE")] {
        show(&site, "#a", fingerprint, text).await;
        assert_eq!(site.ask("#a", StoreRequest::Retire).await, StoreResponse::Done(true));
    }
    assert_eq!(retired().await, [u64::MAX, 1]);
    assert!(
        site.store.reader().await.unwrap().daily_plan("home").await.unwrap().missing.contains(&day)
    );

    assert_eq!(site.ask("#b", StoreRequest::Unretire).await, StoreResponse::Done(true));
    assert_eq!(retired().await, [1]);
    assert!(site.admin_db().await.dismiss(2).await.unwrap());
    assert_eq!(retired().await, [0; 0]);
    assert_eq!(site.ask("#a", StoreRequest::Unretire).await, StoreResponse::Done(false));
}
