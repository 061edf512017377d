//! Questions about players and finished games.

use sqlx::sqlite::SqliteRow;
use sqlx::{Row, SqliteConnection};

use super::names::{kind_word, search_name, split_kind};
use super::rows::{FinishedGame, GameFilter, PlayerId, Share, Standing, TableKey};
use crate::game::Money;
use crate::table::{Period, PlayerStats, Ranking, Record, RecordKind};

/// A query for [`Standing`]s.
macro_rules! standings {
    ($($rest:literal),+) => {
        concat!(
            "SELECT player_id, totals.network, kind, player,
                    games_played, games_won, total_winnings, best_game
             FROM totals JOIN player_names USING (player_id) ",
            $($rest),+
        )
    };
}

/// A query for the rows of [`FinishedGame`]s, given one for their ids.
macro_rules! games {
    ($ids:literal) => {
        concat!(
            "SELECT * FROM game_results WHERE game_id IN (",
            $ids,
            ") ORDER BY game_id DESC, won DESC, winnings DESC, player"
        )
    };
}

/// Each order is that of an index, so that nothing is sorted.
pub(super) fn top_query(by: Ranking) -> &'static str {
    macro_rules! ordered {
        ($order:literal) => {
            standings!(
                "WHERE totals.network = ? AND period = iif(?, strftime('%Y-%m'), 'all') ORDER BY ",
                $order,
                ", player_id LIMIT ?"
            )
        };
    }
    match by {
        Ranking::Total => ordered!("total_winnings DESC"),
        Ranking::BestGame => ordered!("best_game DESC"),
        Ranking::Wins => ordered!("games_won DESC, total_winnings DESC"),
    }
}

pub(super) async fn top(
    db: &mut SqliteConnection,
    network: &str,
    by: Ranking,
    period: Period,
    count: usize,
) -> sqlx::Result<Vec<Standing>> {
    let query = sqlx::query(top_query(by)).bind(network).bind(period == Period::ThisMonth);
    query.bind(limit(count)).try_map(standing).fetch_all(db).await
}

pub(super) async fn of_record(
    db: &mut SqliteConnection,
    network: &str,
    record: &Record,
) -> sqlx::Result<Vec<Standing>> {
    sqlx::query(standings!(
        "WHERE period = 'all' AND player_id = (
             SELECT id FROM players WHERE network = ? AND kind = ? AND folded_name = ?)"
    ))
    .bind(network)
    .bind(kind_word(record.kind))
    .bind(&record.key)
    .try_map(standing)
    .fetch_all(db)
    .await
}

/// The records that a typed name may mean: accounts first, then the closest spelling.
pub(super) async fn named(
    db: &mut SqliteConnection,
    network: Option<&str>,
    typed: &str,
) -> sqlx::Result<Vec<Standing>> {
    let (name, kind) = split_kind(typed);
    sqlx::query(standings!(
        "WHERE period = 'all' AND search_name = ?1
           AND (?2 IS NULL OR totals.network = ?2) AND (?3 IS NULL OR kind = ?3)
         ORDER BY totals.network, kind, player = ?4 COLLATE NOCASE DESC"
    ))
    .bind(search_name(name))
    .bind(network)
    .bind(kind.map(kind_word))
    .bind(name)
    .try_map(standing)
    .fetch_all(db)
    .await
}

pub(super) async fn networks(db: &mut SqliteConnection) -> sqlx::Result<Vec<String>> {
    // Steps from each network to the next in the index, where DISTINCT would read every player.
    sqlx::query_scalar(
        "WITH RECURSIVE networks (name) AS (
             SELECT min(network) FROM players
             UNION ALL
             SELECT (SELECT min(network) FROM players WHERE network > networks.name)
             FROM networks WHERE name IS NOT NULL)
         SELECT name FROM networks WHERE name IS NOT NULL",
    )
    .fetch_all(db)
    .await
}

/// Reads no more than `count` games of each table, however busy the others are.
pub(super) async fn recent(
    db: &mut SqliteConnection,
    tables: &[TableKey],
    count: usize,
) -> sqlx::Result<Vec<FinishedGame>> {
    let tables: serde_json::Value =
        tables.iter().map(|table| serde_json::json!([table.network, table.channel])).collect();
    let query = sqlx::query(games!(
        "SELECT DISTINCT games.id FROM json_each(?1) AS wanted CROSS JOIN games ON games.id IN (
             SELECT id FROM games INDEXED BY games_by_channel
             WHERE network = wanted.value ->> 0 AND channel = wanted.value ->> 1
               AND top_winnings IS NOT NULL
             ORDER BY id DESC LIMIT ?2)
         ORDER BY games.id DESC LIMIT ?2"
    ));
    finished_games(query.bind(tables.to_string()).bind(limit(count)).fetch_all(db).await?)
}

pub(super) async fn games(
    db: &mut SqliteConnection,
    filter: &GameFilter,
    count: usize,
) -> sqlx::Result<Vec<FinishedGame>> {
    let player = filter.player.as_deref().map(split_kind);
    let rows = sqlx::query(games!(
        "SELECT id FROM games
         WHERE top_winnings IS NOT NULL
           AND (?1 IS NULL OR network = ?1) AND (?2 IS NULL OR channel = ?2 COLLATE NOCASE)
           AND (?3 IS NULL OR id IN (
               SELECT game_id FROM players JOIN results ON player_id = players.id
               WHERE search_name = ?3 AND (?4 IS NULL OR kind = ?4)))
         ORDER BY id DESC LIMIT ?5"
    ))
    .bind(&filter.network)
    .bind(&filter.channel)
    .bind(player.map(|(name, _)| search_name(name)))
    .bind(player.and_then(|(_, kind)| kind).map(kind_word))
    .bind(limit(count))
    .fetch_all(db)
    .await?;
    finished_games(rows)
}

fn limit(count: usize) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}

fn standing(row: SqliteRow) -> sqlx::Result<Standing> {
    let verified = row.try_get::<&str, _>("kind")? == kind_word(RecordKind::Verified);
    Ok(Standing {
        id: PlayerId(row.try_get("player_id")?),
        network: row.try_get("network")?,
        kind: if verified { RecordKind::Verified } else { RecordKind::Claimed },
        stats: PlayerStats {
            name: row.try_get("player")?,
            games_played: row.try_get("games_played")?,
            games_won: row.try_get("games_won")?,
            total_winnings: Money(row.try_get("total_winnings")?),
            best_game: Money(row.try_get("best_game")?),
        },
    })
}

fn finished_games(rows: Vec<SqliteRow>) -> sqlx::Result<Vec<FinishedGame>> {
    let mut games: Vec<FinishedGame> = Vec::new();
    for row in rows {
        let id = row.try_get("game_id")?;
        let share = Share {
            player: row.try_get("player")?,
            winnings: Money(row.try_get("winnings")?),
            won: row.try_get("won")?,
        };
        match games.last_mut() {
            Some(game) if game.id == id => game.players.push(share),
            _ => games.push(FinishedGame {
                id,
                table: TableKey {
                    network: row.try_get("network")?,
                    channel: row.try_get("channel")?,
                },
                format: row.try_get("format")?,
                finished_at: row.try_get("finished_at")?,
                players: vec![share],
            }),
        }
    }
    Ok(games)
}
