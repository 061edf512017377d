//! One player's figures in every mode.

use std::slice;

use sqlx::AssertSqlSafe;

use super::daily::streaks;
use super::error::StoreError;
use super::listings::Listing;
use super::players::{self, StoredPlayer};
use super::rankings::Find;
use super::reader::Reader;
use super::scope::{IN_SCOPE, Paging, Scope};
use crate::table::records::{Games, Leaderboard, Profile, Standing, Who};

impl Reader {
    pub async fn profile(
        &mut self,
        scope: &Scope,
        who: &Who,
    ) -> Result<Option<Profile>, StoreError> {
        let Some(player) = self.player_in(scope, who).await? else { return Ok(None) };
        let scopes = slice::from_ref(scope);
        let mut standings = [None, None, None];
        let modes = [Games::default(), Games::Open, Games::Daily];
        for (standing, games) in standings.iter_mut().zip(modes) {
            let board = Leaderboard { games, ..Leaderboard::default() };
            let row = self.ranking(scopes, &board, Find::Player(player.id), Paging::first(1));
            *standing = row.await?.rows.pop().map(Standing::from);
        }
        let [games, open, daily] = standings;
        let (solves, win_streak) = sqlx::query_as(AssertSqlSafe(format!(
            "WITH mine AS MATERIALIZED (
                 SELECT game_id, won,
                        row_number() OVER (ORDER BY finished_at DESC, game_id DESC) AS age
                 FROM game_scores WHERE player_id = ?2 AND +mode = 'seated' AND {IN_SCOPE})
             SELECT (SELECT count(*) FROM mine CROSS JOIN played_puzzles USING (game_id)
                     WHERE +solver_id = ?2),
                    coalesce(min(age) FILTER (WHERE NOT won) - 1, count(*))
             FROM mine"
        )))
        .bind(Scope::json(scopes))
        .bind(player.id)
        .fetch_one(&mut self.db)
        .await?;
        let daily_streak =
            streaks::of_player(&mut self.db, &scope.network, player.id, &self.now).await?;
        let name = player.name;
        Ok(Some(Profile { name, games, open, daily, solves, win_streak, daily_streak }))
    }

    /// All of each player's results, unranked.
    pub async fn totals(&mut self, players: &[StoredPlayer]) -> Result<Listing, StoreError> {
        let query = sqlx::query(
        "SELECT network, player, count(*) FILTER (WHERE seated) AS games_played,
                count(*) FILTER (WHERE seated AND won) AS games_won,
                CAST(total(seated * winnings) AS INTEGER) AS total_winnings,
                coalesce(max(seated * winnings), 0) AS best_game, kind,
                count(*) FILTER (WHERE open AND won) AS open_solves,
                CAST(total(open * winnings) AS INTEGER) AS open_winnings,
                count(*) FILTER (WHERE daily) AS dailies_played,
                count(*) FILTER (WHERE daily AND won) AS dailies_solved,
                CAST(total(daily * winnings) AS INTEGER) AS daily_score
         FROM json_each(?1) JOIN player_names ON player_id = value LEFT JOIN (
             SELECT player_id, won, winnings, mode = 'seated' AS seated, mode = 'open' AS open, mode = 'daily' AS daily
             FROM game_scores WHERE player_id IN (SELECT value FROM json_each(?1))) USING (player_id)
         GROUP BY key ORDER BY key",
    );
        let ids: Vec<_> = players.iter().map(|player| player.id.0).collect();
        self.list(query.bind(format!("{ids:?}"))).await
    }

    /// Of the players whom `who` may mean, the first who has a result within the scope.
    pub(super) async fn player_in(
        &mut self,
        scope: &Scope,
        who: &Who,
    ) -> Result<Option<StoredPlayer>, StoreError> {
        let candidates = match who {
            Who::Record(record) => {
                Vec::from_iter(players::of_record(&mut self.db, &scope.network, record).await?)
            }
            Who::Name(name) => self.named(Some(&scope.network), name).await?,
        };
        for player in candidates {
            let sql =
                format!("SELECT 1 FROM game_scores WHERE player_id = ?2 AND {IN_SCOPE} LIMIT 1");
            let query = sqlx::query(AssertSqlSafe(sql)).bind(Scope::json(slice::from_ref(scope)));
            if query.bind(player.id).fetch_optional(&mut self.db).await?.is_some() {
                return Ok(Some(player));
            }
        }
        Ok(None)
    }
}
