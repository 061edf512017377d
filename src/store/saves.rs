//! What a table saves between moves: its game, its channel's state and the puzzles that it showed.

use sqlx::{FromRow, SqliteConnection};

use super::calendar::Now;
use super::history;
use super::key::TableKey;
use super::marks::{self, Topic};
use super::moves::{self, MoveRow};
use super::sql::{for_table, showings};
use crate::game::Puzzle;
use crate::table::records::{Entry, History, Milestone, SaveAction, SavedGame};

/// Changes to one table, of which all are saved or none.
#[derive(Clone, Debug)]
pub struct Changes {
    /// Why the game saved so far could not be resumed. It is first copied to `games_set_aside`.
    pub set_aside: Option<String>,
    pub action: SaveAction,
    /// Puzzles with their fingerprints, in the order of their showing.
    pub shown: Vec<(u64, Puzzle)>,
    pub history: Vec<History>,
}

impl Changes {
    /// The rows that can share a statement with other tables', and what must be saved after them.
    /// A move in the middle of a game leaves nothing.
    pub(super) fn split<'a>(&'a self, table: &'a TableKey) -> (Vec<MoveRow<'a>>, Rest<'a>) {
        let mut rest = Rest {
            set_aside: self.set_aside.as_deref(),
            action: Some(&self.action),
            history: self.history.iter().map(|game| (game, &game.entries[..])).collect(),
        };
        let mut rows = Vec::new();
        if let Some((game, entries)) = rest.history.first_mut() {
            rows.extend(entries.iter().map_while(|entry| MoveRow::of_entry(table, game, entry)));
            *entries = &entries[rows.len()..];
        }
        rest.history.retain(|(_, entries)| !entries.is_empty());
        rows.extend(self.shown.iter().map(|shown| MoveRow::of_shown(table, shown)));
        if let (None, SaveAction::State(state)) = (&self.set_aside, &self.action) {
            rest.action = None;
            let last = rows.pop().unwrap_or(MoveRow::new(table));
            rows.push(last.with_state(state));
        }
        (rows, rest)
    }
}

/// The part of some [`Changes`] that needs statements of its own.
pub(super) struct Rest<'a> {
    set_aside: Option<&'a str>,
    action: Option<&'a SaveAction>,
    history: Vec<(&'a History, &'a [Entry])>,
}

impl Rest<'_> {
    pub fn is_empty(&self) -> bool {
        self.action.is_none() && self.history.is_empty()
    }
}

/// What a table last saved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Loaded {
    pub game: Option<Result<SavedGame, Corrupt>>,
    /// The front end's own state for the channel.
    pub channel_state: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a part of it is missing or is not text")]
pub struct Corrupt;

/// Read as bytes, so that a damaged value is reported for its table and does not fail the query.
#[derive(FromRow)]
struct SavedRow {
    version: Option<i64>,
    setup: Option<Vec<u8>>,
    state: Option<Vec<u8>>,
    memo: Option<Vec<u8>>,
}

pub(super) async fn load(db: &mut SqliteConnection, table: &TableKey) -> sqlx::Result<Loaded> {
    let SavedRow { version, setup, state, memo } = sqlx::query_as(
        "SELECT CAST(version AS INTEGER) AS version, CAST(setup AS BLOB) AS setup,
                CAST(state AS BLOB) AS state, CAST(memo AS BLOB) AS memo
         FROM (SELECT ? AS network, ? AS channel)
         LEFT JOIN saved_setups USING (network, channel)
         LEFT JOIN saved_states USING (network, channel)
         LEFT JOIN memos USING (network, channel)",
    )
    .bind(&table.network)
    .bind(&table.channel)
    .fetch_one(db)
    .await?;
    let text = |bytes: Option<Vec<u8>>| String::from_utf8(bytes?).ok();
    // A daily table has a state without a setup if its player was erased in the middle of a try.
    let exists = setup.is_some() || (state.is_some() && !table.is_daily());
    let game = exists.then(|| {
        Ok(SavedGame {
            version: version.and_then(|version| version.try_into().ok()).ok_or(Corrupt)?,
            setup: text(setup).ok_or(Corrupt)?,
            state: text(state).ok_or(Corrupt)?,
        })
    });
    Ok(Loaded { game, channel_state: text(memo) })
}

pub(super) async fn shown(
    db: &mut SqliteConnection,
    table: &TableKey,
) -> sqlx::Result<Vec<(u64, u64)>> {
    let json: String = sqlx::query_scalar(
        "SELECT json_group_array(json_array(fingerprint, showing)) FROM shown_puzzles
         WHERE network = ? AND channel = ?",
    )
    .bind(&table.network)
    .bind(&table.channel)
    .fetch_one(db)
    .await?;
    showings(&json)
}

pub(super) async fn count_set_aside(db: &mut SqliteConnection) -> sqlx::Result<u64> {
    sqlx::query_scalar("SELECT count(*) FROM games_set_aside").fetch_one(db).await
}

pub(super) async fn save_channel_state(
    db: &mut SqliteConnection,
    table: &TableKey,
    state: Option<&str>,
) -> sqlx::Result<()> {
    let query = match state {
        Some(state) => for_table(table, "REPLACE INTO memos VALUES (?, ?, ?)").bind(state),
        None => for_table(table, "DELETE FROM memos WHERE network = ? AND channel = ?"),
    };
    query.execute(db).await.map(drop)
}

/// Must be called within a transaction.
pub(super) async fn save(
    db: &mut SqliteConnection,
    table: &TableKey,
    rest: Rest<'_>,
    now: &Now,
) -> sqlx::Result<Vec<Milestone>> {
    if let Some(reason) = rest.set_aside {
        let sql = "INSERT INTO games_set_aside (network, channel, reason, version, setup, state)
                   SELECT network, channel, ?3, version, setup, state
                   FROM (SELECT ?1 AS network, ?2 AS channel)
                   LEFT JOIN saved_setups USING (network, channel)
                   LEFT JOIN saved_states USING (network, channel)
                   WHERE coalesce(setup, state) IS NOT NULL";
        for_table(table, sql).bind(reason).execute(&mut *db).await?;
    }
    if let Some(action) = rest.action {
        save_game(db, table, action, now).await?;
    }
    let mut milestones = Vec::new();
    for (game, entries) in rest.history {
        milestones.extend(history::save(db, table, game, entries, now).await?);
    }
    Ok(milestones)
}

async fn save_game(
    db: &mut SqliteConnection,
    table: &TableKey,
    action: &SaveAction,
    now: &Now,
) -> sqlx::Result<()> {
    match action {
        SaveAction::Whole(game) => {
            if table.is_daily() {
                marks::set(db, table, Topic::DailyTry, now, i64::MIN).await?;
            }
            let sql = "REPLACE INTO saved_setups VALUES (?1, ?2, ?3, ?4);
                       REPLACE INTO saved_states VALUES (?1, ?2, ?5)";
            let query = for_table(table, sql).bind(game.version).bind(&game.setup);
            query.bind(&game.state).execute(db).await.map(drop)
        }
        SaveAction::State(state) => {
            moves::save(db, &[MoveRow::new(table).with_state(state)], now).await
        }
        SaveAction::Nothing => {
            let sql = "DELETE FROM saved_setups WHERE network = ?1 AND channel = ?2;
                       DELETE FROM saved_states WHERE network = ?1 AND channel = ?2";
            for_table(table, sql).execute(db).await.map(drop)
        }
    }
}
