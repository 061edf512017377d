//! Leaderboards, which are summed from the results each time that they are read.

use sqlx::{AssertSqlSafe, FromRow, SqliteConnection};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::error::StoreError;
use super::players::{PlayerId, StoredPlayer, search_name};
use super::reader::Reader;
use super::scope::{IN_SCOPE, Page, Paging, Scope};
use super::sql::integer;
use crate::game::Money;
use crate::table::records::{Day, Games, Leaderboard, Period, Ranking, Standing};

/// A row of a leaderboard, with the figures of a [`Standing`].
#[derive(Clone, Debug, PartialEq, Eq, FromRow)]
pub struct RankedPlayer {
    pub rank: u64,
    #[sqlx(flatten)]
    pub player: StoredPlayer,
    pub played: u64,
    pub won: u64,
    pub total: u64,
    pub best: u64,
}

impl From<RankedPlayer> for Standing {
    fn from(RankedPlayer { rank, player, played, won, total, best }: RankedPlayer) -> Self {
        Self { rank, name: player.name, played, won, total: Money(total), best }
    }
}

/// Which rows of a leaderboard are wanted. Their ranks are those of the whole.
#[derive(Clone, Copy, Debug)]
pub enum Find<'a> {
    All,
    /// A part of a name, in any case and with or without accents.
    Name(&'a str),
    Player(PlayerId),
}

impl Reader {
    /// The players of these scopes, ranked together.
    pub async fn ranking(
        &mut self,
        scopes: &[Scope],
        board: &Leaderboard,
        find: Find<'_>,
        paging: Paging,
    ) -> Result<Page<RankedPlayer>, StoreError> {
        Ok(page(&mut self.db, scopes, board, find, paging, self.now.today()).await?)
    }

    /// The leaders of the first mode that anybody has played.
    pub async fn first_ranking(
        &mut self,
        scope: &Scope,
        count: usize,
    ) -> Result<Option<(Games, Vec<Standing>)>, StoreError> {
        for games in [Games::default(), Games::Open, Games::Daily] {
            let board = Leaderboard { games, ..Leaderboard::default() };
            let rows = self.standings(scope, &board, "", Paging::first(count)).await?.rows;
            if !rows.is_empty() {
                return Ok(Some((board.games, rows)));
            }
        }
        Ok(None)
    }

    /// `search` is a part of a name, in any case.
    pub async fn standings(
        &mut self,
        scope: &Scope,
        board: &Leaderboard,
        search: &str,
        paging: Paging,
    ) -> Result<Page<Standing>, StoreError> {
        let scopes = std::slice::from_ref(scope);
        Ok(self.ranking(scopes, board, Find::Name(search), paging).await?.map(Standing::from))
    }
}

pub(super) async fn page(
    db: &mut SqliteConnection,
    scopes: &[Scope],
    board: &Leaderboard,
    find: Find<'_>,
    paging: Paging,
    today: Day,
) -> sqlx::Result<Page<RankedPlayer>> {
    let (mode, format, people) = match &board.games {
        Games::Seated { format, people } => ("seated", format.as_deref(), *people),
        Games::Open => ("open", None, false),
        Games::Daily => ("daily", None, false),
    };
    let by = match (board.period, board.by) {
        (Period::Today | Period::Day(_), _) => "solved, then score",
        (_, Ranking::Total) => "total",
        (_, Ranking::Best) => "best",
        (_, Ranking::Wins) => "wins",
    };
    let players = match find {
        Find::Name(part) if !part.trim().is_empty() => Some(named(db, part).await?),
        Find::All | Find::Name(_) => None,
        Find::Player(player) => Some(vec![player.0]),
    };
    let (first_day, last_day) = days(board.period, today);
    let rows = sqlx::query_as(AssertSqlSafe(format!(
        "WITH sums AS (
             SELECT player_id, count(*) AS played, sum(won) AS won,
                    CAST(total(winnings) AS INTEGER) AS total, max(best) AS best
             FROM game_scores
             WHERE mode = ?2 AND local_day BETWEEN ?3 AND ?4 AND {IN_SCOPE}
               AND (?5 IS NULL OR format = ?5 COLLATE NOCASE) AND against_people >= ?6
             GROUP BY player_id),
         ranked AS (
             SELECT *, rank() OVER (
                 ORDER BY CASE ?7 WHEN 'total' THEN total WHEN 'best' THEN best ELSE won END DESC,
                          iif(?7 = 'solved, then score', total, 0) DESC) AS rank
             FROM sums)
         SELECT * FROM ranked CROSS JOIN player_names USING (player_id)
         WHERE ?8 IS NULL OR player_id IN (SELECT value FROM json_each(?8))
         ORDER BY rank, iif(?7 = 'wins', total, 0) DESC, player_id LIMIT ?9 OFFSET ?10"
    )))
    .bind(Scope::json(scopes))
    .bind(mode)
    .bind(first_day)
    .bind(last_day)
    .bind(format)
    .bind(people)
    .bind(by)
    .bind(players.map(|ids| format!("{ids:?}")))
    .bind(paging.rows_to_read())
    .bind(integer(paging.offset))
    .fetch_all(db)
    .await?;
    Ok(paging.page(rows))
}

/// The ids of all whose name, as it is shown, has this part. SQLite cannot leave out accents.
async fn named(db: &mut SqliteConnection, part: &str) -> sqlx::Result<Vec<i64>> {
    // The bot puts a zero-width space in a nick that it does not mean to highlight.
    let counts = |&c: &char| !is_combining_mark(c) && c != '\u{200b}';
    let fold = |name: &str| -> String { search_name(name.trim()).nfkd().filter(counts).collect() };
    let names: Vec<(i64, String)> =
        sqlx::query_as("SELECT player_id, player FROM player_names").fetch_all(db).await?;
    let part = fold(part);
    Ok(names.into_iter().filter(|(_, name)| fold(name).contains(&part)).map(|(id, _)| id).collect())
}

/// Bounds, as text, on the days of a period.
fn days(period: Period, today: Day) -> (String, String) {
    let month = |day: Day| (format!("{}-01", day.month()), format!("{}-31", day.month()));
    match period {
        Period::AllTime => ("0000".to_owned(), "9999".to_owned()),
        Period::ThisWeek => (today.monday().to_string(), today.monday().plus(6).to_string()),
        Period::ThisMonth => month(today),
        Period::LastMonth => month(today.last_month()),
        Period::MonthOf(day) => month(day),
        Period::Today => (today.to_string(), today.to_string()),
        Period::Day(day) => (day.to_string(), day.to_string()),
    }
}
