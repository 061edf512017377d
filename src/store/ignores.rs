//! People whom a channel's operators have told the bot not to hear.

use std::time::Duration;

use super::sql::{for_table, from_json, integer, to_json};
use super::{Store, StoreError, TableKey};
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
    ) -> Result<(), StoreError> {
        let (name, now) = (name.to_lowercase(), self.now().unix());
        let until = time.map_or(i64::MAX, |time| now.saturating_add(integer(time.as_secs())));
        let marks: Vec<_> =
            person.into_iter().flat_map(Person::marks).chain([name.clone()]).collect();
        let query = for_table(table, "REPLACE INTO ignores VALUES (?, ?, ?, ?, ?)").bind(&name);
        self.execute(query.bind(to_json(&marks)?).bind(until)).await.map(drop)
    }

    /// Returns whether they were ignored.
    pub async fn unignore(&self, table: &TableKey, name: &str) -> Result<bool, StoreError> {
        let sql =
            "DELETE FROM ignores WHERE network = ? AND channel = ? AND name = ? AND until > ?";
        let query = for_table(table, sql).bind(name.to_lowercase()).bind(self.now().unix());
        Ok(self.execute(query).await? > 0)
    }

    pub async fn ignores(&self, table: &TableKey) -> Result<Vec<Ignore>, StoreError> {
        let rows: Vec<(String, i64)> =
            sqlx::query_as("SELECT marks, until FROM ignores WHERE network = ? AND channel = ?")
                .bind(&table.network)
                .bind(&table.channel)
                .fetch_all(&mut self.reader().await?.db)
                .await?;
        rows.into_iter()
            .map(|(marks, until)| Ok(Ignore { marks: from_json(&marks)?, until }))
            .collect()
    }

    pub fn is_ignored(&self, ignores: &[Ignore], person: &Person) -> bool {
        let covers = |it: &&Ignore| person.marks().iter().any(|mark| it.marks.contains(mark));
        ignores.iter().filter(covers).any(|it| it.until > self.now().unix())
    }
}
