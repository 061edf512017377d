//! Stored tries, and whose each is.

use sqlx::FromRow;

use crate::daily::{DailyView, Try, Unsolved};
use crate::store::PlayerKind;
use crate::store::db::Db;
use crate::store::error::Result;
use crate::store::sql::{from_json, params, to_json};
use crate::table::records::Day;
use crate::table::{Person, Record, RecordKind};

#[derive(Clone, FromRow)]
pub(super) struct Row {
    pub id: i64,
    pub language: String,
    pub day: Day,
    pub is_scored: bool,
    pub kind: PlayerKind,
    pub folded_name: String,
    pub name: String,
    pub nick: String,
    pub state: Option<String>,
    pub is_over: bool,
    #[sqlx(default)]
    pub is_late: bool,
    #[sqlx(default)]
    pub is_named: bool,
    /// `None` if the try has no traces.
    #[sqlx(default)]
    pub shares_a_trace: Option<bool>,
}

impl Row {
    pub fn record(&self) -> Record {
        let kind = self.kind.of_record().unwrap_or(RecordKind::Claimed);
        Record { kind, key: self.folded_name.clone(), name: self.name.clone() }
    }

    pub fn is_under(&self, record: &Record) -> bool {
        self.kind == record.kind.into() && self.folded_name == record.key
    }

    /// As with a seat, a nick alone counts for nothing, and different accounts are different people.
    pub fn belongs_to(&self, person: &Person) -> bool {
        match &person.record {
            Some(record) if self.is_under(record) => {
                record.kind != RecordKind::Claimed || self.shares_a_trace != Some(false)
            }
            Some(Record { kind: RecordKind::Verified, .. }) if self.kind == PlayerKind::Account => {
                false
            }
            _ => self.shares_a_trace == Some(true),
        }
    }

    pub fn may_go_on(&self) -> bool {
        !(self.is_over || self.is_scored && self.is_named)
    }

    pub fn unsolved(&self) -> Result<Option<Unsolved>> {
        let (Some(state), true) = (&self.state, self.is_scored && self.is_named) else {
            return Ok(None);
        };
        let attempt: Try = from_json(state)?;
        let (day, puzzle) = (self.day, attempt.game().puzzle().clone());
        Ok(attempt.game().score().is_none().then_some(Unsolved {
            day,
            puzzle,
            ran_out: !self.is_over,
        }))
    }

    pub fn view(&self, view: DailyView) -> DailyView {
        let is_late = self.is_scored && self.is_late;
        DailyView { language: self.language.clone(), is_late, ..view }
    }
}

impl Db {
    /// The tries that share this person's record or one of their traces, latest first.
    pub(super) async fn candidates(&mut self, network: &str, person: &Person) -> Result<Vec<Row>> {
        let sql = "SELECT try.*, coalesce(ends_at <= ?5, 1) AS is_late, coalesce(named_at <= ?5, 1) AS is_named,
                (SELECT max(trace IN (SELECT value FROM json_each(?2))) FROM daily_traces
                 WHERE try_id = id) AS shares_a_trace
         FROM (SELECT try_id FROM json_each(?2) CROSS JOIN daily_traces ON trace = value
               UNION
               SELECT id FROM daily_tries WHERE network = ?1 AND kind = ?3 AND folded_name = ?4)
         CROSS JOIN daily_tries AS try ON id = try_id
         LEFT JOIN daily_puzzles USING (network, language, day)
         WHERE try.network = ?1 ORDER BY touched_at DESC, id DESC";
        let record = person.record.as_ref();
        let (kind, key) = record.map(|it| (PlayerKind::from(it.kind), &it.key)).unzip();
        let traces = to_json(&person.traces)?;
        self.rows(sql, params![network, traces, kind, key, self.now.datetime()]).await
    }

    /// The try that [`Which::Latest`](super::Which::Latest) means, unless it has run out.
    pub async fn latest_try(
        &mut self,
        network: &str,
        person: &Person,
    ) -> Result<Option<(DailyView, Try)>> {
        let rows = self.candidates(network, person).await?;
        let latest = rows.into_iter().find(|row| row.belongs_to(person));
        let Some(row) = latest.filter(|row| row.is_over || row.may_go_on()) else {
            return Ok(None);
        };
        let attempt: Option<Try> = row.state.as_deref().map(from_json).transpose()?;
        Ok(attempt.map(|attempt| (row.view(attempt.view(&person.name)), attempt)))
    }
}
