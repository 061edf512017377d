//! One player's figures in every mode.

use sqlx::SqliteConnection;

use super::daily;
use super::players::{self, StoredPlayer};
use super::rankings::Boards;
use super::scope::Scope;
use crate::table::records::{Day, Games, Leaderboard, Profile, Standing, Who};

/// Of the players whom `who` may mean, the first who has a result within the scope.
pub(super) async fn find(
    db: &mut SqliteConnection,
    scope: &Scope,
    who: &Who,
    today: Day,
) -> sqlx::Result<Option<(StoredPlayer, Profile)>> {
    let candidates = match who {
        Who::Record(record) => {
            Vec::from_iter(players::of_record(db, &scope.network, record).await?)
        }
        Who::Name(name) => players::named(db, Some(&scope.network), name).await?,
    };
    for player in candidates {
        if let Some(profile) = profile(db, scope, &player, today).await? {
            return Ok(Some((player, profile)));
        }
    }
    Ok(None)
}

async fn profile(
    db: &mut SqliteConnection,
    scope: &Scope,
    player: &StoredPlayer,
    today: Day,
) -> sqlx::Result<Option<Profile>> {
    let games = standing(db, scope, player, Games::default(), today).await?;
    let open = standing(db, scope, player, Games::Open, today).await?;
    let daily = standing(db, scope, player, Games::Daily, today).await?;
    if games.is_none() && open.is_none() && daily.is_none() {
        return Ok(None);
    }
    let (solves, win_streak) = sqlx::query_as(
        "WITH mine AS MATERIALIZED (
             SELECT game_id, won, row_number() OVER (ORDER BY finished_at DESC, id DESC) AS age
             FROM results CROSS JOIN games ON games.id = game_id
             WHERE player_id = ?1 AND mode = 'seated'
               AND (?2 IS NULL OR channel IN (SELECT value FROM json_each(?2))))
         SELECT (SELECT count(*) FROM mine CROSS JOIN played_puzzles USING (game_id)
                 WHERE +solver_id = ?1),
                coalesce(min(age) FILTER (WHERE NOT won) - 1, count(*))
         FROM mine",
    )
    .bind(player.id)
    .bind(scope.channels_json())
    .fetch_one(&mut *db)
    .await?;
    let daily_streak = daily::streak(db, player.id, today).await?;
    let name = player.name.clone();
    Ok(Some(Profile { name, games, open, daily, solves, win_streak, daily_streak }))
}

/// For all time.
pub(super) async fn standing(
    db: &mut SqliteConnection,
    scope: &Scope,
    player: &StoredPlayer,
    games: Games,
    today: Day,
) -> sqlx::Result<Option<Standing>> {
    let board = Leaderboard { games, ..Leaderboard::default() };
    let boards = Boards::find(db, scope, &board, today).await?;
    Ok(boards.row_of(db, player.id).await?.map(Standing::from))
}
