//! Puzzles that a channel's members have written.

use sqlx::FromRow;

use super::db::Db;
use super::error::Result;
use super::sql::{decoded, from_json, params, to_json};
use super::{AdminDb, Listing, Store, TableKey};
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
    ) -> Result<Submitted> {
        let TableKey { network, channel } = table;
        self.write(async |db| {
            let author = db.save_player(network, (&Player::from(by)).into()).await?;
            let sql = "SELECT count(*) FILTER (WHERE author_id = ?3), count(*) FROM submissions
                 WHERE network = ?1 AND channel = ?2 AND NOT approved";
            let (own, all): (u32, u32) = db.row(sql, params![network, channel, author]).await?;
            if own as usize >= MAX_WAITING_SUBMISSIONS || all >= MAX_WAITING_IN_CHANNEL {
                return Ok(Submitted::TooMany);
            }
            let sql = "INSERT INTO submissions VALUES (NULL, ?, ?, ?, ?, ?, ?, 0)
                       ON CONFLICT DO NOTHING RETURNING id";
            let print = fingerprint.cast_signed();
            let params = params![network, channel, author, puzzle.category(), puzzle.text(), print];
            match db.column(sql, params).await?.pop() {
                Some(id) => db.note_insider(table, id, by).await.map(|()| Submitted::Waiting),
                None => Ok(Submitted::Duplicate),
            }
        })
        .await
    }

    /// Those that wait, oldest first. The reviewer is noted as knowing the first.
    pub async fn review(&self, table: &TableKey, by: &Person) -> Result<Vec<Submission>> {
        self.write(async |db| {
            let all = db.waiting(table).await?;
            if let Some(first) = all.first() {
                db.note_insider(table, first.id, by).await?;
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
    ) -> Result<bool> {
        self.write(async |db| {
            if db.waiting(table).await?.iter().all(|it| it.id != id) {
                return Ok(false);
            }
            db.note_insider(table, id, by).await?;
            db.settle(id, approves).await
        })
        .await
    }
}

impl AdminDb {
    /// Returns whether it was waiting.
    pub async fn judge(&mut self, id: i64, approves: bool) -> Result<bool> {
        self.write(async |db| db.settle(id, approves).await).await
    }
}

impl Db {
    /// Those that wait in any channel, oldest first.
    pub async fn submissions(&mut self) -> Result<Listing> {
        self.list(WAITING, params![None::<&str>, None::<&str>]).await
    }

    /// The texts of the channel's puzzles whose authors have been erased.
    pub async fn uncredited(&mut self, table: &TableKey) -> Result<Vec<String>> {
        let sql = "SELECT puzzle FROM submissions
                   WHERE network = ? AND channel = ? AND author_id IS NULL";
        self.column(sql, params![table.network, table.channel]).await
    }

    /// The approved puzzles that the channel has yet to see, oldest first.
    pub async fn members_puzzles(&mut self, table: &TableKey) -> Result<Vec<Puzzle>> {
        let sql = "SELECT category, puzzle, coalesce(author.name, ''),
                    (SELECT json_group_array(value) FROM insiders, json_each(marks)
                     WHERE submission_id = submissions.id)
             FROM submissions LEFT JOIN players AS author ON author.id = author_id
             WHERE submissions.network = ?1 AND channel = ?2 AND approved AND fingerprint NOT IN (
                 SELECT fingerprint FROM shown_puzzles WHERE network = ?1 AND channel = ?2)
             ORDER BY submissions.id";
        let rows: Vec<(String, String, String, String)> =
            self.rows(sql, params![table.network, table.channel]).await?;
        let mut puzzles = Vec::new();
        for (category, text, author, readers) in rows {
            let readers: Vec<String> = from_json(&readers)?;
            let puzzle = decoded(Puzzle::new(&category, &text, None))?;
            puzzles.extend(puzzle.credited(&author, &readers).ok());
        }
        Ok(puzzles)
    }

    async fn waiting(&mut self, table: &TableKey) -> Result<Vec<Submission>> {
        self.rows(WAITING, params![table.network, table.channel]).await
    }

    async fn note_insider(&mut self, table: &TableKey, id: i64, by: &Person) -> Result<()> {
        let player = self.save_player(&table.network, (&Player::from(by)).into()).await?;
        let sql = "INSERT INTO insiders VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
        self.execute(sql, params![id, player, to_json(&by.marks())?]).await
    }

    async fn settle(&mut self, id: i64, approves: bool) -> Result<bool> {
        let sql = match approves {
            true => "UPDATE submissions SET approved = 1 WHERE id = ? AND NOT approved",
            false => "DELETE FROM submissions WHERE id = ? AND NOT approved",
        };
        Ok(self.rows_changed(sql, params![id]).await? > 0)
    }
}
