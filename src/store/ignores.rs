//! People whom a channel's operators have told the bot not to hear.

use std::time::Duration;

use super::error::Result;
use super::sql::{from_json, integer, params, to_json};
use super::{Store, TableKey};
use crate::table::Person;

/// One person, by everything that they are known by.
#[derive(Clone, Debug)]
pub struct Ignore {
    marks: Vec<String>,
    until: i64,
}

impl Store {
    /// `person` is whoever last spoke under that name, if anybody did.
    pub async fn ignore(
        &self,
        table: &TableKey,
        name: &str,
        person: Option<&Person>,
        time: Option<Duration>,
    ) -> Result<()> {
        let (name, now) = (name.to_lowercase(), self.now().unix());
        let until = time.map_or(i64::MAX, |time| now.saturating_add(integer(time.as_secs())));
        let marks: Vec<_> =
            person.into_iter().flat_map(Person::marks).chain([name.clone()]).collect();
        let params = params![table.network, table.channel, name, to_json(&marks)?, until];
        self.execute("REPLACE INTO ignores VALUES (?, ?, ?, ?, ?)", params).await
    }

    /// Returns whether they were ignored.
    pub async fn unignore(&self, table: &TableKey, name: &str) -> Result<bool> {
        let sql =
            "DELETE FROM ignores WHERE network = ? AND channel = ? AND name = ? AND until > ?";
        let params = params![table.network, table.channel, name.to_lowercase(), self.now().unix()];
        Ok(self.rows_changed(sql, params).await? > 0)
    }

    pub async fn ignores(&self, table: &TableKey) -> Result<Vec<Ignore>> {
        let sql = "SELECT marks, until FROM ignores WHERE network = ? AND channel = ?";
        let rows = self.reader().await?.rows(sql, params![table.network, table.channel]).await?;
        let ignore = |(marks, until): (String, _)| Ok(Ignore { marks: from_json(&marks)?, until });
        rows.into_iter().map(ignore).collect()
    }

    pub fn is_ignored(&self, ignores: &[Ignore], person: &Person) -> bool {
        let covers = |it: &&Ignore| person.marks().iter().any(|mark| it.marks.contains(mark));
        ignores.iter().filter(covers).any(|it| it.until > self.now().unix())
    }
}
