//! `wheelbot stats top`.

use clap::ValueEnum;

use super::sheet::{Limit, Sheet, Style, row};
use crate::app::Failure;
use crate::store::{AdminDb, RankedPlayer, Scope, StoredPlayer, Totals};
use crate::table::records::{Day, Games, Leaderboard, Period, Ranking};

#[derive(Debug, clap::Args)]
pub struct Top {
    /// What to rank by
    #[arg(long, value_enum, default_value_t = By::Total)]
    by: By,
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
    /// Begin each row with its rank; any option but --by and --month does so too
    #[arg(long)]
    rank: bool,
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

#[derive(Clone, Copy, Debug, ValueEnum)]
enum By {
    /// Total winnings
    Total,
    /// Winnings in one game; with --open, the longest run
    Best,
    /// Games won, or puzzles solved
    Wins,
}

fn parse_month(text: &str) -> Result<Day, &'static str> {
    format!("{text}-01").parse().map_err(|_| "write a year and a month, such as 2026-01")
}

impl Top {
    pub async fn run(self, db: &mut AdminDb, networks: &[String]) -> Result<(), Failure> {
        if self.period.day.is_some() && !self.daily {
            return Err(Failure::new("only the daily puzzle is ranked by the day; add --daily"));
        }
        let board = self.board();
        let channels = self.channel.map(|channel| vec![channel]);
        let scope =
            |network: &String| Scope { network: network.clone(), channels: channels.clone() };
        let scopes: Vec<_> = networks.iter().map(scope).collect();
        let leaders = db.top(&scopes, &board, self.limit.count()).await?;
        if let (Some(format), []) = (&self.format, leaders.as_slice()) {
            check_format(db, format).await?;
        }
        // Scripts read these rankings by column, so they have no more columns than they first had.
        let has_fixed_columns = board.games == Games::default()
            && matches!(board.period, Period::AllTime | Period::ThisMonth)
            && channels.is_none();
        sheet(&board.games, leaders, self.rank || !has_fixed_columns).print(self.style)
    }

    fn board(&self) -> Leaderboard {
        let games = match self {
            Self { open: true, .. } => Games::Open,
            Self { daily: true, .. } => Games::Daily,
            _ => Games::Seated { format: self.format.clone(), people: self.people },
        };
        let by = match self.by {
            By::Total => Ranking::Total,
            By::Best => Ranking::BestGame,
            By::Wins => Ranking::Wins,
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
        Leaderboard { games, by, period }
    }
}

/// A misspelt format is an error, not an empty list.
async fn check_format(db: &mut AdminDb, format: &str) -> Result<(), Failure> {
    let known = db.formats().await?;
    if known.is_empty() || known.iter().any(|known| known.eq_ignore_ascii_case(format)) {
        return Ok(());
    }
    Err(Failure::new(format!(
        "no game of a format called {format:?} is on record; choose from: {}; or use --open or \
         --daily",
        known.join(", ")
    )))
}

fn sheet(games: &Games, leaders: Vec<RankedPlayer>, with_ranks: bool) -> Sheet {
    let ranks: Vec<_> = leaders.iter().map(|leader| leader.rank).collect();
    let players = leaders.into_iter().map(|leader| (leader.player, leader.totals));
    let mut sheet = match games {
        Games::Seated { .. } => seated(players),
        Games::Open => Sheet::new(
            &["network", "player", "solves", "winnings", "best_run", "kind"],
            players.map(|(it, totals)| {
                row![
                    it.network,
                    it.name,
                    totals.won,
                    totals.total,
                    totals.best,
                    it.kind.to_string()
                ]
            }),
        ),
        Games::Daily => Sheet {
            columns: vec!["network", "player", "played", "solved", "score", "best_score", "kind"],
            ..seated(players)
        },
    };
    if with_ranks {
        sheet.columns.insert(0, "rank");
        sheet.rows.iter_mut().zip(ranks).for_each(|(row, rank)| row.insert(0, rank.into()));
    }
    sheet
}

/// The columns of `player_stats`, and each record's kind.
pub fn seated(players: impl IntoIterator<Item = (StoredPlayer, Totals)>) -> Sheet {
    let columns =
        ["network", "player", "games_played", "games_won", "total_winnings", "best_game", "kind"];
    let row = |(it, Totals { played, won, total, best }): (StoredPlayer, Totals)| {
        row![it.network, it.name, played, won, total, best, it.kind.to_string()]
    };
    Sheet::new(&columns, players.into_iter().map(row))
}
