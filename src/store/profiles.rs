//! One player's figures in every mode.

use std::slice;

use sqlx::AssertSqlSafe;

use super::daily::streaks::Streak;
use super::db::Db;
use super::error::Result;
use super::leaderboard::{Leaderboard, Standing};
use super::listings::Listing;
use super::players::StoredPlayer;
use super::rankings::Find;
use super::scope::{IN_SCOPE, Paging, Scope};
use super::sql::{params, to_json};
use crate::table::Record;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Who {
    Record(Record),
    /// As somebody typed it. An account is preferred to a nick, and a nick to a relayed name.
    Name(String),
}

/// One record's figures for all time, each ranked by its total. It has at least one of the three.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub name: String,
    pub games: Option<Standing>,
    pub open: Option<Standing>,
    pub daily: Option<Standing>,
    /// Puzzles solved in seated games.
    pub solves: u64,
    /// Seated games won since the last loss.
    pub win_streak: u64,
    pub daily_streak: Streak,
}

impl Db {
    pub async fn profile(&mut self, scope: &Scope, who: &Who) -> Result<Option<Profile>> {
        let Some(player) = self.player_in(scope, who).await? else { return Ok(None) };
        let scopes = slice::from_ref(scope);
        let mut standings = [None, None, None];
        for (standing, board) in standings.iter_mut().zip(Leaderboard::of_each_mode()) {
            let row = self.ranking(scopes, &board, Find::Player(player.id), Paging::first(1));
            *standing = row.await?.rows.pop();
        }
        let [games, open, daily] = standings;
        let sql = format!(
            "WITH mine AS MATERIALIZED (
                 SELECT game_id, won,
                        row_number() OVER (ORDER BY finished_at DESC, game_id DESC) AS age
                 FROM game_scores WHERE player_id = ?2 AND +mode = 'seated' AND {IN_SCOPE})
             SELECT (SELECT count(*) FROM mine CROSS JOIN played_puzzles USING (game_id)
                     WHERE +solver_id = ?2),
                    coalesce(min(age) FILTER (WHERE NOT won) - 1, count(*))
             FROM mine"
        );
        let params = params![Scope::json(scopes), player.id];
        let (solves, win_streak) = self.row(AssertSqlSafe(sql), params).await?;
        let (daily_streak, name) = (self.streak(&scope.network, player.id).await?, player.name);
        Ok(Some(Profile { name, games, open, daily, solves, win_streak, daily_streak }))
    }

    /// All of each player's results, unranked.
    pub async fn totals(&mut self, players: &[StoredPlayer]) -> Result<Listing> {
        let sql = "SELECT network, player, count(*) FILTER (WHERE seated) AS games_played,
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
         GROUP BY key ORDER BY key";
        let ids: Vec<_> = players.iter().map(|player| player.id.0).collect();
        self.list(sql, params![to_json(&ids)?]).await
    }

    /// Of the players whom `who` may mean, the first who has a result within the scope.
    pub(super) async fn player_in(
        &mut self,
        scope: &Scope,
        who: &Who,
    ) -> Result<Option<StoredPlayer>> {
        let candidates = match who {
            Who::Record(record) => Vec::from_iter(self.player_of(&scope.network, record).await?),
            Who::Name(name) => self.named(Some(&scope.network), name).await?,
        };
        for player in candidates {
            let sql =
                format!("SELECT 1 FROM game_scores WHERE player_id = ?2 AND {IN_SCOPE} LIMIT 1");
            let params = params![Scope::json(slice::from_ref(scope)), player.id];
            if self.exists(AssertSqlSafe(sql), params).await? {
                return Ok(Some(player));
            }
        }
        Ok(None)
    }
}
