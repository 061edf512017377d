//! The stats that a front end may read without going through a table. Each method is that
//! of [`Store`](crate::store::Store), and finds nothing if the host has no store.

pub use crate::store::{DailyStanding, DailyStandings, Page, Paging, Scope};

use super::{Host, StoreError};
use crate::table::records::{Day, GameSummary, Leaderboard, Profile, Standing};

impl Host {
    pub async fn standings(
        &self,
        scope: &Scope,
        board: &Leaderboard,
        search: &str,
        paging: Paging,
    ) -> Result<Page<Standing>, StoreError> {
        let Some(store) = &self.store else { return Ok(Page::default()) };
        store.standings(scope, board, search, paging).await
    }

    pub async fn profile(&self, scope: &Scope, name: &str) -> Result<Option<Profile>, StoreError> {
        let Some(store) = &self.store else { return Ok(None) };
        store.profile(scope, name).await
    }

    pub async fn past_games(
        &self,
        scopes: &[Scope],
        player: Option<&str>,
        paging: Paging,
    ) -> Result<Page<GameSummary>, StoreError> {
        let Some(store) = &self.store else { return Ok(Page::default()) };
        store.past_games(scopes, player, paging).await
    }

    pub async fn past_game(
        &self,
        scopes: &[Scope],
        id: i64,
    ) -> Result<Option<GameSummary>, StoreError> {
        let Some(store) = &self.store else { return Ok(None) };
        store.past_game(scopes, id).await
    }

    pub async fn daily_standings(
        &self,
        network: &str,
        day: Option<Day>,
        paging: Paging,
    ) -> Result<Option<DailyStandings>, StoreError> {
        let Some(store) = &self.store else { return Ok(None) };
        store.daily_standings(network, day, paging).await
    }
}
