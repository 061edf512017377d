use super::*;
use crate::store::Loaded;

fn daily(day: Day, text: &str) -> DailyPuzzle {
    DailyPuzzle { day, puzzle: puzzle(text), seed: u64::MAX, setup: "wheel".into() }
}

async fn status(site: &Site, name: &str) -> DailyStatus {
    site.store.reader().await.unwrap().daily_status("home", &nick(name)).await.unwrap()
}

#[tokio::test]
async fn the_first_puzzle_for_a_day_stands_and_is_withheld_around_it() {
    let site = Site::new().await;
    site.at("2026-03-10 12:00");
    let shown = vec![(5, puzzle("TEA"))];
    site.store.save(&key("#a"), Changes { shown, ..whole("") }).await.unwrap();
    let today = site.store.today();
    for (days, text) in [(-8, "OLD"), (-7, "RECENT"), (0, "FIRST"), (0, "SECOND"), (2, "COMING")] {
        let fingerprint = (100 + days) as u64;
        site.store
            .schedule_daily("home", &daily(today.plus(days), text), fingerprint)
            .await
            .unwrap();
    }
    assert_eq!(status(&site, "ann").await.puzzle, Some(daily(today, "FIRST")));
    assert_eq!(
        site.store.reader().await.unwrap().withheld("home").await.unwrap().dailies,
        [93, 100, 102]
    );
    assert_eq!(site.store.reader().await.unwrap().withheld("away").await.unwrap().dailies, [0; 0]);
    let mut plan = site.store.reader().await.unwrap().daily_plan("home").await.unwrap();
    assert_eq!(plan.missing, [today.plus(1)]);
    plan.seen.sort_by_key(|&(_, showing)| showing);
    assert_eq!(plan.seen.iter().map(|seen| seen.0).collect::<Vec<_>>(), [5, 92, 93, 100, 102]);
}

#[tokio::test]
async fn a_day_turns_at_the_zones_midnight_even_when_the_clocks_change() {
    let mut site = Site::new().await;
    site.move_to("Europe/Madrid").await;
    site.at("2026-03-28 23:00");
    site.play_daily(&nick("ann"), true, 1).await;
    let day = "SELECT day, ends_at FROM daily_puzzles";
    assert_eq!(site.sql(day).await, ["2026-03-29|2026-03-29 22:00:00"]);
    site.move_to("Europe/London").await;
    assert_eq!(site.sql(day).await, ["2026-03-29|2026-03-29 23:00:00"]);
}

#[tokio::test]
async fn one_try_a_day_holds_without_stats_and_then_leaves_nothing() {
    let mut site = Site::new().await;
    site.at("2026-03-10 12:00");
    let table = Arc::new(TableKey::daily("home", site.store.today(), &nick("ann")));
    site.store.save(&table, saving(SaveAction::Nothing)).await.unwrap();
    assert!(!status(&site, "ann").await.tried);
    let shown = vec![(5, puzzle("TEA"))];
    site.store.save(&table, Changes { shown, ..whole("ann") }).await.unwrap();
    site.store.save(&table, saving(SaveAction::Nothing)).await.unwrap();
    site.store.clean_up(0).await.unwrap();
    assert!(status(&site, "ann").await.tried && !status(&site, "bob").await.tried);
    assert!(
        !site
            .store
            .reader()
            .await
            .unwrap()
            .daily_status("home", &account("ann"))
            .await
            .unwrap()
            .tried
    );

    site.at("2026-03-11 00:00");
    assert!(!status(&site, "ann").await.tried);
    site.at("2026-03-12 00:00");
    site.store.clean_up(0).await.unwrap();
    let left = "SELECT channel FROM marks UNION SELECT channel FROM last_shown
                UNION SELECT channel FROM shown_puzzles UNION SELECT name FROM players";
    assert_eq!(site.sql(left).await, [""; 0]);
}

#[tokio::test]
async fn an_unfinished_try_is_abandoned_after_its_day() {
    let mut site = Site::new().await;
    site.at("2026-03-10 12:00");
    let day = site.store.today();
    let table = Arc::new(TableKey::daily("home", day, &nick("ann")));
    let entries = vec![step(0, &person("ann"), Action::Spin, "500")];
    site.store.save(&table, whole("ann")).await.unwrap();
    site.record(table.clone(), History { game: GameId(1), mode: Mode::Daily(day), entries }).await;
    for (time, outcome) in [("2026-03-10 23:59", "|running"), ("2026-03-12 00:00", "|abandoned")] {
        site.at(time);
        site.store.clean_up(365).await.unwrap();
        assert_eq!(site.sql("SELECT channel, outcome FROM game_history").await, [outcome]);
    }
    assert_eq!(site.store.reader().await.unwrap().load(&table).await.unwrap(), Loaded::default());
}

#[tokio::test]
async fn nothing_gives_away_a_daily_puzzle_until_its_day_is_over() {
    let mut site = Site::new().await;
    let views =
        site.sql("SELECT 'SELECT * FROM ' || name FROM sqlite_master WHERE type = 'view'").await;
    // The views go by SQLite's own clock.
    for (time, is_over) in [("2999-01-01 12:00", false), ("2020-01-01 12:00", true)] {
        site.at(time);
        site.play_daily(&nick("ann"), true, 100).await;
        let mut db = site.admin_db().await;
        let id = 1 + i64::from(is_over);
        let seen = [
            site.sql(&views.join(";")).await.concat(),
            format!("{:?}", db.game(id).await.unwrap().unwrap()),
            format!("{:?}", db.log(id).await.unwrap()),
            format!("{:?}", db.difficulty(None, false, 9).await.unwrap()),
        ];
        assert_eq!(seen.map(|text| text.contains("COPPER")), [is_over; 4]);
    }
}

#[tokio::test]
async fn standings_put_solvers_first_and_the_next_day_names_the_answer_and_the_best() {
    let site = Site::new().await;
    site.at("2026-03-10 12:00");
    let day = site.store.today();
    for (name, solved, score) in [("ann", false, 900), ("bob", true, 500), ("cat", true, 500)] {
        site.play_daily(&nick(name), solved, score).await;
    }
    let standings = async |day| {
        site.store
            .reader()
            .await
            .unwrap()
            .daily_standings("home", day, Paging::first(9))
            .await
            .unwrap()
    };
    let today = standings(None).await.unwrap();
    let rows: Vec<_> = today.rows.rows.iter().map(|row| (row.rank, &*row.name)).collect();
    assert_eq!(rows, [(1, "bob"), (1, "cat"), (3, "ann")]);
    assert_eq!((today.puzzle, today.previous, today.next), (None, None, None));
    let result = DailyResult { solved: false, score: Money(900), lives_left: 3 };
    assert_eq!(status(&site, "ann").await.result, Some(result));
    site.store.schedule_daily("home", &daily(day.plus(1), "NEXT"), 1).await.unwrap();
    assert_eq!(standings(Some(day.plus(1))).await, None);

    site.at("2026-03-11 00:00");
    let past = standings(Some(day)).await.unwrap();
    assert_eq!((past.puzzle, past.next), (Some(puzzle("COPPER KETTLE")), Some(day.plus(1))));
    assert_eq!(standings(None).await.unwrap().previous, Some(day));
    let yesterday = status(&site, "dan").await.yesterday.unwrap();
    assert_eq!(
        (yesterday.puzzle.text(), yesterday.best.len(), yesterday.players),
        ("COPPER KETTLE", 2, 3)
    );
}

#[tokio::test]
async fn a_streak_ends_with_a_failed_or_a_missed_day() {
    let site = Site::new().await;
    let mut streaks = Vec::new();
    for (day, played) in (10..).zip("ssf-sss--s".chars()) {
        site.at(&format!("2026-03-{day} 12:00"));
        if played != '-' {
            site.play_daily(&nick("ann"), played == 's', 1).await;
        }
        streaks.push(status(&site, "ann").await.streak.current);
    }
    assert_eq!(streaks, [1, 2, 0, 0, 1, 2, 3, 3, 0, 1]);
    assert_eq!(status(&site, "ann").await.streak.best, 3);
}
