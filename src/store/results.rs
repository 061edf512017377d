//! Paying for a finished game, exactly once.

use sqlx::SqliteConnection;

use super::names::{kind_word, search_name};
use super::rows::TableKey;
use crate::table::{GameResult, Milestone, PlayerResult, Record};

/// Must be called within a transaction.
pub(super) async fn pay(
    db: &mut SqliteConnection,
    table: &TableKey,
    result: &GameResult,
) -> sqlx::Result<Vec<Milestone>> {
    let token = result.id.0.cast_signed();
    let unpaid: Option<i64> = sqlx::query_scalar(
        "INSERT INTO games (token, network, channel, format)
         SELECT ?1, ?2, ?3, ?4 WHERE NOT EXISTS (SELECT 1 FROM games WHERE token = ?1)
         RETURNING id",
    )
    .bind(token)
    .bind(&table.network)
    .bind(&table.channel)
    .bind(&result.format)
    .fetch_optional(&mut *db)
    .await?;
    if let Some(game) = unpaid {
        for player in &result.players {
            credit(db, &table.network, game, player).await?;
        }
    }
    let mut reached = Vec::new();
    for player in &result.players {
        reached.extend(milestones(db, token, &player.record).await?);
    }
    Ok(reached)
}

async fn credit(
    db: &mut SqliteConnection,
    network: &str,
    game: i64,
    PlayerResult { record, winnings, won }: &PlayerResult,
) -> sqlx::Result<()> {
    sqlx::query(
        "INSERT INTO players (network, kind, folded_name, search_name, name)
         VALUES (?1, ?2, ?3, ?4, ?5)
         ON CONFLICT DO UPDATE SET search_name = ?4, name = ?5;

         INSERT INTO results (game_id, player_id, winnings, won)
         SELECT ?6, id, ?7, ?8 FROM players WHERE network = ?1 AND kind = ?2 AND folded_name = ?3",
    )
    .bind(network)
    .bind(kind_word(record.kind))
    .bind(&record.key)
    .bind(search_name(&record.name))
    .bind(&record.name)
    .bind(game)
    .bind(i64::try_from(winnings.0).unwrap_or(i64::MAX))
    .bind(won)
    .execute(db)
    .await
    .map(drop)
}

/// Only earlier games are compared, so asking again gives the same answer.
async fn milestones(
    db: &mut SqliteConnection,
    token: i64,
    record: &Record,
) -> sqlx::Result<impl Iterator<Item = Milestone> + use<>> {
    let (personal, channel): (Option<bool>, Option<bool>) = sqlx::query_as(
        "SELECT winnings > (
                    SELECT max(winnings) FROM results
                    WHERE player_id = players.id AND +game_id < game.id),
                winnings = top_winnings AND winnings > (
                    SELECT max(top_winnings) FROM games
                    WHERE network = game.network AND channel = game.channel AND +id < game.id)
         FROM games AS game
         JOIN players ON players.network = game.network AND kind = ? AND folded_name = ?
         JOIN results ON game_id = game.id AND player_id = players.id
         WHERE token = ?",
    )
    .bind(kind_word(record.kind))
    .bind(&record.key)
    .bind(token)
    .fetch_optional(db)
    .await?
    .unwrap_or_default();
    let personal = (personal == Some(true)).then(|| Milestone::PersonalBest(record.clone()));
    let channel = (channel == Some(true)).then(|| Milestone::ChannelRecord(record.clone()));
    Ok(personal.into_iter().chain(channel))
}
