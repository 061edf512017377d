//! What a table saves between moves: its game, its history and the puzzles that it showed.

use sqlx::{FromRow, SqliteConnection};

use super::db::Db;
use super::error::Result;
use super::handle::Store;
use super::key::TableKey;
use super::sql::params;
use crate::game::Puzzle;
use crate::table::records::{History, Milestone, SaveAction, SavedGame};

/// Changes to one table, of which all are saved or none.
#[derive(Clone, Debug)]
pub struct Changes {
    /// Why the game saved so far could not be resumed. It is first copied to `games_set_aside`.
    pub set_aside: Option<String>,
    pub action: SaveAction,
    /// Puzzles with their fingerprints, in the order of their showing.
    pub shown: Vec<(u64, Puzzle)>,
    pub history: Vec<History>,
    /// Whether the channel is public, if that is known.
    pub public: Option<bool>,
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

pub(super) async fn warn_of_set_aside(db: &mut SqliteConnection) -> sqlx::Result<()> {
    let set_aside: u64 =
        sqlx::query_scalar("SELECT count(*) FROM games_set_aside").fetch_one(db).await?;
    if set_aside > 0 {
        tracing::warn!(set_aside, "games_set_aside holds games that could not be resumed");
    }
    Ok(())
}

impl Store {
    /// Returns once all of it is on the disk. Repeating a save changes nothing.
    pub async fn save(&self, table: &TableKey, changes: Changes) -> Result<Vec<Milestone>> {
        self.write(async |db| {
            if let Some(reason) = &changes.set_aside {
                db.set_aside(table, reason).await?;
            }
            db.save_game(table, &changes.action).await?;
            for (fingerprint, puzzle) in &changes.shown {
                db.save_shown(table, *fingerprint, puzzle).await?;
            }
            let mut milestones = Vec::new();
            for game in &changes.history {
                milestones.extend(db.save_history(table, game, changes.public).await?);
            }
            Ok(milestones)
        })
        .await
    }
}

impl Db {
    async fn set_aside(&mut self, table: &TableKey, reason: &str) -> Result<()> {
        let sql = "INSERT INTO games_set_aside (network, channel, reason, version, setup, state)
               SELECT network, channel, ?3, version, setup, state
               FROM (SELECT ?1 AS network, ?2 AS channel)
               LEFT JOIN saved_setups USING (network, channel)
               LEFT JOIN saved_states USING (network, channel)
               WHERE coalesce(setup, state) IS NOT NULL";
        self.execute(sql, params![table.network, table.channel, reason]).await
    }

    async fn save_shown(&mut self, table: &TableKey, print: u64, puzzle: &Puzzle) -> Result<()> {
        let sql = "REPLACE INTO shown_puzzles VALUES (?1, ?2, ?3, (
                   SELECT coalesce(max(showing), 0) + 1 FROM shown_puzzles
                   WHERE network = ?1 AND channel = ?2));
               REPLACE INTO last_shown VALUES (?1, ?2, ?3, ?4, ?5)";
        let (print, category, text) = (print.cast_signed(), puzzle.category(), puzzle.text());
        self.execute(sql, params![table.network, table.channel, print, category, text]).await
    }

    async fn save_game(&mut self, table: &TableKey, action: &SaveAction) -> Result<()> {
        let TableKey { network, channel } = table;
        match action {
            SaveAction::Whole(SavedGame { version, setup, state }) => {
                let sql = "REPLACE INTO saved_setups VALUES (?1, ?2, ?3, ?4);
                       REPLACE INTO saved_states VALUES (?1, ?2, ?5)";
                self.execute(sql, params![network, channel, version, setup, state]).await
            }
            SaveAction::State(state) => {
                let sql = "INSERT INTO saved_states VALUES (?1, ?2, ?3)
                       ON CONFLICT DO UPDATE SET state = ?3";
                self.execute(sql, params![network, channel, state]).await
            }
            SaveAction::Nothing => {
                let sql = "DELETE FROM saved_setups WHERE network = ?1 AND channel = ?2;
                       DELETE FROM saved_states WHERE network = ?1 AND channel = ?2";
                self.execute(sql, params![network, channel]).await
            }
        }
    }

    pub async fn load(&mut self, table: &TableKey) -> Result<Loaded> {
        let sql = "SELECT CAST(version AS INTEGER) AS version, CAST(setup AS BLOB) AS setup,
                    CAST(state AS BLOB) AS state, CAST(memo AS BLOB) AS memo
             FROM (SELECT ? AS network, ? AS channel)
             LEFT JOIN saved_setups USING (network, channel)
             LEFT JOIN saved_states USING (network, channel)
             LEFT JOIN memos USING (network, channel)";
        let SavedRow { version, setup, state, memo } =
            self.row(sql, params![table.network, table.channel]).await?;
        let text = |bytes: Option<Vec<u8>>| String::from_utf8(bytes?).ok();
        let game = (setup.is_some() || state.is_some()).then(|| {
            Ok(SavedGame {
                version: version.and_then(|version| version.try_into().ok()).ok_or(Corrupt)?,
                setup: text(setup).ok_or(Corrupt)?,
                state: text(state).ok_or(Corrupt)?,
            })
        });
        Ok(Loaded { game, channel_state: text(memo) })
    }

    /// The fingerprint of each puzzle that a table has shown, and a number that is higher the
    /// later it was last shown.
    pub async fn shown(&mut self, table: &TableKey) -> Result<Vec<(u64, u64)>> {
        let sql =
            "SELECT fingerprint, showing FROM shown_puzzles WHERE network = ? AND channel = ?";
        let shown: Vec<(i64, u64)> = self.rows(sql, params![table.network, table.channel]).await?;
        Ok(shown.into_iter().map(|(print, showing)| (print.cast_unsigned(), showing)).collect())
    }
}
