//! What a front end may read without going through a table.

pub use crate::store::{
    DailyStanding, DailyStandings, Find, GameSummary, Games, Leaderboard, NightPlan, Page, Paging,
    Period, Profile, PuzzleSummary, Ranking, ReaderGuard, Scope, SeasonPlace, SeatSummary,
    Standing, Who,
};

use super::{Host, StoreError};
use crate::store::ChannelScope;

impl Host {
    /// `None` if the host has no store.
    pub async fn stats(&self) -> Result<Option<ReaderGuard<'_>>, StoreError> {
        let Some(store) = &self.store else { return Ok(None) };
        store.stats().await.map(Some)
    }

    /// What was last saved of each of the network's channels, by its name.
    pub async fn channel_states(&self, network: &str) -> Result<Vec<(String, String)>, StoreError> {
        let Some(store) = &self.store else { return Ok(Vec::new()) };
        store.reader().await?.channel_states(network).await
    }

    /// What the public may read: for each network that has a listed channel, the games that those
    /// channels played in public. A channel with `list_if_secret` has all of its games.
    pub fn public_scopes(&self) -> Vec<Scope> {
        let mut scopes: Vec<Scope> = Vec::new();
        for (key, scenes) in self.tables() {
            if !scenes.borrow().as_ref().is_some_and(|scene| scene.listed) {
                continue;
            }
            let with_secret =
                self.registry.config(&key).is_some_and(|it| it.settings.list_if_secret);
            let channel = ChannelScope { name: key.channel, with_secret };
            match scopes.last_mut().filter(|scope| scope.network == key.network) {
                Some(scope) => scope.channels.get_or_insert_default().push(channel),
                None => scopes.push(Scope { network: key.network, channels: Some(vec![channel]) }),
            }
        }
        scopes
    }
}
