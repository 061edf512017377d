//! What a table keeps between moves: its saved game, its memo and the puzzles that it has shown.

use sqlx::{QueryBuilder, Sqlite, SqliteConnection};

use super::rows::TableKey;
use super::{error::Problem, results};
use crate::table::{GameResult, Milestone, SaveAction, SavedGame};

/// Statements for up to so many states at once stay prepared.
const PREPARED_STATES: usize = 8;

/// Changes to one table, of which all are made or none.
#[derive(Clone, Debug)]
pub struct Commit {
    /// Why the game saved so far could not be resumed. It is moved out of harm's way first.
    pub set_aside: Option<String>,
    pub action: SaveAction,
    /// The fingerprints of puzzles, in the order of their showing.
    pub shown: Vec<u64>,
    pub result: Option<GameResult>,
}

impl Commit {
    /// The new state, if nothing else changes, as with most moves.
    pub(super) fn only_state(&self) -> Option<&str> {
        match self {
            Self { set_aside: None, action: SaveAction::State(state), shown, result: None }
                if shown.is_empty() =>
            {
                Some(state)
            }
            _ => None,
        }
    }
}

/// What a table left behind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Loaded {
    pub game: Option<Result<SavedGame, Corrupt>>,
    pub memo: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a part of it is missing or is not text")]
pub struct Corrupt;

type Query = sqlx::query::Query<'static, Sqlite, sqlx::sqlite::SqliteArguments>;

/// A statement whose first two parameters are a table's network and channel.
fn about(table: &TableKey, sql: &'static str) -> Query {
    sqlx::query(sql).bind(&table.network).bind(&table.channel)
}

pub(super) async fn load(db: &mut SqliteConnection, table: &TableKey) -> Result<Loaded, Problem> {
    type Bytes = Option<Vec<u8>>;
    let (version, setup, state, memo): (Option<i64>, Bytes, Bytes, Bytes) = sqlx::query_as(
        "SELECT CAST(version AS INTEGER), CAST(setup AS BLOB), CAST(state AS BLOB),
                CAST(memo AS BLOB)
         FROM (SELECT ? AS network, ? AS channel)
         LEFT JOIN saved_setups USING (network, channel)
         LEFT JOIN saved_states USING (network, channel)
         LEFT JOIN memos USING (network, channel)",
    )
    .bind(&table.network)
    .bind(&table.channel)
    .fetch_one(db)
    .await?;
    let text = |bytes: Bytes| String::from_utf8(bytes?).ok();
    let game = (setup.is_some() || state.is_some()).then(|| {
        Ok(SavedGame {
            version: version.and_then(|version| version.try_into().ok()).ok_or(Corrupt)?,
            setup: text(setup).ok_or(Corrupt)?,
            state: text(state).ok_or(Corrupt)?,
        })
    });
    Ok(Loaded { game, memo: text(memo) })
}

/// Each puzzle's fingerprint and last showing. They come as one row, since every row that sqlx
/// fetches is a message between threads.
pub(super) async fn shown(
    db: &mut SqliteConnection,
    table: &TableKey,
) -> Result<Vec<(u64, u64)>, Problem> {
    let json: String = sqlx::query_scalar(
        "SELECT json_group_array(json_array(fingerprint, showing)) FROM shown_puzzles
         WHERE network = ? AND channel = ?",
    )
    .bind(&table.network)
    .bind(&table.channel)
    .fetch_one(db)
    .await?;
    let pairs: Vec<(i64, u64)> =
        serde_json::from_str(&json).map_err(|error| Problem::Other(error.to_string()))?;
    Ok(pairs.into_iter().map(|(print, showing)| (print.cast_unsigned(), showing)).collect())
}

pub(super) async fn count_set_aside(db: &mut SqliteConnection) -> sqlx::Result<u64> {
    sqlx::query_scalar("SELECT count(*) FROM games_set_aside").fetch_one(db).await
}

/// One statement, so it is a transaction by itself where there is none around it.
pub(super) async fn put_states(
    db: &mut SqliteConnection,
    states: &[(&TableKey, &str)],
) -> sqlx::Result<()> {
    if states.is_empty() {
        return Ok(());
    }
    QueryBuilder::new("INSERT INTO saved_states (network, channel, state) ")
        .push_values(states, |mut row, (table, state)| {
            row.push_bind(&table.network).push_bind(&table.channel).push_bind(state);
        })
        .push(" ON CONFLICT DO UPDATE SET state = excluded.state")
        .build()
        .persistent(states.len() <= PREPARED_STATES)
        .execute(db)
        .await?;
    Ok(())
}

pub(super) async fn put_memo(
    db: &mut SqliteConnection,
    table: &TableKey,
    memo: Option<&str>,
) -> sqlx::Result<()> {
    let query = match memo {
        Some(memo) => about(table, "REPLACE INTO memos VALUES (?, ?, ?)").bind(memo),
        None => about(table, "DELETE FROM memos WHERE network = ? AND channel = ?"),
    };
    query.execute(db).await.map(drop)
}

/// Must be called within a transaction.
pub(super) async fn apply(
    db: &mut SqliteConnection,
    table: &TableKey,
    commit: &Commit,
) -> sqlx::Result<Vec<Milestone>> {
    if let Some(reason) = &commit.set_aside {
        let sql = "INSERT INTO games_set_aside (network, channel, reason, version, setup, state)
                   SELECT network, channel, ?3, version, setup, state
                   FROM (SELECT ?1 AS network, ?2 AS channel)
                   LEFT JOIN saved_setups USING (network, channel)
                   LEFT JOIN saved_states USING (network, channel)
                   WHERE coalesce(setup, state) IS NOT NULL";
        about(table, sql).bind(reason).execute(&mut *db).await?;
    }
    match &commit.action {
        SaveAction::Whole(game) => {
            let sql = "REPLACE INTO saved_setups VALUES (?1, ?2, ?3, ?4);
                       REPLACE INTO saved_states VALUES (?1, ?2, ?5)";
            let query = about(table, sql).bind(game.version).bind(&game.setup).bind(&game.state);
            query.execute(&mut *db).await?;
        }
        SaveAction::State(state) => put_states(db, &[(table, state)]).await?,
        SaveAction::Nothing => {
            let sql = "DELETE FROM saved_setups WHERE network = ?1 AND channel = ?2;
                       DELETE FROM saved_states WHERE network = ?1 AND channel = ?2";
            about(table, sql).execute(&mut *db).await?;
        }
    }
    for fingerprint in &commit.shown {
        let sql = "REPLACE INTO shown_puzzles
                   SELECT ?1, ?2, ?3, coalesce(max(showing), 0) + 1 FROM shown_puzzles
                   WHERE network = ?1 AND channel = ?2";
        about(table, sql).bind(fingerprint.cast_signed()).execute(&mut *db).await?;
    }
    match &commit.result {
        Some(result) => results::pay(db, table, result).await,
        None => Ok(Vec::new()),
    }
}
