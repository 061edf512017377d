//! What a channel does beside its games: it plans nights, writes puzzles, and ignores nuisances.

mod ignoring;
mod nights;
mod submissions;

pub(super) use ignoring::Ignoring;

use super::{Host, StoreError, TableConfig, TableKey};
use crate::store::Store;
use crate::table::{HostCommand, Rank, Venue};
use crate::text::{Command, Line, Theme};

type Answer = Result<Vec<Line>, Refusal>;

#[derive(Debug)]
pub(super) enum Refusal {
    Because(Line),
    Store(StoreError),
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

impl From<Line> for Refusal {
    fn from(reason: Line) -> Self {
        Self::Because(reason)
    }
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
    store: Store,
    key: TableKey,
    config: TableConfig,
}

impl Host {
    /// `None` without a store.
    pub(super) fn community(&self, key: &TableKey) -> Option<Community> {
        let (store, config) = (self.store.clone()?, self.registry.config(key)?);
        Some(Community { store, key: key.clone(), config })
    }
}

impl Community {
    pub async fn run(&self, request: &HostCommand) -> Answer {
        let theme = self.theme();
        match request.command {
            Command::Night => self.night(request).await,
            Command::Submit if request.asker.venue == Venue::Channel => {
                Err(theme.submit_in_private().into())
            }
            Command::Submit => {
                let (category, text) = request.argument.split_once(':').unwrap_or_default();
                Ok(vec![self.submit(&request.asker.person, category, text).await?])
            }
            _ if request.asker.venue == Venue::Channel => Err(theme.review_in_private().into()),
            _ => self.review(request).await,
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
