//! Holds docs/database.md to the real schema.

use super::*;

const MANUAL: &str = include_str!("../../../docs/database.md");

#[tokio::test]
async fn the_five_queries_answer_what_they_promise() {
    let mut site = Site::new().await;
    site.pay("#a", &[(nick("ann"), 900), (nick("bob"), 100)]).await;
    site.pay("#a", &[(nick("ann"), 300), (nick("bob"), 200), (nick("cat"), 0)]).await;
    site.pay("#b", &[(nick("bob"), 5000), (nick("ann"), 50)]).await;
    site.sql(
        "UPDATE games SET finished_at =
             iif(id < 3, '2026-01-0' || id || ' 20:15:00', '2026-02-01 09:00:00')",
    )
    .await;

    let mut answers = Vec::new();
    for block in MANUAL.split("```sql").skip(1) {
        answers.push(site.sql(block.split_once("```").unwrap().0).await);
    }
    let expected = [
        ["home|ann|67.0", "home|bob|33.0"],
        ["home|#b|bob|5000|2026-02-01", "home|#a|ann|900|2026-01-01"],
        ["2026-02|home|bob|5000", "2026-01|home|ann|1200"],
        ["bob|3|2|1", "cat|1|1|0"],
        ["20:00|2", "09:00|1"],
    ];
    assert_eq!(answers, expected);
}

#[tokio::test]
async fn every_table_is_listed_with_its_columns() {
    let mut site = Site::new().await;
    let columns = site
        .sql(
            r"SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c
              WHERE t.type = 'table' AND t.name NOT LIKE '%sql%'",
        )
        .await;
    assert!(!columns.is_empty());
    for (table, column) in columns.iter().filter_map(|row| row.split_once('|')) {
        let row = MANUAL.lines().find(|line| line.starts_with(&format!("| `{table}` |")));
        assert!(row.is_some_and(|row| row.contains(&format!("`{column}`"))), "{table}.{column}");
    }
}
