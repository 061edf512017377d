//! Leaderboards. Triggers keep `totals` for every row of `boards`, so a ranking reads the first rows
//! of an index. Only a scope that has some of a network's channels must add several boards up.

use serde_json::json;
use sqlx::{AssertSqlSafe, FromRow, SqliteConnection};

use super::players::{PlayerId, StoredPlayer, search_name};
use super::scope::{Page, Paging, Scope};
use super::sql::integer;
use crate::game::Money;
use crate::table::records::{Day, Games, Leaderboard, Period, Ranking, Standing};

/// A row of a leaderboard.
#[derive(Clone, Debug, PartialEq, Eq, FromRow)]
pub struct RankedPlayer {
    pub rank: u64,
    #[sqlx(flatten)]
    pub player: StoredPlayer,
    #[sqlx(flatten)]
    pub totals: Totals,
}

/// The figures of a [`Standing`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromRow)]
pub struct Totals {
    pub played: u64,
    pub won: u64,
    pub total: u64,
    pub best: u64,
}

impl From<RankedPlayer> for Standing {
    fn from(RankedPlayer { rank, player, totals }: RankedPlayer) -> Self {
        let Totals { played, won, total, best } = totals;
        Self { rank, name: player.name, played, won, total: Money(total), best }
    }
}

/// The order of a leaderboard. Each is that of an index on `totals`.
#[derive(Clone, Copy, Debug)]
pub(super) enum Order {
    By(Ranking),
    /// For one day's puzzle: solvers first, then by score.
    SolvedThenScore,
}

impl Order {
    pub fn of(board: &Leaderboard) -> Self {
        match board.period {
            Period::Today | Period::Day(_) => Self::SolvedThenScore,
            _ => Self::By(board.by),
        }
    }

    /// What players must have in common to share a rank, and what they are listed by.
    fn sql(self) -> (&'static str, &'static str) {
        match self {
            Self::By(Ranking::Total) => ("total DESC", "total DESC"),
            Self::By(Ranking::BestGame) => ("best DESC", "best DESC"),
            Self::By(Ranking::Wins) => ("won DESC", "won DESC, total DESC"),
            Self::SolvedThenScore => ("won DESC, total DESC", "won DESC, total DESC"),
        }
    }

    /// As [`Self::sql`], with the highest first.
    fn keys(self, Totals { won, total, best, .. }: Totals) -> ((u64, u64), u64) {
        match self {
            Self::By(Ranking::Total) => ((total, 0), 0),
            Self::By(Ranking::BestGame) => ((best, 0), 0),
            Self::By(Ranking::Wins) => ((won, 0), total),
            Self::SolvedThenScore => ((won, total), 0),
        }
    }

    /// Sorts and ranks the leaders of several networks together.
    pub fn rank_together(self, rows: &mut [RankedPlayer]) {
        rows.sort_by_key(|row| std::cmp::Reverse(self.keys(row.totals)));
        let mut rank = 1;
        for tied in rows.chunk_by_mut(|a, b| self.keys(a.totals).0 == self.keys(b.totals).0) {
            tied.iter_mut().for_each(|row| row.rank = rank);
            rank += tied.len() as u64;
        }
    }
}

/// The rows of `boards` that make up one leaderboard.
pub(super) struct Boards {
    ids: Vec<i64>,
    order: Order,
}

impl Boards {
    pub async fn find(
        db: &mut SqliteConnection,
        scope: &Scope,
        board: &Leaderboard,
        today: Day,
    ) -> sqlx::Result<Self> {
        let (mode, format, people) = match &board.games {
            Games::Seated { format, people } => ("seated", format.as_deref(), *people),
            Games::Open => ("open", None, false),
            Games::Daily => ("daily", None, false),
        };
        // The board for all channels serves whenever the scope leaves none of them out.
        let ids = sqlx::query_scalar(
            "WITH found AS (
                 SELECT id, channel,
                        ?6 IS NULL OR channel IN (SELECT value FROM json_each(?6)) AS in_scope
                 FROM boards
                 WHERE network = ?1 AND mode = ?2 AND period = ?3 AND format = ?4 AND people = ?5)
             SELECT id FROM found
             WHERE CASE WHEN EXISTS (SELECT 1 FROM found WHERE channel != '' AND NOT in_scope)
                        THEN channel != '' AND in_scope ELSE channel = '' END",
        )
        .bind(&scope.network)
        .bind(mode)
        .bind(period_name(board.period, today))
        .bind(format.unwrap_or(""))
        .bind(people)
        .bind(scope.channels_json())
        .fetch_all(db)
        .await?;
        Ok(Self { ids, order: Order::of(board) })
    }

    /// `search` is a part of a name, in any case. Ranks are those of the whole leaderboard.
    pub async fn page(
        &self,
        db: &mut SqliteConnection,
        search: &str,
        paging: Paging,
    ) -> sqlx::Result<Page<RankedPlayer>> {
        let depth = if search.is_empty() { paging.depth() } else { usize::MAX };
        let rows = sqlx::query_as(AssertSqlSafe(self.page_sql()))
            .bind(json!(self.ids).to_string())
            .bind(integer(depth))
            .bind(search_name(search))
            .bind(integer(paging.limit.saturating_add(1)))
            .bind(integer(paging.offset))
            .fetch_all(db)
            .await?;
        Ok(paging.page(rows))
    }

    pub fn page_sql(&self) -> String {
        let (totals, (rank, order)) = (self.totals_sql(), self.order.sql());
        format!(
            "SELECT * FROM (
                 SELECT *, rank() OVER (ORDER BY {rank}) AS rank
                 FROM (SELECT * FROM ({totals}) ORDER BY {order}, player_id LIMIT ?2))
             CROSS JOIN player_names USING (player_id)
             WHERE instr(search_name, ?3) ORDER BY {order}, player_id LIMIT ?4 OFFSET ?5"
        )
    }

    /// All who share the first rank, up to `limit` of them.
    pub async fn leaders(
        &self,
        db: &mut SqliteConnection,
        limit: usize,
    ) -> sqlx::Result<Vec<Standing>> {
        let rows = self.page(db, "", Paging::first(limit)).await?.rows.into_iter();
        Ok(rows.filter(|row| row.rank == 1).map(Standing::from).collect())
    }

    /// One player's row, ranked by total.
    pub async fn row_of(
        &self,
        db: &mut SqliteConnection,
        player: PlayerId,
    ) -> sqlx::Result<Option<RankedPlayer>> {
        let totals = self.totals_sql();
        let sql = format!(
            "SELECT *, 1 + (SELECT count(*) FROM ({totals}) WHERE total > mine.total) AS rank
             FROM ({totals}) AS mine JOIN player_names USING (player_id) WHERE player_id = ?2"
        );
        let query = sqlx::query_as(AssertSqlSafe(sql)).bind(json!(self.ids).to_string());
        query.bind(player).fetch_optional(db).await
    }

    pub async fn count(&self, db: &mut SqliteConnection) -> sqlx::Result<u64> {
        let sql = AssertSqlSafe(format!("SELECT count(*) FROM ({})", self.totals_sql()));
        sqlx::query_scalar(sql).bind(json!(self.ids).to_string()).fetch_one(db).await
    }

    /// A row for each player. Its parameter is the ids, as a JSON array.
    fn totals_sql(&self) -> &'static str {
        if self.ids.len() == 1 {
            "SELECT player_id, played, won, total, best FROM totals WHERE board_id = ?1 ->> 0"
        } else {
            "SELECT player_id, sum(played) AS played, sum(won) AS won,
                    CAST(total(total) AS INTEGER) AS total, max(best) AS best
             FROM totals WHERE board_id IN (SELECT value FROM json_each(?1)) GROUP BY player_id"
        }
    }
}

/// As the view `game_boards` writes it.
fn period_name(period: Period, today: Day) -> String {
    match period {
        Period::AllTime => "all".to_owned(),
        Period::ThisWeek => format!("week {}", today.monday()),
        Period::ThisMonth => today.month(),
        Period::LastMonth => today.last_month().month(),
        Period::MonthOf(day) => day.month(),
        Period::Today => today.to_string(),
        Period::Day(day) => day.to_string(),
    }
}
