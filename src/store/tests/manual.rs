//! Holds docs/database.md to the real schema.

use strum::VariantNames;

use super::*;

const MANUAL: &str = include_str!("../../../docs/database.md");

async fn answers(site: &mut Site) -> Vec<Vec<String>> {
    let mut answers = Vec::new();
    for block in MANUAL.split("```sql").skip(1) {
        answers.push(site.sql(block.split_once("```").unwrap().0).await);
    }
    answers
}

#[tokio::test]
async fn the_queries_about_history_answer_what_they_promise() {
    let mut site = Site::new().await;
    let (ann, bob) = (person("ann"), person("bob"));
    let shown =
        |number| Entry::Step(Step { number, player: None, action: Action::Puzzle, detail: None });
    let Entry::Puzzle(hard) = solve(2, "QUIZ", &ann) else { panic!() };
    let unsolved = Entry::Puzzle(PuzzleResult { outcome: PuzzleOutcome::Unsolved, ..hard });
    let end = ending(&[(ann.clone(), 900)], true, Scoring::AgainstPeople);
    for (time, game, entries) in [
        ("20:00", 1, vec![Entry::Began(Vec::new()), shown(0)]),
        ("20:01", 1, vec![solve(1, "TEA", &ann), shown(1)]),
        ("20:12", 1, vec![unsolved, solve(3, "TOAST", &bob), end.clone()]),
        ("21:00", 2, vec![Entry::Began(Vec::new()), shown(0), step(1, &bob, Action::Guess, "TEE")]),
        ("21:03", 2, vec![solve(1, "TEA", &ann), end]),
        ("21:05", 3, vec![Entry::Began(Vec::new()), shown(0)]),
    ] {
        site.at(&format!("2026-01-31 {time}"));
        site.record(key("#wheel"), quick(game, entries)).await;
    }
    let expected: [&[&str]; 4] = [
        &["home|ann|2|40.0", "home|bob|1|40.0"],
        &["QUIZ|1|0|660.0", "TOAST|1|1|660.0", "TEA|2|2|120.0"],
        &["2|quick|3.0", "1|quick|12.0"],
        &["21:00:00||puzzle|", "21:00:00|bob|guess|TEE"],
    ];
    assert_eq!(answers(&mut site).await[..4], expected);
}

#[tokio::test]
async fn the_queries_about_results_answer_what_they_promise() {
    let mut site = Site::new().await;
    site.pay("#a", &[(nick("ann"), 900), (nick("bob"), 100)]).await;
    site.pay("#a", &[(nick("ann"), 300), (nick("bob"), 200), (nick("cat"), 0)]).await;
    site.pay("#b", &[(nick("bob"), 5000), (nick("ann"), 50)]).await;
    site.sql(
        "UPDATE games SET finished_at =
             iif(id < 3, '2026-01-0' || id || ' 20:15:00', '2026-02-01 09:00:00')",
    )
    .await;

    let expected = [
        ["home|ann|67.0", "home|bob|33.0"],
        ["home|#b|bob|5000|2026-02-01", "home|#a|ann|900|2026-01-01"],
        ["2026-02|home|bob|5000", "2026-01|home|ann|1200"],
        ["bob|3|2|1", "cat|1|1|0"],
        ["20:00|2", "09:00|1"],
    ];
    assert_eq!(answers(&mut site).await[4..], expected);
}

#[tokio::test]
async fn every_table_and_every_action_is_listed() {
    let mut site = Site::new().await;
    let tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE '%sql%'";
    let tables = site.sql(tables).await;
    assert!(!tables.is_empty());
    let first_cells: String = MANUAL.lines().filter_map(|line| line.split('|').nth(1)).collect();
    for name in tables.iter().map(String::as_str).chain(Action::VARIANTS.iter().copied()) {
        assert!(first_cells.contains(&format!("`{name}`")), "{name}");
    }
}
