//! Reading past games.

use jiff::Timestamp;
use serde_json::json;
use sqlx::{AssertSqlSafe, FromRow, Row};

use super::db::Db;
use super::error::Result;
use super::key::TableKey;
use super::profiles::Who;
use super::scope::{IN_SCOPE, Page, Paging, Scope};
use super::sql::{decoded, params};
use crate::game::Money;
use crate::table::records::{GameOutcome, Mode, RoundKind};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameSummary {
    /// The `game_id` of every view.
    pub id: i64,
    pub network: String,
    /// Empty for a daily puzzle.
    pub channel: String,
    pub mode: Mode,
    /// Unknown for a game that began before history was kept.
    pub started_at: Option<Timestamp>,
    /// `None` while it is being played.
    pub end: Option<(GameOutcome, Timestamp)>,
    /// Winners first, then by winnings. A seat whose players were all erased is left out.
    pub seats: Vec<SeatSummary>,
    /// Those that are over, in order.
    pub puzzles: Vec<PuzzleSummary>,
    /// Whether anybody has a result from it.
    pub counts: bool,
    pub is_adjusted: bool,
    pub winner_erased: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatSummary {
    pub players: Vec<SeatedPlayer>,
    pub winnings: Money,
    pub won: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, FromRow)]
pub struct SeatedPlayer {
    pub name: String,
    pub is_computer: bool,
    /// Whether the game counted for them, so that they have a profile.
    pub has_record: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, FromRow)]
pub struct PuzzleSummary {
    pub round: u32,
    #[sqlx(try_from = "&'a str")]
    pub kind: RoundKind,
    pub category: String,
    /// `None` for a daily puzzle whose answer is yet to be named.
    pub answer: Option<String>,
    pub solved: bool,
    /// `None` if nobody solved it, or the solver was erased.
    pub solved_by: Option<String>,
    #[sqlx(try_from = "u64")]
    pub winnings: Money,
}

impl Db {
    /// Seated games that were played to the end or counted, newest first, without their puzzles.
    /// `player` is a name, which means whom it does to [`Self::profile`].
    pub async fn past_games(
        &mut self,
        scopes: &[Scope],
        player: Option<&str>,
        paging: Paging,
    ) -> Result<Page<GameSummary>> {
        let mut players = Vec::new();
        if let Some(name) = player {
            for scope in scopes {
                let found = self.player_in(scope, &Who::Name(name.to_owned())).await?;
                players.extend(found.map(|player| player.id.0));
            }
        }
        let sql = format!("SELECT id FROM games
             WHERE mode = 'seated' AND {IN_SCOPE}
               AND (outcome = 'finished' OR EXISTS (SELECT 1 FROM results WHERE game_id = games.id))
               AND (?2 IS NULL OR id IN (
                   SELECT game_id FROM results WHERE player_id IN (SELECT value FROM json_each(?2))))
             ORDER BY finished_at DESC, id DESC LIMIT ?3 OFFSET ?4");
        let players = player.map(|_| json!(players).to_string());
        let params = params![Scope::json(scopes), players, paging.limit(), paging.offset()];
        let mut games = Vec::new();
        for id in self.column(AssertSqlSafe(sql), params).await? {
            games.extend(self.without_puzzles(id).await?);
        }
        Ok(paging.page(games))
    }

    /// A seated game that has ended, if it is within one of the scopes.
    pub async fn past_game(&mut self, scopes: &[Scope], id: i64) -> Result<Option<GameSummary>> {
        let sql = format!(
            "SELECT 1 FROM games
             WHERE id = ?2 AND mode = 'seated' AND outcome IS NOT NULL AND {IN_SCOPE}"
        );
        let is_found = self.exists(AssertSqlSafe(sql), params![Scope::json(scopes), id]).await?;
        if is_found { self.game(id).await } else { Ok(None) }
    }

    /// The table's last game to end.
    pub async fn last_game(&mut self, table: &TableKey) -> Result<Option<GameSummary>> {
        let sql = "SELECT id FROM games WHERE network = ? AND channel = ? AND outcome IS NOT NULL
             ORDER BY id DESC LIMIT 1";
        let id = self.column(sql, params![table.network, table.channel]).await?.pop();
        if let Some(id) = id { self.game(id).await } else { Ok(None) }
    }

    pub async fn game(&mut self, id: i64) -> Result<Option<GameSummary>> {
        let Some(game) = self.without_puzzles(id).await? else { return Ok(None) };
        let sql = "SELECT round, kind, shown.category, shown.puzzle AS answer,
                       outcome = 'solved' AS solved, solved_by, shown.winnings
                   FROM puzzle_results AS shown JOIN played_puzzles USING (game_id, round)
                   WHERE game_id = ? ORDER BY round";
        Ok(Some(GameSummary { puzzles: self.rows(sql, params![id]).await?, ..game }))
    }

    async fn without_puzzles(&mut self, id: i64) -> Result<Option<GameSummary>> {
        let sql = "SELECT *, unixepoch(started_at) AS started, unixepoch(finished_at) AS finished,
                       id IN (SELECT game_id FROM results) AS counts,
                       id IN (SELECT game_id FROM adjustments) AS is_adjusted
                   FROM games WHERE id = ?";
        let row = sqlx::query(sql).bind(id).fetch_optional(&mut self.connection).await?;
        let Some(row) = row else { return Ok(None) };
        let text = |column| row.try_get::<Option<&str>, _>(column);
        let time = |column| {
            decoded(row.try_get::<Option<_>, _>(column)?.map(Timestamp::from_second).transpose())
        };
        Ok(Some(GameSummary {
            id,
            network: row.try_get("network")?,
            channel: row.try_get("channel")?,
            mode: match row.try_get("day")? {
                Some(day) => Mode::Daily { day, language: row.try_get("language")? },
                None if text("mode")? == Some("open") => Mode::Open,
                None => Mode::Seated { format: row.try_get("format")? },
            },
            started_at: time("started")?,
            end: decoded(text("outcome")?.map(str::parse).transpose())?.zip(time("finished")?),
            seats: self.seats(id).await?,
            puzzles: Vec::new(),
            counts: row.try_get("counts")?,
            is_adjusted: row.try_get("is_adjusted")?,
            winner_erased: row.try_get("winner_erased")?,
        }))
    }

    async fn seats(&mut self, game: i64) -> Result<Vec<SeatSummary>> {
        let sql = "SELECT seat, player AS name, kind = 'computer' AS is_computer,
                       participants.winnings, participants.won, results.won IS NOT NULL AS has_record
                   FROM participants JOIN player_names USING (player_id)
                   LEFT JOIN results USING (game_id, player_id)
                   WHERE game_id = ? ORDER BY seat, player";
        let rows: Vec<ParticipantRow> = self.rows(sql, params![game]).await?;
        let seat = |team: &[ParticipantRow]| SeatSummary {
            players: team.iter().map(|row| row.player.clone()).collect(),
            winnings: team.iter().map(|row| Money(row.winnings)).sum(),
            won: team.iter().any(|row| row.won),
        };
        let teams = rows.chunk_by(|a, b| a.seat.is_some() && a.seat == b.seat);
        let mut seats: Vec<_> = teams.map(seat).collect();
        seats.sort_by_key(|seat| std::cmp::Reverse((seat.won, seat.winnings)));
        Ok(seats)
    }
}

#[derive(FromRow)]
struct ParticipantRow {
    seat: Option<u32>,
    #[sqlx(flatten)]
    player: SeatedPlayer,
    winnings: u64,
    won: bool,
}
