//! `wheelbot stats top`.

use anyhow::{Result, bail};
use serde_json::Value;

use super::sheet::{Limit, Style, print};
use crate::store::{
    AdminDb, Find, Games, Leaderboard, Listing, Paging, Period, Ranking, Scope, Standing,
};
use crate::table::records::Day;

#[derive(Debug, clap::Args)]
pub struct Top {
    /// Rank by total winnings, by the best game (with --open, the longest run), or by wins
    #[arg(long, default_value = "total", value_name = "total|best|wins", value_parser = parse_ranking)]
    by: Ranking,
    #[command(flatten)]
    period: PeriodArgs,
    /// Count only games of this format
    #[arg(long, value_name = "NAME")]
    format: Option<String>,
    /// Count only games in this channel
    #[arg(long)]
    channel: Option<String>,
    /// Count only games with a human opponent
    #[arg(long)]
    people: bool,
    /// Rank open puzzles, in place of seated games
    #[arg(long, conflicts_with_all = ["format", "people"])]
    open: bool,
    /// Rank today's daily puzzle, or those of a period
    #[arg(long, conflicts_with_all = ["format", "people", "channel", "open"])]
    daily: bool,
    #[command(flatten)]
    limit: Limit,
    #[command(flatten)]
    style: Style,
}

#[derive(Debug, clap::Args)]
#[group(multiple = false)]
struct PeriodArgs {
    /// Count only this week, from Monday, in the bot's time zone
    #[arg(long)]
    week: bool,
    /// Count only this calendar month, or the one given
    #[arg(long, value_name = "YYYY-MM", value_parser = parse_month)]
    month: Option<Option<Day>>,
    /// Count only last month
    #[arg(long)]
    lastmonth: bool,
    /// With --daily, the puzzle of this day
    #[arg(long, value_name = "YYYY-MM-DD")]
    day: Option<Day>,
}

fn parse_ranking(text: &str) -> Result<Ranking, &'static str> {
    text.parse().or(Err("write total, best or wins"))
}

fn parse_month(text: &str) -> Result<Day, &'static str> {
    format!("{text}-01").parse().map_err(|_| "write a year and a month, such as 2026-01")
}

impl Top {
    pub async fn run(self, db: &mut AdminDb, networks: &[String]) -> Result<()> {
        if self.period.day.is_some() && !self.daily {
            bail!("only the daily puzzle is ranked by the day; add --daily");
        }
        let board = self.board();
        let scope = |network: &String| match &self.channel {
            Some(channel) => Scope::channel(network, channel),
            None => Scope::all(network),
        };
        let scopes: Vec<_> = networks.iter().map(scope).collect();
        let leaders =
            db.ranking(&scopes, &board, Find::All, Paging::first(self.limit.count())).await?.rows;
        if let (Some(format), []) = (&self.format, leaders.as_slice()) {
            check_format(db, format).await?;
        }
        print(&listing(&board.games, leaders), self.style)
    }

    fn board(&self) -> Leaderboard {
        let games = match self {
            Self { open: true, .. } => Games::Open,
            Self { daily: true, .. } => Games::Daily,
            _ => Games::Seated { format: self.format.clone(), people: self.people },
        };
        let period = match self.period {
            PeriodArgs { week: true, .. } => Period::ThisWeek,
            PeriodArgs { month: Some(month), .. } => {
                month.map_or(Period::ThisMonth, Period::MonthOf)
            }
            PeriodArgs { lastmonth: true, .. } => Period::LastMonth,
            PeriodArgs { day: Some(day), .. } => Period::Day(day),
            _ if self.daily => Period::Today,
            _ => Period::AllTime,
        };
        Leaderboard { games, by: self.by, period }
    }
}

/// A misspelt format is an error, not an empty list.
async fn check_format(db: &mut AdminDb, format: &str) -> Result<()> {
    let known = db.formats().await?;
    if known.is_empty() || known.iter().any(|known| known.eq_ignore_ascii_case(format)) {
        return Ok(());
    }
    bail!(
        "no game of a format called {format:?} is on record; choose from: {}; or use --open or \
         --daily",
        known.join(", ")
    )
}

fn listing(games: &Games, leaders: Vec<Standing>) -> Listing {
    let figures: &[_] = match games {
        Games::Seated { .. } => &["games_played", "games_won", "total_winnings", "best_game"],
        Games::Open => &["solves", "winnings", "best_run"],
        Games::Daily => &["played", "solved", "score", "best_score"],
    };
    let row = |Standing { rank, network, kind, name, played, won, total, best }| {
        let mut row = vec![Value::from(rank), network.into(), name.into()];
        // Only its solver is recorded as playing an open puzzle.
        row.extend(
            [played, won, total.0, best].into_iter().skip(4 - figures.len()).map(Value::from),
        );
        row.push(kind.to_string().into());
        row
    };
    let columns = [&["rank", "network", "player"], figures, &["kind"]].concat();
    let columns = columns.into_iter().map(String::from).collect();
    Listing { columns, rows: leaders.into_iter().map(row).collect() }
}
