use super::*;

#[tokio::test]
async fn the_first_puzzle_for_a_day_stands_and_is_withheld_around_it() {
    let mut site = Site::new().await;
    site.at("2026-03-10 12:00");
    let shown = vec![(5, puzzle("TEA"))];
    site.store.save(&key("#a"), Changes { shown, ..whole("") }).await.unwrap();
    let today = site.store.today();
    for (days, text) in [(-8, "OLD"), (-7, "RECENT"), (0, "FIRST"), (0, "SECOND"), (2, "COMING")] {
        let fingerprint = (100 + days) as u64;
        let day = today.plus(days);
        site.store.schedule_daily(&english(), day, &daily(text), fingerprint).await.unwrap();
        // As if it had been chosen in good time.
        site.sql("UPDATE daily_puzzles SET ends_at = datetime(day, '+1 day'), named_at = datetime(day, '+25 hours')").await;
    }
    assert_eq!(
        site.sql("SELECT puzzle FROM daily_puzzles WHERE day = '2026-03-10'").await,
        ["FIRST"]
    );
    let mut reader = site.store.reader().await.unwrap();
    let withheld = reader.withheld().await.unwrap();
    assert_eq!((withheld.never, withheld.avoided), (vec![100, 102], vec![93]));
    let plan = reader.daily_plan(&english(), 4).await.unwrap();
    assert_eq!((plan.missing, plan.recent), (vec![today.plus(1)], vec![102, 100, 93, 92]));
}

#[tokio::test]
async fn a_day_turns_at_the_zones_midnight_even_when_the_clocks_change() {
    let mut site = Site::new().await;
    site.move_to("Europe/Madrid").await;
    site.at("2026-03-28 23:00");
    site.play_daily(&nick("ann"), true).await;
    let day = "SELECT day, ends_at FROM daily_puzzles";
    assert_eq!(site.sql(day).await, ["2026-03-29|2026-03-29 22:00:00"]);
    site.move_to("Europe/London").await;
    assert_eq!(site.sql(day).await, ["2026-03-29|2026-03-29 23:00:00"]);
}

#[tokio::test]
async fn an_unfinished_try_is_abandoned_after_its_day() {
    let mut site = Site::new().await;
    site.at("2026-03-10 12:00");
    site.try_daily(&nick("ann"), &[DailyMove::Play(Move::Spin)]).await.unwrap();
    for (time, outcome) in [("2026-03-10 23:59", "|running"), ("2026-03-12 00:00", "|abandoned")] {
        site.at(time);
        site.store.clean_up(365).await.unwrap();
        assert_eq!(site.sql("SELECT channel, outcome FROM game_history").await, [outcome]);
    }
}

#[tokio::test]
async fn nothing_gives_away_a_daily_puzzle_until_its_day_is_over() {
    let mut site = Site::new().await;
    let views =
        site.sql("SELECT 'SELECT * FROM ' || name FROM sqlite_master WHERE type = 'view'").await;
    // The views go by SQLite's own clock.
    for (time, is_over) in [("2999-01-01 12:00", false), ("2020-01-01 12:00", true)] {
        site.at(time);
        site.play_daily(&nick("ann"), true).await;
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
async fn standings_put_solvers_first_and_show_the_answer_once_it_is_named() {
    let site = Site::new().await;
    site.at("2026-03-10 12:00");
    let day = site.store.today();
    for (name, solved) in [("ann", false), ("bob", true), ("cat", true)] {
        site.play_daily(&nick(name), solved).await;
    }
    let standings = async |day| {
        site.store
            .reader()
            .await
            .unwrap()
            .daily_standings(&english(), day, Paging::first(9))
            .await
            .unwrap()
    };
    let today = standings(None).await.unwrap();
    let rows: Vec<_> = today.rows.rows.iter().map(|row| (row.rank, &*row.name)).collect();
    assert_eq!(rows, [(1, "bob"), (1, "cat"), (3, "ann")]);
    assert_eq!((today.puzzle, today.previous, today.next), (None, None, None));
    let third = &today.rows.rows[2];
    assert_eq!((third.solved, third.score, third.lives_left), (false, Money(0), 4));
    site.store.schedule_daily(&english(), day.plus(1), &daily("NEXT"), 1).await.unwrap();
    assert_eq!(standings(Some(day.plus(1))).await, None);

    site.at("2026-03-11 00:59");
    assert_eq!(standings(Some(day)).await.unwrap().puzzle, None);
    site.at("2026-03-11 01:00");
    let past = standings(Some(day)).await.unwrap();
    assert_eq!((past.puzzle, past.next), (Some(puzzle("COPPER KETTLE")), None));
    assert_eq!(standings(None).await.unwrap().previous, Some(day));
}
