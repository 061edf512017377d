//! Reading past games.

use jiff::Timestamp;
use serde_json::json;
use sqlx::{AssertSqlSafe, FromRow, SqliteConnection};

use super::error::StoreError;
use super::key::TableKey;
use super::players::PlayerKind;
use super::reader::Reader;
use super::scope::{IN_SCOPE, Page, Paging, Scope};
use super::sql::{decoded, integer};
use crate::game::Money;
use crate::table::records::{GameSummary, Mode, PuzzleSummary, SeatSummary, SeatedPlayer, Who};
use sqlx::Row;
use sqlx::sqlite::SqliteRow;

impl Reader {
    /// Seated games that were played to the end or counted, newest first, without their puzzles.
    /// `player` is a name, which means whom it does to [`Self::profile`].
    pub async fn past_games(
        &mut self,
        scopes: &[Scope],
        player: Option<&str>,
        paging: Paging,
    ) -> Result<Page<GameSummary>, StoreError> {
        let mut players = Vec::new();
        if let Some(name) = player {
            for scope in scopes {
                let found = self.player_in(scope, &Who::Name(name.to_owned())).await?;
                players.extend(found.map(|player| player.id.0));
            }
        }
        let ids = sqlx::query_scalar(AssertSqlSafe(format!(
            "SELECT id FROM games
             WHERE mode = 'seated' AND {IN_SCOPE}
               AND (outcome = 'finished' OR EXISTS (SELECT 1 FROM results WHERE game_id = games.id))
               AND (?2 IS NULL OR id IN (
                   SELECT game_id FROM results WHERE player_id IN (SELECT value FROM json_each(?2))))
             ORDER BY finished_at DESC, id DESC LIMIT ?3 OFFSET ?4"
        )))
        .bind(Scope::json(scopes))
        .bind(player.map(|_| json!(players).to_string()))
        .bind(paging.rows_to_read())
        .bind(integer(paging.offset))
        .fetch_all(&mut self.db)
        .await?;
        let mut games = Vec::new();
        for id in ids {
            games.extend(without_puzzles(&mut self.db, id).await?);
        }
        Ok(paging.page(games))
    }

    /// A seated game that has ended, if it is within one of the scopes.
    pub async fn past_game(
        &mut self,
        scopes: &[Scope],
        id: i64,
    ) -> Result<Option<GameSummary>, StoreError> {
        let sql = AssertSqlSafe(format!(
            "SELECT 1 FROM games
             WHERE id = ?2 AND mode = 'seated' AND outcome IS NOT NULL AND {IN_SCOPE}"
        ));
        let found = sqlx::query(sql).bind(Scope::json(scopes)).bind(id);
        if found.fetch_optional(&mut self.db).await?.is_none() {
            return Ok(None);
        }
        self.game(id).await
    }

    /// The table's last game to end.
    pub async fn last_game(&mut self, table: &TableKey) -> Result<Option<GameSummary>, StoreError> {
        let id = sqlx::query_scalar(
            "SELECT id FROM games WHERE network = ? AND channel = ? AND outcome IS NOT NULL
             ORDER BY id DESC LIMIT 1",
        );
        match id.bind(&table.network).bind(&table.channel).fetch_optional(&mut self.db).await? {
            Some(id) => self.game(id).await,
            None => Ok(None),
        }
    }

    pub async fn game(&mut self, id: i64) -> Result<Option<GameSummary>, StoreError> {
        let Some(game) = without_puzzles(&mut self.db, id).await? else { return Ok(None) };
        let query = sqlx::query(
        "SELECT round, kind, shown.category, shown.puzzle, outcome = 'solved' AS solved, solved_by, shown.winnings
         FROM puzzle_results AS shown JOIN played_puzzles USING (game_id, round) WHERE game_id = ? ORDER BY round",
    );
        let puzzles = query.bind(id).try_map(puzzle).fetch_all(&mut self.db).await?;
        Ok(Some(GameSummary { puzzles, ..game }))
    }
}

fn puzzle(row: SqliteRow) -> sqlx::Result<PuzzleSummary> {
    Ok(PuzzleSummary {
        round: row.try_get("round")?,
        kind: decoded(row.try_get::<&str, _>("kind")?.parse())?,
        category: row.try_get("category")?,
        answer: row.try_get("puzzle")?,
        solved: row.try_get("solved")?,
        solved_by: row.try_get("solved_by")?,
        winnings: Money(row.try_get("winnings")?),
    })
}

async fn without_puzzles(db: &mut SqliteConnection, id: i64) -> sqlx::Result<Option<GameSummary>> {
    let query = sqlx::query(
        "SELECT *, unixepoch(started_at) AS started, unixepoch(finished_at) AS finished,
                id IN (SELECT game_id FROM results) AS counts, id IN (SELECT game_id FROM adjustments) AS is_adjusted
         FROM games WHERE id = ?",
    );
    let Some(row) = query.bind(id).fetch_optional(&mut *db).await? else { return Ok(None) };
    let text = |column| row.try_get::<Option<&str>, _>(column);
    let time = |column| {
        decoded(row.try_get::<Option<_>, _>(column)?.map(Timestamp::from_second).transpose())
    };
    Ok(Some(GameSummary {
        id,
        network: row.try_get("network")?,
        channel: row.try_get("channel")?,
        mode: match row.try_get("day")? {
            Some(day) => {
                Mode::Daily { day, language: text("language")?.unwrap_or_default().into() }
            }
            None if text("mode")? == Some("open") => Mode::Open,
            None => Mode::Seated { format: row.try_get("format")? },
        },
        started_at: time("started")?,
        end: decoded(text("outcome")?.map(str::parse).transpose())?.zip(time("finished")?),
        seats: seats(db, id).await?,
        puzzles: Vec::new(),
        counts: row.try_get("counts")?,
        is_adjusted: row.try_get("is_adjusted")?,
        winner_erased: row.try_get("winner_erased")?,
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
