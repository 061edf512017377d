//! `wheelbot stats`: leaderboards, records and results, and the upkeep of records.

mod records;
mod sheet;

use clap::{Subcommand, ValueEnum};

use super::database::Location;
use super::{Failure, Stdout};
use crate::store::{AdminDb, FinishedGame, GameFilter, Standing, kind_word};
use crate::table::{Period, Ranking};
use sheet::{Cell, Sheet, Style};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    /// Only this network, by its name in the config
    #[arg(long, global = true, value_name = "NAME")]
    network: Option<String>,
    #[command(flatten)]
    location: Location,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// List the best players
    Top {
        /// What to rank by
        #[arg(long, value_enum, default_value_t = By::Total)]
        by: By,
        /// Count only this calendar month, in UTC
        #[arg(long)]
        month: bool,
        #[command(flatten)]
        limit: Limit,
        #[command(flatten)]
        style: Style,
    },
    /// Show every record of one name
    Player {
        /// A nick or an account, in any case
        name: String,
        #[command(flatten)]
        style: Style,
    },
    /// List the last games, with a row for each player
    Games {
        /// Only games in this channel
        #[arg(long)]
        channel: Option<String>,
        /// Only games that this person played
        #[arg(long, value_name = "NAME")]
        player: Option<String>,
        #[command(flatten)]
        limit: Limit,
        #[command(flatten)]
        style: Style,
    },
    /// Move one record's results to another record of the same person
    Merge(records::Merge),
    /// Delete a record and all of its results
    Erase(records::Erase),
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum By {
    /// Total winnings
    Total,
    /// Winnings in one game
    Best,
    /// Games won
    Wins,
}

#[derive(Debug, clap::Args)]
struct Limit {
    /// How many to list
    #[arg(long, value_name = "N", default_value_t = 10)]
    limit: usize,
    /// List them all
    #[arg(long, conflicts_with = "limit")]
    all: bool,
}

impl Limit {
    fn count(&self) -> usize {
        if self.all { usize::MAX } else { self.limit }
    }
}

pub async fn run(Args { command, network, location }: Args) -> Result<(), Failure> {
    let mut archive = AdminDb::open(&location.path()?).await?;
    let outcome = command.run(&mut archive, network).await;
    archive.close().await;
    outcome
}

impl Command {
    async fn run(self, archive: &mut AdminDb, network: Option<String>) -> Result<(), Failure> {
        let networks = networks(archive, network.as_deref()).await?;
        let (sheet, style) = match self {
            Self::Top { by, month, limit, style } => {
                let by = match by {
                    By::Total => Ranking::Total,
                    By::Best => Ranking::BestGame,
                    By::Wins => Ranking::Wins,
                };
                let period = if month { Period::ThisMonth } else { Period::AllTime };
                (players(archive.top(&networks, by, period, limit.count()).await?), style)
            }
            Self::Player { name, style } => {
                (players(records::all_named(archive, network.as_deref(), &name).await?), style)
            }
            Self::Games { channel, player, limit, style } => {
                let filter = GameFilter { network, channel, player };
                (games(archive.games(&filter, limit.count()).await?), style)
            }
            Self::Merge(merge) => return merge.run(archive, network.as_deref()).await,
            Self::Erase(erase) => return erase.run(archive, network.as_deref()).await,
        };
        Ok(sheet.write(style, Stdout::new())?)
    }
}

/// All of them, or the one that was asked for. A misspelt one must not pass for an empty one.
async fn networks(archive: &mut AdminDb, only: Option<&str>) -> Result<Vec<String>, Failure> {
    let known = archive.networks().await?;
    match only {
        Some(name) if known.iter().any(|known| known == name) => Ok(vec![name.to_owned()]),
        Some(name) if !known.is_empty() => Err(Failure::new(format!(
            "no network called {name:?} has any records; choose from: {}",
            known.join(", ")
        ))),
        _ => Ok(known),
    }
}

fn players(standings: Vec<Standing>) -> Sheet {
    let columns =
        &["network", "player", "games_played", "games_won", "total_winnings", "best_game", "kind"];
    let row = |Standing { network, kind, stats, .. }| {
        vec![
            Cell::Text(network),
            Cell::Text(stats.name),
            Cell::Number(stats.games_played),
            Cell::Number(stats.games_won),
            Cell::Number(stats.total_winnings.0),
            Cell::Number(stats.best_game.0),
            Cell::Text(kind_word(kind).to_owned()),
        ]
    };
    Sheet { columns, rows: standings.into_iter().map(row).collect() }
}

fn games(games: Vec<FinishedGame>) -> Sheet {
    let columns =
        &["game_id", "network", "channel", "format", "finished_at", "player", "winnings", "won"];
    let rows = games.into_iter().flat_map(|game| {
        game.players.into_iter().map(move |share| {
            vec![
                Cell::Number(game.id.unsigned_abs()),
                Cell::Text(game.table.network.clone()),
                Cell::Text(game.table.channel.clone()),
                Cell::Text(game.format.clone()),
                Cell::Text(game.finished_at.clone()),
                Cell::Text(share.player),
                Cell::Number(share.winnings.0),
                Cell::Flag(share.won),
            ]
        })
    });
    Sheet { columns, rows: rows.collect() }
}
