//! Puzzles that a channel's members have written.

use sqlx::Row;
use sqlx::{FromRow, SqliteConnection};

use super::sql::{decoded, for_table, from_json, to_json};
use super::{AdminDb, Listing, Reader, Store, StoreError, TableKey, players};
use crate::game::Puzzle;
use crate::table::Person;
use crate::table::records::Player;

/// For one person, in one channel.
pub const MAX_WAITING_SUBMISSIONS: usize = 10;
/// Anybody can take another nick, so a channel has a limit too.
const MAX_WAITING_IN_CHANNEL: u32 = 500;

const WAITING: &str =
    "SELECT submissions.id, submissions.network, channel, name AS author, category, puzzle
     FROM submissions LEFT JOIN players ON players.id = author_id
     WHERE NOT approved AND (?1 IS NULL OR (submissions.network = ?1 AND channel = ?2))
     ORDER BY submissions.id";

/// One that waits for review.
#[derive(Clone, Debug, PartialEq, Eq, FromRow)]
pub struct Submission {
    pub id: i64,
    pub author: Option<String>,
    pub category: String,
    pub puzzle: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Submitted {
    Waiting,
    Duplicate,
    TooMany,
}

impl Store {
    pub async fn submit(
        &self,
        table: &TableKey,
        by: &Person,
        puzzle: &Puzzle,
        fingerprint: u64,
    ) -> Result<Submitted, StoreError> {
        self.write(async |db| {
            let author = players::save(db, &table.network, (&Player::from(by)).into()).await?;
            let (own, all): (u32, u32) = sqlx::query_as(
                "SELECT count(*) FILTER (WHERE author_id = ?3), count(*) FROM submissions
                 WHERE network = ?1 AND channel = ?2 AND NOT approved",
            )
            .bind(&table.network)
            .bind(&table.channel)
            .bind(author)
            .fetch_one(&mut *db)
            .await?;
            if own as usize >= MAX_WAITING_SUBMISSIONS || all >= MAX_WAITING_IN_CHANNEL {
                return Ok(Submitted::TooMany);
            }
            let sql =
                "INSERT INTO submissions VALUES (NULL, ?, ?, ?, ?, ?, ?, 0) ON CONFLICT DO NOTHING";
            let query =
                for_table(table, sql).bind(author).bind(puzzle.category()).bind(puzzle.text());
            let added = query.bind(fingerprint.cast_signed()).execute(&mut *db).await?;
            if added.rows_affected() == 0 {
                return Ok(Submitted::Duplicate);
            }
            note_insider(db, table, added.last_insert_rowid(), by).await?;
            Ok(Submitted::Waiting)
        })
        .await
    }

    /// Those that wait, oldest first. The reviewer is noted as knowing the first.
    pub async fn review(
        &self,
        table: &TableKey,
        by: &Person,
    ) -> Result<Vec<Submission>, StoreError> {
        self.write(async |db| {
            let all = waiting(db, table).await?;
            if let Some(first) = all.first() {
                note_insider(db, table, first.id, by).await?;
            }
            Ok(all)
        })
        .await
    }

    /// Returns whether it was waiting in this channel.
    pub async fn judge(
        &self,
        table: &TableKey,
        id: i64,
        by: &Person,
        approves: bool,
    ) -> Result<bool, StoreError> {
        self.write(async |db| {
            if waiting(db, table).await?.iter().all(|it| it.id != id) {
                return Ok(false);
            }
            note_insider(db, table, id, by).await?;
            judge(db, id, approves).await
        })
        .await
    }
}

impl AdminDb {
    /// Those that wait in any channel, oldest first.
    pub async fn submissions(&mut self) -> Result<Listing, StoreError> {
        self.list(sqlx::query(WAITING).bind(None::<&str>).bind(None::<&str>)).await
    }

    /// Returns whether it was waiting.
    pub async fn judge(&mut self, id: i64, approves: bool) -> Result<bool, StoreError> {
        self.write(async |db| judge(db, id, approves).await).await
    }
}

impl Reader {
    /// The texts of the channel's puzzles whose authors have been erased.
    pub async fn uncredited(&mut self, table: &TableKey) -> Result<Vec<String>, StoreError> {
        let sql = "SELECT puzzle FROM submissions WHERE network = ? AND channel = ? AND author_id IS NULL";
        Ok(for_table(table, sql).try_map(|row| row.try_get(0)).fetch_all(&mut self.db).await?)
    }

    /// The approved puzzles that the channel has yet to see, oldest first.
    pub async fn members_puzzles(&mut self, table: &TableKey) -> Result<Vec<Puzzle>, StoreError> {
        let rows: Vec<(String, String, String, String)> = sqlx::query_as(
            "SELECT category, puzzle, coalesce(author.name, ''),
                    (SELECT json_group_array(value) FROM insiders, json_each(marks)
                     WHERE submission_id = submissions.id)
             FROM submissions LEFT JOIN players AS author ON author.id = author_id
             WHERE submissions.network = ?1 AND channel = ?2 AND approved AND fingerprint NOT IN (
                 SELECT fingerprint FROM shown_puzzles WHERE network = ?1 AND channel = ?2)
             ORDER BY submissions.id",
        )
        .bind(&table.network)
        .bind(&table.channel)
        .fetch_all(&mut self.db)
        .await?;
        let mut puzzles = Vec::new();
        for (category, text, author, readers) in rows {
            let readers: Vec<String> = from_json(&readers)?;
            let puzzle = decoded(Puzzle::new(&category, &text, None))?;
            puzzles.extend(puzzle.credited(&author, &readers).ok());
        }
        Ok(puzzles)
    }
}

async fn waiting(db: &mut SqliteConnection, table: &TableKey) -> sqlx::Result<Vec<Submission>> {
    sqlx::query_as(WAITING).bind(&table.network).bind(&table.channel).fetch_all(db).await
}

async fn note_insider(
    db: &mut SqliteConnection,
    table: &TableKey,
    id: i64,
    by: &Person,
) -> sqlx::Result<()> {
    let player = players::save(db, &table.network, (&Player::from(by)).into()).await?;
    let query = sqlx::query("INSERT INTO insiders VALUES (?, ?, ?) ON CONFLICT DO NOTHING");
    query.bind(id).bind(player).bind(to_json(&by.marks())?).execute(db).await.map(drop)
}

async fn judge(db: &mut SqliteConnection, id: i64, approves: bool) -> sqlx::Result<bool> {
    let sql = match approves {
        true => "UPDATE submissions SET approved = 1 WHERE id = ? AND NOT approved",
        false => "DELETE FROM submissions WHERE id = ? AND NOT approved",
    };
    Ok(sqlx::query(sql).bind(id).execute(db).await?.rows_affected() > 0)
}
