//! One request of a person's: finding or beginning their try, making the move and saving it.

use derive_more::From;

use super::schedule::DailyKey;
use super::tries::Row;
use crate::daily::{DailyMove, DailyRefusal, DailyView, Occasion, Try};
use crate::store::db::Db;
use crate::store::error::{Result, StoreError};
use crate::store::marks::Topic;
use crate::store::sql::{from_json, params, to_json};
use crate::store::{PlayerKind, Store, TableKey};
use crate::table::records::{Day, Entry, History, Mode, Player};
use crate::table::{GameId, Person, Record, RecordKind};

/// More than one person leaves in a day, unless they set out to fill the table.
const MAX_TRACES: u32 = 64;

#[derive(Clone, Debug)]
pub struct DailyRequest {
    pub person: Person,
    pub which: Which,
    /// `None` only looks, and begins the try if need be.
    pub play: Option<DailyMove>,
    /// The [`DailyView::prompt_id`] that the move answers, if the front end knows it.
    pub prompt: Option<u64>,
    pub origin: Option<DailyOrigin>,
}

/// Which of a person's tries is meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Which {
    /// The one that they last opened or played.
    Latest,
    /// Today's, or yesterday's while they may still finish it.
    Today { language: String },
    /// A past day is played for no score.
    Day { language: String, day: Day },
}

/// The channel from which somebody plays.
#[derive(Clone, Debug)]
pub struct DailyOrigin {
    pub channel: String,
    /// Whether they asked there aloud, so that it is told how they did.
    pub is_told: bool,
}

/// One request, within its transaction.
struct Turn<'a> {
    db: &'a mut Db,
    network: &'a str,
    request: &'a DailyRequest,
    own: Vec<Row>,
    /// Tries under the person's nick that are somebody else's.
    others: Vec<Row>,
}

/// Why a turn ended early.
#[derive(From)]
enum Stop {
    Refused(DailyRefusal),

    Failed(StoreError),
}

impl Turn<'_> {
    /// `has_stats` says whether a language's daily keeps history.
    async fn play(&mut self, has_stats: impl Fn(&str) -> bool) -> Result<DailyView, Stop> {
        let DailyRequest { person, play, prompt, .. } = self.request;
        let (mut row, is_new) = self.find_or_begin().await?;
        if !row.may_go_on() && !row.is_over {
            return Err(row.unsolved()?.map_or(DailyRefusal::Tried, DailyRefusal::RanOut).into());
        }
        self.keep_best_record(&mut row);
        let mut attempt: Try = from_json(row.state.as_deref().ok_or(DailyRefusal::Tried)?)?;
        let player = Player::Recorded(row.record());
        let mut entries = if is_new { attempt.begin(&player) } else { Vec::new() };
        let mut view = attempt.view(&person.name);
        if let Some(play) = play {
            let (events, played) =
                attempt.play(&player, play.clone(), *prompt).map_err(|refusal| {
                    let DailyRefusal::Move(refusal, view) = refusal else { return refusal };
                    DailyRefusal::Move(refusal, Box::new(row.view(*view)))
                })?;
            view = DailyView { events, ..attempt.view(&person.name) };
            entries.extend(played);
        }
        self.save(&mut row, &attempt, is_new).await?;
        if row.is_scored && has_stats(&row.language) {
            self.save_history(&row, attempt.id, entries).await?;
            if view.score.is_some() {
                view.streak = Some(self.db.current_streak(self.network, &row.record()).await?);
            }
        }
        if is_new && let Some(last) = self.own.first() {
            view.unsolved = last.unsolved()?;
        }
        Ok(row.view(DailyView { is_new, ..view }))
    }

    /// A try that is new is not saved yet.
    async fn find_or_begin(&mut self) -> Result<(Row, bool), Stop> {
        let (language, day) = match &self.request.which {
            Which::Latest => {
                return Ok((self.own.first().ok_or(DailyRefusal::NotBegun)?.clone(), false));
            }
            Which::Today { language } => (language, None),
            Which::Day { language, day } => (language, Some(*day)),
        };
        let today = self.db.daily_day().await?;
        let is_wanted = |row: &&Row| {
            row.language == *language
                && match day {
                    Some(day) if day != today => row.day == day && row.may_go_on(),
                    Some(_) => row.day == today,
                    // A move that comes too late must not be made in the next day's try.
                    None if self.request.play.is_some() && row.day == today.plus(-1) => {
                        row.is_scored && !row.is_over
                    }
                    None => row.day == today || row.is_scored && row.may_go_on(),
                }
        };
        if let Some(row) = self.own.iter().find(is_wanted) {
            return Ok((row.clone(), false));
        }

        let person = &self.request.person;
        let record = person.record.as_ref().ok_or(DailyRefusal::NeedsNick)?;
        let (day, language) = (day.unwrap_or(today), language.clone());
        let key = DailyKey { network: self.network.to_owned(), language };
        let (occasion, daily) = match self.db.daily_puzzle(&key, day).await? {
            Some((daily, true)) if day < today => (Occasion::Past(day), daily),
            Some((daily, false)) if day == today => (Occasion::Scored(day), daily),
            _ if day == today => return Err(DailyRefusal::Unavailable.into()),
            _ => return Err(DailyRefusal::NoSuchDay.into()),
        };
        let is_taken =
            |row: &Row| row.is_under(record) && row.day == today && row.language == key.language;
        if day == today && self.others.iter().any(is_taken) {
            return Err(DailyRefusal::NickTaken.into());
        }
        let row = Row {
            id: 0,
            language: key.language,
            day,
            is_scored: occasion.is_scored(),
            kind: record.kind.into(),
            folded_name: record.key.clone(),
            name: record.name.clone(),
            nick: person.name.clone(),
            state: Some(to_json(&Try::new(GameId(rand::random()), occasion, daily))?),
            is_over: false,
            is_late: false,
            is_named: false,
            shares_a_trace: None,
        };
        Ok((row, true))
    }

    /// Somebody who logs in during a try scores for their account, unless that has a try itself.
    fn keep_best_record(&self, row: &mut Row) {
        let person = &self.request.person;
        if let Some(record @ Record { kind: RecordKind::Verified, .. }) = &person.record
            && !row.is_over
            && !self.own.iter().any(|other| other.day == row.day && other.is_under(record))
        {
            row.kind = PlayerKind::Account;
            (row.folded_name, row.name) = (record.key.clone(), record.name.clone());
        }
    }

    async fn save(&mut self, row: &mut Row, attempt: &Try, is_new: bool) -> Result<()> {
        let DailyRequest { person, origin, .. } = self.request;
        if is_new && !row.is_scored {
            for earlier in self.own.iter().filter(|earlier| !earlier.is_scored) {
                self.db
                    .execute("DELETE FROM daily_tries WHERE id = ?", params![earlier.id])
                    .await?;
            }
        }
        let origin = origin.as_ref().filter(|_| row.is_scored && !row.is_over);
        let post_to = origin.filter(|origin| origin.is_told).map(|origin| &origin.channel);
        // The clock may stand still or go back, but this must become their latest.
        let (clock, latest) = (self.db.now.0.timestamp().as_microsecond(), self.own.first());
        let sql = "INSERT INTO daily_tries VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11,
                 max(?12, coalesce((SELECT touched_at + 1 FROM daily_tries WHERE id = ?13), 0)), ?14)
             ON CONFLICT DO UPDATE SET
                 kind = ?6, folded_name = ?7, name = ?8, nick = ?9, state = ?10, is_over = ?11,
                 touched_at = excluded.touched_at, post_to = coalesce(?14, post_to)
             RETURNING id";
        let params = params![
            (!is_new).then_some(row.id),
            self.network,
            row.language,
            row.day,
            row.is_scored,
            row.kind,
            row.folded_name,
            row.name,
            person.name,
            to_json(attempt)?,
            attempt.game().is_over(),
            clock,
            latest.map(|latest| latest.id),
            post_to
        ];
        (row.id,) = self.db.row(sql, params).await?;
        let sql = "INSERT OR IGNORE INTO daily_traces SELECT ?1, value FROM json_each(?2)
             WHERE (SELECT count(*) FROM daily_traces WHERE try_id = ?1) < ?3";
        self.db.execute(sql, params![row.id, to_json(&person.traces)?, MAX_TRACES]).await?;
        if is_new && let Some(DailyOrigin { channel, .. }) = origin {
            let table = TableKey { network: self.network.to_owned(), channel: channel.clone() };
            self.db.mark(&table, Topic::DailyPlayed, i64::MAX).await?;
        }
        Ok(())
    }

    async fn save_history(&mut self, row: &Row, game: GameId, entries: Vec<Entry>) -> Result<()> {
        if entries.is_empty() {
            return Ok(());
        }
        let mode = Mode::Daily { day: row.day, language: row.language.clone() };
        let nowhere = TableKey { network: self.network.to_owned(), channel: String::new() };
        self.db.save_history(&nowhere, &History { game, mode, entries }, Some(true)).await.map(drop)
    }
}

impl Store {
    /// Finds or begins the try, makes the move and saves it, all in one transaction.
    pub async fn play_daily(
        &self,
        network: &str,
        request: &DailyRequest,
        has_stats: impl Fn(&str) -> bool,
    ) -> Result<Result<DailyView, DailyRefusal>> {
        self.write(async |db| {
            let rows = db.candidates(network, &request.person).await?;
            let (own, others) = rows.into_iter().partition(|row| row.belongs_to(&request.person));
            match (Turn { db, network, request, own, others }).play(has_stats).await {
                Ok(view) => Ok(Ok(view)),
                Err(Stop::Refused(refusal)) => Ok(Err(refusal)),
                Err(Stop::Failed(error)) => Err(error),
            }
        })
        .await
    }
}
