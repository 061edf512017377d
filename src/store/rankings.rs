//! Leaderboards, which are summed from the results each time that they are read.

use std::slice;

use sqlx::AssertSqlSafe;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::db::Db;
use super::error::Result;
use super::leaderboard::{Games, Leaderboard, Period, Standing};
use super::players::{PlayerId, search_name};
use super::scope::{IN_SCOPE, Page, Paging, Scope};
use super::sql::{params, to_json};
use crate::table::records::Day;

/// Which rows of a leaderboard are wanted. Their ranks are those of the whole.
#[derive(Clone, Copy, Debug)]
pub enum Find<'a> {
    All,
    /// A part of a name, in any case and with or without accents.
    Name(&'a str),
    Player(PlayerId),
}

impl Db {
    /// The players of these scopes, ranked together.
    pub async fn ranking(
        &mut self,
        scopes: &[Scope],
        board: &Leaderboard,
        find: Find<'_>,
        paging: Paging,
    ) -> Result<Page<Standing>> {
        let (mode, format, people) = match &board.games {
            Games::Seated { format, people } => ("seated", format.as_deref(), *people),
            Games::Open => ("open", None, false),
            Games::Daily => ("daily", None, false),
        };
        let by = match board.period {
            Period::Today | Period::Day(_) => "solved, then score".to_owned(),
            _ => board.by.to_string(),
        };
        let players = match find {
            Find::Name(part) if !part.trim().is_empty() => Some(self.ids_with(part).await?),
            Find::All | Find::Name(_) => None,
            Find::Player(player) => Some(vec![player.0]),
        };
        let players = players.as_ref().map(to_json).transpose()?;
        let (first_day, last_day) = days(board.period, self.now.today());
        let sql = format!(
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
        );
        let params = params![
            Scope::json(scopes),
            mode,
            first_day,
            last_day,
            format,
            people,
            by,
            players,
            paging.limit(),
            paging.offset()
        ];
        Ok(paging.page(self.rows(AssertSqlSafe(sql), params).await?))
    }

    /// The leaders of the first mode that anybody has played.
    pub async fn first_ranking(
        &mut self,
        scope: &Scope,
        count: usize,
    ) -> Result<Option<(Games, Vec<Standing>)>> {
        for board in Leaderboard::of_each_mode() {
            let page = self
                .ranking(slice::from_ref(scope), &board, Find::All, Paging::first(count))
                .await?;
            if !page.rows.is_empty() {
                return Ok(Some((board.games, page.rows)));
            }
        }
        Ok(None)
    }

    /// The players whose name, as it is shown, has this part. SQLite cannot leave out accents.
    async fn ids_with(&mut self, part: &str) -> Result<Vec<i64>> {
        // The bot puts a zero-width space in a nick that it does not mean to highlight.
        let counts = |&c: &char| !is_combining_mark(c) && c != '\u{200b}';
        let fold = |name: &str| String::from_iter(search_name(name.trim()).nfkd().filter(counts));
        let (sql, part) = ("SELECT player_id, player FROM player_names", fold(part));
        let names: Vec<(i64, String)> = self.rows(sql, params![]).await?;
        Ok(names.iter().filter(|(_, name)| fold(name).contains(&part)).map(|&(id, _)| id).collect())
    }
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
