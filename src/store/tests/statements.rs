//! Prepares every statement in the store's source against the real schema.
//!
//! A statement is a string literal that begins with a word in capitals. It may take in a constant
//! by `format!`, but nothing else, so no SQL is made at run time that this has not seen.

use std::fs;

use sqlx::{Executor, SqlSafeStr};

use super::*;

/// The files under a folder, without tests or comments.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() && !path.ends_with("tests") {
            found.extend(sources(&path));
        } else if path.extension().is_some_and(|it| it == "rs") && !path.ends_with("tests.rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            found.push((path, code.collect::<Vec<_>>().join("\n")));
        }
    }
    found
}

/// Each string literal, with the code before it.
fn literals(source: &str) -> Vec<(String, String)> {
    let source = source.replace("\\\n", "").replace("\\\"", "").replace("'\"'", "");
    let parts: Vec<_> = source.split('"').collect();
    parts.chunks_exact(2).map(|pair| (pair[0].to_owned(), pair[1].to_owned())).collect()
}

fn is_sql(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default().trim_end_matches(';');
    first.len() > 3 && first.chars().all(|letter| letter.is_ascii_uppercase())
}

#[tokio::test]
async fn every_statement_suits_the_schema() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (ours, others): (Vec<_>, Vec<_>) =
        sources(&root).into_iter().partition(|(path, _)| path.starts_with(root.join("store")));
    for (path, source) in others {
        assert!(!source.contains("sqlx::query"), "{} has SQL outside the store", path.display());
    }

    let literals: Vec<_> = ours.iter().flat_map(|(_, source)| literals(source)).collect();
    let constants: Vec<_> = literals
        .iter()
        .filter_map(|(before, text)| {
            let name = before.trim_end().strip_suffix(": &str =")?.rsplit(' ').next()?;
            Some((format!("{{{name}}}"), text.as_str()))
        })
        .chain([("{table}".to_owned(), "marks")])
        .collect();
    let mut site = Site::new().await;
    let (mut checked, mut faults) = (0, Vec::new());
    for (_, text) in literals.iter().filter(|(_, text)| is_sql(text)) {
        let sql =
            constants.iter().fold(text.clone(), |sql, (name, value)| sql.replace(name, value));
        if let Err(error) = site.admin.prepare(AssertSqlSafe(sql).into_sql_str()).await {
            faults.push(format!("{error} in: {text}"));
        }
        checked += 1;
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    assert!(checked > 60, "only {checked} statements were found");

    let last_is_wrong = "SELECT 1; SELECT nonsense FROM games".into_sql_str();
    site.admin.prepare(last_is_wrong).await.unwrap_err();
}
