use super::*;

fn began(players: &[Player]) -> Entry {
    Entry::Began(players.iter().cloned().enumerate().map(|(at, it)| (Seat(at), it)).collect())
}

fn shown(number: u32) -> Entry {
    Entry::Step(Step { number, player: None, action: Action::Puzzle, detail: Some("Thing".into()) })
}

const EVERYTHING: &str = "SELECT * FROM game_history; SELECT * FROM game_log;
                          SELECT * FROM puzzle_results; SELECT * FROM game_results";

#[tokio::test]
async fn a_game_has_one_id_in_every_view_and_repeating_its_saves_changes_nothing() {
    let mut site = Site::new().await;
    let (ann, guest, ada) =
        (person("ann"), Player::Guest("Guest7".into()), Player::Computer("Ada".into()));
    let scores = [(ann.clone(), 900), (guest.clone(), 50), (ada.clone(), 0)];
    let saves = [
        vec![began(&[ann.clone(), guest.clone(), ada.clone()]), shown(0)],
        vec![step(1, &ada, Action::Spin, "bankrupt"), step(2, &guest, Action::Guess, "TEE")],
        vec![step(3, &ann, Action::Solve, "TEA"), solve(1, "TEA", &ann)],
        vec![ending(&scores, true, Scoring::AgainstPeople)],
    ];
    for (minute, entries) in saves.iter().enumerate() {
        site.at(&format!("2026-03-01 20:0{minute}"));
        site.record(key("#a"), quick(9, entries.clone())).await;
        let once = site.sql(EVERYTHING).await;
        assert_eq!(once[0].contains("running"), minute < 3);
        site.at("2026-03-01 21:00");
        site.record(key("#a"), quick(9, entries.clone())).await;
        site.record(key("#a"), quick(9, saves[..=minute].concat())).await;
        assert_eq!(site.sql(EVERYTHING).await, once);
    }
    assert_eq!(
        site.sql(EVERYTHING).await,
        [
            "1|home|#a|quick|2026-03-01 20:00:00|2026-03-01 20:03:00|finished|ann|2|1",
            "1|0|2026-03-01 20:00:00||puzzle|Thing",
            "1|1|2026-03-01 20:01:00|Ada|spin|bankrupt",
            "1|2|2026-03-01 20:01:00|Guest7|guess|TEE",
            "1|3|2026-03-01 20:02:00|ann|solve|TEA",
            "1|home|#a|quick|1|Thing|TEA|ann|40|120|900",
            "1|home|#a|quick|2026-03-01 20:03:00|ann|900|1",
        ]
    );
}

#[tokio::test]
async fn a_game_that_began_before_the_upgrade_is_logged_from_its_next_move() {
    let mut site = Site::new().await;
    site.record(key("#a"), quick(9, vec![step(0, &person("ann"), Action::Solve, "TEA")])).await;
    site.record(key("#a"), quick(9, vec![solve(2, "TEA", &person("ann"))])).await;
    let unknown = "SELECT started_at, seconds, player FROM game_history
                   JOIN puzzle_results USING (game_id) JOIN game_log USING (game_id)";
    assert_eq!(site.sql(unknown).await, ["||ann"]);
}

#[tokio::test]
async fn a_move_whose_step_cannot_be_saved_leaves_the_state_as_it_was() {
    let mut site = Site::new().await;
    site.store.save(&key("#a"), whole("before")).await.unwrap();
    site.sql("CREATE TRIGGER refuse BEFORE INSERT ON steps BEGIN SELECT RAISE(ABORT, 'no'); END")
        .await;
    let history = vec![quick(9, vec![shown(0)])];
    site.store.save(&key("#a"), Changes { history, ..state("after") }).await.unwrap_err();
    assert_eq!(site.sql("SELECT state FROM saved_states; SELECT id FROM games").await, ["before"]);
}

#[tokio::test]
async fn only_counted_seated_games_reach_the_released_views() {
    let mut site = Site::new().await;
    let ended = |outcome, scoring| {
        let Entry::Ended(it) = ending(&[(person("ann"), 0)], false, scoring) else { panic!() };
        vec![Entry::Ended(Ending { outcome, ..it })]
    };
    site.record(key("#a"), quick(1, ended(GameOutcome::Stopped, Scoring::Uncounted))).await;
    site.record(key("#a"), quick(2, ended(GameOutcome::Abandoned, Scoring::AgainstComputers)))
        .await;
    site.solve_open("#a", nick("ann"), 9000, 1).await;
    site.play_daily(&nick("ann"), true).await;
    assert_eq!(
        site.sql("SELECT channel, format, outcome FROM game_history").await,
        ["#a|quick|stopped", "#a|quick|abandoned", "#a|open|finished", "|daily|finished"]
    );
    assert_eq!(site.sql("SELECT game_id FROM game_results").await, ["2"]);
    assert_eq!(site.sql("SELECT * FROM player_stats").await, ["home|ann|1|0|0|0"]);
    let reached = [Milestone::PersonalBest(nick("ann")), Milestone::ChannelRecord(nick("ann"))];
    assert_eq!(site.pay("#a", &[(nick("ann"), 1)]).await, reached);
}

#[tokio::test]
async fn someone_in_two_seats_keeps_the_better_result() {
    let mut site = Site::new().await;
    site.pay("#a", &[(nick("bob"), 9), (nick("ann"), 1), (nick("Ann"), 2), (nick("ann"), 0)]).await;
    assert_eq!(site.sql("SELECT winnings FROM game_results WHERE NOT won").await, ["2"]);
}

#[tokio::test]
async fn the_log_expires_but_results_and_running_games_do_not() {
    let mut site = Site::new().await;
    let ann = person("ann");
    let play = |steps| {
        let end =
            [solve(1, "TEA", &ann), ending(&[(ann.clone(), 5)], true, Scoring::AgainstComputers)];
        (0..steps).map(shown).chain(end).collect()
    };
    site.at("2026-03-01 12:00");
    site.record(key("#paused"), quick(1, vec![shown(0)])).await;
    site.record(key("#a"), quick(2, (0..2500).map(shown).collect())).await;
    site.record(key("#a"), quick(2, play(1))).await;
    site.at("2026-03-03 12:00");
    site.record(key("#a"), quick(3, play(1))).await;
    site.at("2026-03-12 12:00");
    site.store.clean_up(10).await.unwrap();
    assert_eq!(site.sql("SELECT game_id FROM game_log").await, ["1", "3"]);
    let kept = "SELECT game_id FROM puzzle_results JOIN game_results USING (game_id)";
    assert_eq!(site.sql(kept).await, ["2", "3"]);
}

#[tokio::test]
async fn a_game_that_can_never_go_on_becomes_abandoned() {
    let mut site = Site::new().await;
    for (id, channel) in [(1, "#lost"), (2, "#replaced"), (3, "#replaced")] {
        site.record(key(channel), quick(id, vec![shown(0)])).await;
    }
    site.store.save(&key("#lost"), saving(SaveAction::Nothing)).await.unwrap();
    site.store.clean_up(365).await.unwrap();
    let outcomes = site.sql("SELECT outcome FROM game_history").await;
    assert_eq!(outcomes, ["abandoned", "abandoned", "running"]);
}

#[tokio::test]
async fn past_games_have_their_teams_and_computers_and_keep_to_the_scope() {
    let site = Site::new().await;
    let seat = |seat, player, winnings, won| Participant {
        seat: Seat(seat),
        player,
        winnings: Money(winnings),
        won,
    };
    let players = vec![
        seat(0, person("ann"), 10, false),
        seat(0, person("bob"), 10, false),
        seat(1, Player::Computer("Ada".into()), 700, true),
    ];
    let end =
        Ending { outcome: GameOutcome::Finished, players, scoring: Scoring::AgainstComputers };
    site.at("2026-03-01 12:00");
    site.record(key("#b"), quick(1, vec![solve(1, "TEA", &person("ann"))])).await;
    site.pay("#a", &[(nick("ann"), 1)]).await;
    site.pay("#secret", &[(nick("ann"), 2), (nick("cat"), 2)]).await;
    site.solve_open("#a", nick("ann"), 3, 1).await;
    site.record(key("#a"), quick(5, vec![shown(0)])).await;
    site.at("2026-03-01 12:30");
    site.record(key("#b"), quick(1, vec![Entry::Ended(end)])).await;

    let scopes = [public(&["#a", "#b"])];
    let ids = async |player, offset, limit| {
        let page = site
            .store
            .reader()
            .await
            .unwrap()
            .past_games(&scopes, player, Paging { offset, limit })
            .await
            .unwrap();
        (page.rows.iter().map(|game| game.id).collect::<Vec<_>>(), page.has_more)
    };
    assert_eq!(ids(None, 0, 9).await, (vec![1, 2], false));
    assert_eq!(ids(None, 0, 1).await, (vec![1], true));
    assert_eq!(ids(Some("ANN"), 1, 1).await, (vec![2], false));
    assert_eq!(ids(Some("cat"), 0, 9).await, (vec![], false));
    for hidden in [3, 4, 5, 6] {
        assert_eq!(
            site.store.reader().await.unwrap().past_game(&scopes, hidden).await.unwrap(),
            None
        );
    }
    let game = site.store.reader().await.unwrap().past_game(&scopes, 1).await.unwrap().unwrap();
    let seats: Vec<_> =
        game.seats.iter().map(|it| (it.players.len(), it.winnings.0, it.won)).collect();
    assert_eq!(seats, [(1, 700, true), (2, 20, false)]);
    let [ada, ann] = [0, 1].map(|seat| &game.seats[seat].players[0]);
    assert!(ada.is_computer && !ada.has_record && !ann.is_computer && ann.has_record);
    assert_eq!(game.puzzles[0].answer.as_deref(), Some("TEA"));
}

#[tokio::test]
async fn a_game_keeps_its_id_when_a_later_one_ends_first() {
    let mut site = Site::new().await;
    let ann = person("ann");
    let moves = vec![step(0, &ann, Action::Solve, "JAM"), solve(1, "JAM", &ann)];
    site.record(key("#slow"), quick(1, moves)).await;
    site.pay("#fast", &[(nick("bob"), 100)]).await;
    site.store.save(&key("#slow"), finished(1, &[(nick("ann"), 900)])).await.unwrap();
    site.pay("#next", &[(nick("cat"), 100)]).await;

    let ids = "SELECT game_id, channel FROM game_results ORDER BY 1;
               SELECT game_id, detail FROM game_log; SELECT game_id, puzzle FROM puzzle_results";
    assert_eq!(site.sql(ids).await, ["1|#slow", "2|#fast", "3|#next", "1|JAM", "1|JAM"]);
}
