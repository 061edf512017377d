//! `wheelbot stats`: leaderboards, records, games and puzzles, and corrections to them.

mod game;
mod records;
pub mod reports;
mod sheet;
pub mod submissions;
mod top;

use anyhow::{Result, bail};
use clap::Subcommand;

use super::database::Location;
use crate::store::{AdminDb, GameFilter};
use sheet::{Limit, Style, print};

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
    Top(top::Top),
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
    /// Print one game as a transcript
    Game(game::Game),
    /// List the puzzles that have proved hardest
    Puzzles {
        /// List the easiest instead
        #[arg(long)]
        easiest: bool,
        #[command(flatten)]
        limit: Limit,
        #[command(flatten)]
        style: Style,
    },
    /// Correct one player's result in one game, and record why
    Adjust(records::Adjust),
    /// Move one record's results and history to another record of the same person
    Merge(records::Merge),
    /// Delete a record, with all of its results and history
    Erase(records::Erase),
}

pub async fn run(Args { command, network, location }: Args) -> Result<()> {
    location.with_database(async |db| command.run(db, network.as_deref()).await).await
}

impl Command {
    async fn run(self, db: &mut AdminDb, network: Option<&str>) -> Result<()> {
        let networks = networks(db, network).await?;
        match self {
            Self::Top(top) => top.run(db, &networks).await,
            Self::Player { name, style } => {
                let players = records::all_named(db, network, &name).await?;
                print(&db.totals(&players).await?, style)
            }
            Self::Games { channel, player, limit, style } => {
                let filter = GameFilter { network: network.map(str::to_owned), channel, player };
                print(&db.results(&filter, limit.count()).await?, style)
            }
            Self::Game(game) => game.run(db, network).await,
            Self::Puzzles { easiest, limit, style } => {
                print(&db.difficulty(network, easiest, limit.count()).await?, style)
            }
            Self::Adjust(adjust) => adjust.run(db, network).await,
            Self::Merge(merge) => merge.run(db, network).await,
            Self::Erase(erase) => erase.run(db, network).await,
        }
    }
}

/// All of them, or the one that was asked for. A misspelt name is an error, not an empty list.
async fn networks(db: &mut AdminDb, only: Option<&str>) -> Result<Vec<String>> {
    let known = db.networks().await?;
    match only {
        Some(name) if known.iter().any(|known| known == name) => Ok(vec![name.to_owned()]),
        Some(name) if !known.is_empty() => {
            bail!("no network called {name:?} has any records; choose from: {}", known.join(", "))
        }
        _ => Ok(known),
    }
}
