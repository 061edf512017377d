use jiff::{Timestamp, ToSpan};

use super::*;

fn board(by: Ranking, period: Period) -> Leaderboard {
    Leaderboard { games: Games::default(), by, period }
}

fn seated(format: Option<&str>, people: bool) -> Leaderboard {
    Leaderboard {
        games: Games::Seated { format: format.map(Into::into), people },
        ..Default::default()
    }
}

fn describe(rows: &[Standing]) -> String {
    let rows: Vec<_> =
        rows.iter().map(|it| format!("{}.{} {}", it.rank, it.name, it.total.0)).collect();
    rows.join(", ")
}

async fn top(site: &Site, board: Leaderboard, here: bool) -> String {
    let scope = if here { Scope::channel("home", "#a") } else { Scope::all("home") };
    let mut db = site.store.stats().await.unwrap();
    describe(
        &db.ranking(
            std::slice::from_ref(&scope),
            &board,
            crate::store::Find::Name(""),
            Paging::first(3),
        )
        .await
        .unwrap()
        .rows,
    )
}

#[tokio::test]
async fn leaderboards_rank_three_ways_over_months_and_ties_share_a_rank() {
    let site = Site::new().await;
    site.at("2025-12-31 23:59:59");
    site.pay("#a", &[(nick("old"), 5000)]).await;
    site.at("2026-01-01 00:00");
    site.pay("#a", &[(nick("cat"), 10), (nick("ann"), 600), (nick("bob"), 1200)]).await;
    site.pay("#a", &[(nick("cat"), 10), (nick("ann"), 600)]).await;
    let december = Period::MonthOf("2025-12-09".parse().unwrap());
    for (by, period, expected) in [
        (Ranking::Total, Period::AllTime, "1.old 5000, 2.ann 1200, 2.bob 1200"),
        (Ranking::Total, Period::ThisMonth, "1.ann 1200, 1.bob 1200, 3.cat 20"),
        (Ranking::Total, Period::LastMonth, "1.old 5000"),
        (Ranking::Total, december, "1.old 5000"),
        (Ranking::Best, Period::AllTime, "1.old 5000, 2.bob 1200, 3.ann 1200"),
        (Ranking::Wins, Period::AllTime, "1.cat 20, 2.old 5000, 3.ann 1200"),
        (Ranking::Wins, Period::ThisMonth, "1.cat 20, 2.ann 1200, 2.bob 1200"),
    ] {
        assert_eq!(top(&site, board(by, period), false).await, expected);
    }
}

#[tokio::test]
async fn weeks_and_months_turn_in_the_configured_zone() {
    let mut site = Site::new().await;
    site.move_to("Asia/Tokyo").await;
    let monday = site.store.today().monday();
    let midnight: Timestamp = format!("{monday}T00:00+09:00").parse().unwrap();
    for (name, time) in [("sunday", midnight - 1.second()), ("monday", midnight)] {
        site.store.set_time(time);
        site.pay("#a", &[(nick(name), 1)]).await;
    }
    site.store.set_time(midnight + 167.hours());
    assert_eq!(top(&site, board(Ranking::Total, Period::ThisWeek), false).await, "1.monday 1");

    site.at("2020-01-31 15:00");
    site.pay("#a", &[(nick("february"), 1)]).await;
    assert_eq!(top(&site, board(Ranking::Total, Period::ThisMonth), false).await, "1.february 1");
    assert_eq!(top(&site, board(Ranking::Total, Period::LastMonth), false).await, "");
    let stored = "SELECT finished_at FROM game_results WHERE player = 'february'";
    assert_eq!(site.sql(stored).await, ["2020-01-31 15:00:00"]);
}

#[tokio::test]
async fn format_channel_and_people_narrow_a_ranking_together() {
    let site = Site::new().await;
    let mut winnings = 1;
    for channel in ["#a", "#b"] {
        for format in ["quick", "classic"] {
            for scoring in [Scoring::AgainstPeople, Scoring::AgainstComputers] {
                let entries = vec![ending(&[(person("ann"), winnings)], true, scoring)];
                let mode = Mode::Seated { format: format.into() };
                site.record(key(channel), History { game: GameId(winnings), mode, entries }).await;
                winnings *= 10;
            }
        }
    }
    for (format, people, here, total) in [
        (None, false, false, 11111111),
        (None, false, true, 1111),
        (None, true, false, 1010101),
        (Some("quick"), false, false, 110011),
        (Some("classic"), true, true, 100),
    ] {
        assert_eq!(top(&site, seated(format, people), here).await, format!("1.ann {total}"));
    }
    assert_eq!(top(&site, seated(Some("nosuch"), false), false).await, "");
}

#[tokio::test]
async fn a_channel_outside_the_scope_leaves_no_trace() {
    let site = Site::new().await;
    site.pay("#a", &[(nick("ann"), 100), (nick("bob"), 150), (nick("a_c%"), 1)]).await;
    site.pay("#b", &[(nick("ann"), 100), (nick("bob"), 50)]).await;
    site.pay("#secret", &[(nick("spy"), 9000), (nick("ann"), 5000)]).await;
    site.solve_open("#secret", nick("ann"), 1, 1).await;
    let scope = public(&["#a", "#b"]);
    let page = async |scope: &Scope, search, offset, limit| {
        let (board, paging) = (Leaderboard::default(), Paging { offset, limit });
        let page = site
            .store
            .reader()
            .await
            .unwrap()
            .ranking(std::slice::from_ref(scope), &board, crate::store::Find::Name(search), paging)
            .await
            .unwrap();
        describe(&page.rows) + if page.has_more { ", more" } else { "" }
    };
    assert_eq!(page(&scope, "", 0, 9).await, "1.ann 200, 1.bob 200, 3.a_c% 1");
    assert_eq!(page(&scope, "", 1, 1).await, "1.bob 200, more");
    assert_eq!(page(&scope, "_", 0, 1).await, "3.a_c% 1");
    assert_eq!(page(&scope, "SP", 0, 9).await, "");
    assert_eq!(page(&Scope::all("home"), "SP", 0, 9).await, "1.spy 9000");
    assert_eq!(page(&public(&[]), "", 0, 9).await, "");

    assert_eq!(
        site.store.stats().await.unwrap().profile(&scope, &Who::Name("spy".into())).await.unwrap(),
        None
    );
    let ann = site
        .store
        .stats()
        .await
        .unwrap()
        .profile(&scope, &Who::Name("ann".into()))
        .await
        .unwrap()
        .unwrap();
    assert_eq!((describe(ann.games.as_slice()), ann.win_streak), ("1.ann 200".into(), 2));
    assert_eq!(ann.open, None);
}

#[tokio::test]
async fn a_profile_has_ranks_solves_and_runs() {
    let mut site = Site::new().await;
    site.pay("#a", &[(nick("bob"), 900), (nick("ann"), 10)]).await;
    let solves =
        [(1, "ann"), (2, "bob"), (3, "ann")].map(|(round, by)| solve(round, "A", &person(by)));
    site.record(key("#a"), quick(1, solves.to_vec())).await;
    site.store.save(&key("#a"), finished(1, &[(nick("ann"), 20)])).await.unwrap();
    for (channel, run) in [("#a", 1), ("#a", 2), ("#b", 1)] {
        site.solve_open(channel, nick("ann"), 500, run).await;
    }
    let ann = site.profile(Who::Record(nick("ann"))).await.unwrap();
    assert_eq!(
        (describe(ann.games.as_slice()), ann.solves, ann.win_streak),
        ("2.ann 30".into(), 2, 1)
    );
    assert_eq!(ann.open.map(|open| (open.won, open.total.0, open.best)), Some((3, 1500, 2)));
    assert_eq!(ann.daily, None);
    assert_eq!(
        site.sql("SELECT * FROM open_stats ORDER BY channel").await,
        ["home|#a|ann|2|1000|2", "home|#b|ann|1|500|1"]
    );
    let open = Leaderboard { games: Games::Open, ..Default::default() };
    assert_eq!(top(&site, open, true).await, "1.ann 1000");
}

#[tokio::test]
async fn a_search_finds_a_name_as_it_was_shown_or_without_its_accents() {
    let site = Site::new().await;
    site.pay("#a", &[(nick("José"), 100), (nick("bob"), 50)]).await;
    let (mut db, board) = (site.store.stats().await.unwrap(), Leaderboard::default());
    for search in ["jose", "JOSÉ", "J\u{200b}osé", " jose\u{301} "] {
        let find = crate::store::Find::Name(search);
        let found = db.ranking(&[Scope::all("home")], &board, find, Paging::first(9)).await;
        assert_eq!(describe(&found.unwrap().rows), "1.José 100", "{search}");
    }
}
