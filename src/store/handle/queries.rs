//! What the bot asks of its [`Store`] apart from loading and saving tables.

use sqlx::SqliteConnection;

use super::Store;
use crate::store::daily::{self, DailyStandings};
use crate::store::error::StoreError;
use crate::store::key::TableKey;
use crate::store::rankings::Boards;
use crate::store::schedule::{self, DailyPlan, Withheld};
use crate::store::scope::{Page, Paging, Scope};
use crate::store::{games, profiles, requests};
use crate::table::Record;
use crate::table::records::{
    DailyPuzzle, DailyStatus, Day, GameSummary, Leaderboard, Mode, Profile, Standing, StoreRequest,
    StoreResponse, Who,
};

impl Store {
    pub async fn request(
        &self,
        table: &TableKey,
        request: &StoreRequest,
    ) -> Result<StoreResponse, StoreError> {
        let now = self.now();
        if requests::writes(request) {
            self.transaction(async |db| requests::answer(db, table, request, &now).await).await
        } else {
            self.query(async |db| requests::answer(db, table, request, &now).await).await
        }
    }

    pub async fn withheld(&self, network: &str) -> Result<Withheld, StoreError> {
        self.with_path(schedule::withheld(&mut *self.reader().await?, network, self.today()).await)
    }

    pub async fn daily_plan(&self, network: &str) -> Result<DailyPlan, StoreError> {
        self.with_path(schedule::plan(&mut *self.reader().await?, network, self.today()).await)
    }

    /// Changes nothing if the day has a puzzle.
    pub async fn schedule_daily(
        &self,
        network: &str,
        daily: &DailyPuzzle,
        fingerprint: u64,
    ) -> Result<(), StoreError> {
        let now = self.now();
        self.transaction(async |db| schedule::save(db, network, daily, fingerprint, &now).await)
            .await
    }

    pub async fn daily_status(
        &self,
        network: &str,
        record: &Record,
    ) -> Result<DailyStatus, StoreError> {
        self.query(async |db| daily::status(db, network, record, &self.now()).await).await
    }

    /// Of one day, or of today. `None` for a day that is to come, or is past and had no puzzle.
    pub async fn daily_standings(
        &self,
        network: &str,
        day: Option<Day>,
        paging: Paging,
    ) -> Result<Option<DailyStandings>, StoreError> {
        let today = self.today();
        let day = day.unwrap_or(today);
        self.query(async |db| daily::standings(db, network, day, paging, today).await).await
    }

    /// `search` is a part of a name, in any case. Ranks are those of the whole leaderboard.
    pub async fn standings(
        &self,
        scope: &Scope,
        board: &Leaderboard,
        search: &str,
        paging: Paging,
    ) -> Result<Page<Standing>, StoreError> {
        self.query(async |db| {
            let boards = Boards::find(db, scope, board, self.today()).await?;
            Ok(boards.page(db, search, paging).await?.map(Standing::from))
        })
        .await
    }

    pub async fn profile(&self, scope: &Scope, name: &str) -> Result<Option<Profile>, StoreError> {
        let who = Who::Name(name.to_owned());
        let found = self.query(async |db| profiles::find(db, scope, &who, self.today()).await);
        Ok(found.await?.map(|(_, profile)| profile))
    }

    /// Seated games that were played to the end or counted, newest first, without their puzzles.
    /// `player` is a name, which means whom it does to [`Self::profile`].
    pub async fn past_games(
        &self,
        scopes: &[Scope],
        player: Option<&str>,
        paging: Paging,
    ) -> Result<Page<GameSummary>, StoreError> {
        self.query(async |db| {
            let Some(name) = player else { return games::page(db, scopes, None, paging).await };
            let (who, mut players) = (Who::Name(name.to_owned()), Vec::new());
            for scope in scopes {
                let found = profiles::find(db, scope, &who, self.today()).await?;
                players.extend(found.map(|(player, _)| player.id));
            }
            games::page(db, scopes, Some(&players), paging).await
        })
        .await
    }

    /// A seated game that has ended, if it is within one of the scopes.
    pub async fn past_game(
        &self,
        scopes: &[Scope],
        id: i64,
    ) -> Result<Option<GameSummary>, StoreError> {
        let game = self.query(async |db| games::by_id(db, id).await).await?;
        Ok(game.filter(|game| {
            matches!(game.mode, Mode::Seated { .. })
                && game.end.is_some()
                && scopes.iter().any(|scope| scope.contains(&game.network, &game.channel))
        }))
    }

    async fn query<T>(
        &self,
        work: impl AsyncFnOnce(&mut SqliteConnection) -> sqlx::Result<T>,
    ) -> Result<T, StoreError> {
        let _turn = self.0.queries.lock().await;
        self.with_path(work(&mut *self.reader().await?).await)
    }
}
