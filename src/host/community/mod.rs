//! What a channel does beside its games: it looks up records, plans nights and writes puzzles.
//! A table passes such commands on unread.

mod admin;
mod ignoring;
mod members;
mod news;
mod nights;
mod stats;
mod submissions;
mod wording;

pub(super) use ignoring::Ignoring;

use derive_more::From;

use super::{Host, StoreError, TableConfig, TableKey};
use crate::store::Store;
use crate::table::{Asker, HostCommand, HostInput, Rank, Venue};
use crate::text::{Command, Line, Theme};

type Answer = Result<Line, Refusal>;

#[derive(Debug, From)]
pub(super) enum Refusal {
    Because(Line),
    Store(StoreError),
}

impl Refusal {
    pub fn reason(self, theme: &Theme) -> Line {
        match self {
            Self::Because(reason) => reason,
            Self::Store(error) => {
                tracing::warn!("a command failed: {error}");
                theme.stats_unavailable()
            }
        }
    }
}

/// One channel, as its commands see it.
pub(super) struct Community {
    host: Host,
    store: Store,
    key: TableKey,
    config: TableConfig,
}

impl Host {
    /// `None` without a store.
    pub(super) fn community(&self, key: &TableKey) -> Option<Community> {
        let (store, config) = (self.store.clone()?, self.registry.config(key)?);
        Some(Community { host: self.clone(), store, key: key.clone(), config })
    }
}

impl Community {
    pub async fn answer(self, mut request: HostCommand) -> Vec<HostInput> {
        let (answer, private) = match request.command {
            Command::Reload | Command::Status | Command::Retire if request.rank == Rank::Admin => {
                self.for_admin(&request).await
            }
            _ => (self.run(&request).await, Vec::new()),
        };
        let answered = answered(request.clone(), answer, self.theme());
        request.asker.venue = Venue::Private;
        vec![answered, HostInput::Answered(Box::new(request), Ok(private))]
    }

    async fn run(&self, request: &HostCommand) -> Answer {
        let HostCommand { asker: Asker { person, venue }, command, argument, .. } = request;
        let theme = self.theme();
        match command {
            Command::Stats | Command::Top | Command::Season | Command::Last
                if !self.config.settings.stats =>
            {
                Err(theme.stats_are_off().into())
            }
            Command::Stats => self.stats(person, argument).await,
            Command::Top => self.top(argument).await,
            Command::Season => self.season(person).await,
            Command::Last => self.last().await,
            Command::Night => self.night(request).await,
            Command::Reload | Command::Status | Command::Retire => Err(theme.admins_only().into()),
            Command::Submit if *venue == Venue::Channel => Err(theme.submit_in_private().into()),
            Command::Submit => {
                let (category, text) = argument.split_once(':').unwrap_or_default();
                self.submit(person, category, text).await
            }
            Command::Review | Command::Approve | Command::Reject => self.review(request).await,
            _ => self.for_member(*command, person, argument).await,
        }
    }

    fn theme(&self) -> &Theme {
        &self.config.settings.theme
    }
}

/// In private, an operator is one only for a channel that they name.
fn require_operator(request: &HostCommand, theme: &Theme) -> Result<(), Line> {
    match request.asker.venue {
        _ if request.rank >= Rank::Moderator => Ok(()),
        Venue::Channel => Err(theme.moderators_only()),
        Venue::Private => Err(theme.sentences([theme.moderators_only(), theme.add_the_channel()])),
    }
}

pub(super) fn answered(request: HostCommand, answer: Answer, theme: &Theme) -> HostInput {
    let answer = answer.map(|line| vec![line]).map_err(|refusal| refusal.reason(theme));
    HostInput::Answered(Box::new(request), answer)
}
