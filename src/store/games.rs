//! Reading past games.

use jiff::Timestamp;
use serde_json::json;
use sqlx::{FromRow, SqliteConnection};

use super::key::TableKey;
use super::players::{PlayerId, PlayerKind};
use super::scope::{Page, Paging, Scope};
use super::sql::{decoded, integer};
use crate::game::Money;
use crate::table::records::{GameSummary, Mode, PuzzleSummary, SeatSummary, SeatedPlayer};

/// The seated games within these scopes that were played to the end or counted, newest first.
/// With `players`, only those that counted for one of them.
pub(super) async fn page(
    db: &mut SqliteConnection,
    scopes: &[Scope],
    players: Option<&[PlayerId]>,
    paging: Paging,
) -> sqlx::Result<Page<GameSummary>> {
    let mut found = Vec::new();
    for scope in scopes {
        match players {
            None => found.extend(latest(db, scope, paging.depth()).await?),
            Some(players) => {
                for &player in players {
                    found.extend(latest_of(db, scope, player, paging.depth()).await?);
                }
            }
        }
    }
    found.sort_unstable_by(|a, b| b.cmp(a));
    found.dedup();
    let ids = paging.page(found.into_iter().skip(paging.offset).map(|(_, id)| id).collect());
    let mut rows = Vec::new();
    for id in ids.rows {
        rows.extend(without_puzzles(db, id).await?);
    }
    Ok(Page { rows, has_more: ids.has_more })
}

/// Finishing times and ids. It reads at most `count` games of a channel, however busy the rest are.
async fn latest(
    db: &mut SqliteConnection,
    scope: &Scope,
    count: usize,
) -> sqlx::Result<Vec<(String, i64)>> {
    let channels = match &scope.channels {
        Some(channels) => json!(channels).to_string(),
        None => {
            let all = "SELECT json_group_array(DISTINCT channel) FROM games WHERE network = ?";
            sqlx::query_scalar(all).bind(&scope.network).fetch_one(&mut *db).await?
        }
    };
    sqlx::query_as(
        "SELECT finished_at, games.id FROM json_each(?2) AS wanted CROSS JOIN games ON games.id IN (
             SELECT id FROM games INDEXED BY games_by_channel
             WHERE network = ?1 AND channel = wanted.value AND mode = 'seated'
               AND (outcome = 'finished' OR top_winnings IS NOT NULL)
             ORDER BY id DESC LIMIT ?3)
         ORDER BY finished_at DESC, games.id DESC LIMIT ?3",
    )
    .bind(&scope.network)
    .bind(channels)
    .bind(integer(count))
    .fetch_all(db)
    .await
}

async fn latest_of(
    db: &mut SqliteConnection,
    scope: &Scope,
    player: PlayerId,
    count: usize,
) -> sqlx::Result<Vec<(String, i64)>> {
    sqlx::query_as(
        "SELECT finished_at, id FROM results CROSS JOIN games ON id = game_id
         WHERE player_id = ?1 AND network = ?2 AND mode = 'seated'
           AND (?3 IS NULL OR channel IN (SELECT value FROM json_each(?3)))
         ORDER BY finished_at DESC, id DESC LIMIT ?4",
    )
    .bind(player)
    .bind(&scope.network)
    .bind(scope.channels_json())
    .bind(integer(count))
    .fetch_all(db)
    .await
}

/// The table's last game to end.
pub(super) async fn last(
    db: &mut SqliteConnection,
    table: &TableKey,
) -> sqlx::Result<Option<GameSummary>> {
    let id = sqlx::query_scalar(
        "SELECT id FROM games WHERE network = ? AND channel = ? AND outcome IS NOT NULL
         ORDER BY id DESC LIMIT 1",
    )
    .bind(&table.network)
    .bind(&table.channel)
    .fetch_optional(&mut *db)
    .await?;
    match id {
        Some(id) => by_id(db, id).await,
        None => Ok(None),
    }
}

#[derive(FromRow)]
struct PuzzleRow {
    round: u32,
    kind: String,
    category: String,
    answer: Option<String>,
    solved: bool,
    solved_by: Option<String>,
    winnings: u64,
}

pub(super) async fn by_id(db: &mut SqliteConnection, id: i64) -> sqlx::Result<Option<GameSummary>> {
    let Some(mut game) = without_puzzles(db, id).await? else { return Ok(None) };
    let rows: Vec<PuzzleRow> = sqlx::query_as(
        "SELECT round, kind, shown.category, shown.puzzle AS answer, outcome = 'solved' AS solved,
                solved_by, shown.winnings
         FROM puzzle_results AS shown JOIN played_puzzles USING (game_id, round)
         WHERE game_id = ? ORDER BY round",
    )
    .bind(id)
    .fetch_all(db)
    .await?;
    for PuzzleRow { round, kind, category, answer, solved, solved_by, winnings } in rows {
        let (kind, winnings) = (decoded(kind.parse())?, Money(winnings));
        game.puzzles.push(PuzzleSummary {
            round,
            kind,
            category,
            answer,
            solved,
            solved_by,
            winnings,
        });
    }
    Ok(Some(game))
}

#[derive(FromRow)]
struct GameRow {
    network: String,
    channel: String,
    mode: String,
    format: String,
    day: Option<String>,
    outcome: Option<String>,
    started: Option<i64>,
    finished: Option<i64>,
}

async fn without_puzzles(db: &mut SqliteConnection, id: i64) -> sqlx::Result<Option<GameSummary>> {
    let row = sqlx::query_as(
        "SELECT *, unixepoch(started_at) AS started, unixepoch(finished_at) AS finished
         FROM games WHERE id = ?",
    )
    .bind(id)
    .fetch_optional(&mut *db)
    .await?;
    let Some(GameRow { network, channel, mode, format, day, outcome, started, finished }) = row
    else {
        return Ok(None);
    };
    let mode = match day {
        Some(day) => Mode::Daily(decoded(day.parse())?),
        None if mode == "open" => Mode::Open,
        None => Mode::Seated { format },
    };
    let time = |unix: Option<i64>| decoded(unix.map(Timestamp::from_second).transpose());
    let outcome = decoded(outcome.map(|outcome| outcome.parse()).transpose())?;
    let (started_at, end) = (time(started)?, outcome.zip(time(finished)?));
    let seats = seats(db, id).await?;
    Ok(Some(GameSummary {
        id,
        network,
        channel,
        mode,
        started_at,
        end,
        seats,
        puzzles: Vec::new(),
    }))
}

#[derive(FromRow)]
struct ParticipantRow {
    seat: Option<u32>,
    player: String,
    kind: PlayerKind,
    has_record: bool,
    winnings: u64,
    won: bool,
}

async fn seats(db: &mut SqliteConnection, game: i64) -> sqlx::Result<Vec<SeatSummary>> {
    let rows: Vec<ParticipantRow> = sqlx::query_as(
        "SELECT seat, player, kind, participants.winnings, participants.won,
                results.won IS NOT NULL AS has_record
         FROM participants JOIN player_names USING (player_id)
         LEFT JOIN results USING (game_id, player_id)
         WHERE game_id = ? ORDER BY seat, player",
    )
    .bind(game)
    .fetch_all(db)
    .await?;
    let player = |row: &ParticipantRow| SeatedPlayer {
        name: row.player.clone(),
        is_computer: row.kind == PlayerKind::Computer,
        has_record: row.has_record,
    };
    let seat = |team: &[ParticipantRow]| SeatSummary {
        players: team.iter().map(player).collect(),
        winnings: team.iter().map(|row| Money(row.winnings)).sum(),
        won: team.iter().any(|row| row.won),
    };
    let teams = rows.chunk_by(|a, b| a.seat.is_some() && a.seat == b.seat);
    let mut seats: Vec<_> = teams.map(seat).collect();
    seats.sort_by_key(|seat| std::cmp::Reverse((seat.won, seat.winnings)));
    Ok(seats)
}
