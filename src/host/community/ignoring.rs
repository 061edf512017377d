//! `!ignore` and `!unignore`, and whom one table does not hear because of them.

use std::collections::VecDeque;
use std::time::Duration;

use jiff::{Span, SpanRelativeTo};

use super::{Answer, require_operator};
use crate::host::{StoreError, TableKey};
use crate::store::{Ignore, Store};
use crate::table::{HostCommand, Person, Rank};
use crate::text::{Command, Theme, nick_argument};

/// A nuisance has spoken lately, so the last few speakers are enough to tell who a name is.
const MAX_SPEAKERS: usize = 16;

pub(in crate::host) struct Ignoring {
    store: Option<Store>,
    ignores: Vec<Ignore>,
    /// The latest first.
    speakers: VecDeque<Person>,
}

impl Ignoring {
    pub async fn load(store: Option<Store>, key: &TableKey) -> Result<Self, StoreError> {
        let ignores = match &store {
            Some(store) => store.ignores(key).await?,
            None => Vec::new(),
        };
        Ok(Self { store, ignores, speakers: VecDeque::new() })
    }

    /// Whether the table should hear them. An operator is always heard.
    pub fn admits(&mut self, person: &Person, rank: Rank) -> bool {
        if self.speakers.front() != Some(person) {
            self.speakers.retain(|other| other.name != person.name);
            self.speakers.truncate(MAX_SPEAKERS - 1);
            self.speakers.push_front(person.clone());
        }
        rank >= Rank::Moderator
            || self.store.as_ref().is_none_or(|store| !store.is_ignored(&self.ignores, person))
    }

    pub async fn run(&mut self, request: &HostCommand, key: &TableKey, theme: &Theme) -> Answer {
        let store = self.store.as_ref().ok_or_else(|| theme.not_offered())?;
        require_operator(request, theme)?;
        let (name, time) = request.argument.split_once(' ').unwrap_or((&request.argument, ""));
        let name = nick_argument(name);
        let usage = || Ok(theme.help_on(request.command));
        let line = match (request.command, duration_of(time)) {
            _ if name.is_empty() => return usage(),
            (Command::Unignore, _) if store.unignore(key, name).await? => theme.unignored(name),
            (Command::Unignore, _) => return Err(theme.not_ignored().into()),
            (_, None) if !time.is_empty() => return usage(),
            (_, time) => {
                let is_named = |it: &&Person| it.name.to_lowercase() == name.to_lowercase();
                store.ignore(key, name, self.speakers.iter().find(is_named), time).await?;
                time.map_or_else(|| theme.ignored(name), |time| theme.ignored_for(name, time))
            }
        };
        self.ignores = store.ignores(key).await?;
        Ok(line)
    }
}

/// `30m`, `2 hours` or `1w`. A number alone is minutes.
fn duration_of(text: &str) -> Option<Duration> {
    let span: Span = text.parse().or_else(|_| format!("{text}m").parse()).ok()?;
    let time = span.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?;
    time.is_positive().then(|| time.unsigned_abs())
}
