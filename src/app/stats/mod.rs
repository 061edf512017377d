//! `wheelbot stats`: leaderboards, records, games and puzzles, and corrections to them.

mod game;
mod records;
pub mod reports;
mod sheet;
pub mod submissions;
mod top;

use clap::Subcommand;

use super::Failure;
use super::database::Location;
use crate::store::{AdminDb, GameFilter, PuzzleDifficulty, ResultRow, StoredPlayer, Totals};
use sheet::{Limit, Sheet, Style, row};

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

pub async fn run(Args { command, network, location }: Args) -> Result<(), Failure> {
    let mut db = AdminDb::open(&location.path()?).await?;
    let outcome = command.run(&mut db, network.as_deref()).await;
    db.close().await;
    outcome
}

impl Command {
    async fn run(self, db: &mut AdminDb, network: Option<&str>) -> Result<(), Failure> {
        let networks = networks(db, network).await?;
        match self {
            Self::Top(top) => top.run(db, &networks).await,
            Self::Player { name, style } => {
                players(records::all_named(db, network, &name).await?).print(style)
            }
            Self::Games { channel, player, limit, style } => {
                let filter = GameFilter { network: network.map(str::to_owned), channel, player };
                games(db.results(&filter, limit.count()).await?).print(style)
            }
            Self::Game(game) => game.run(db, network).await,
            Self::Puzzles { easiest, limit, style } => {
                puzzles(db.difficulty(network, easiest, limit.count()).await?).print(style)
            }
            Self::Adjust(adjust) => adjust.run(db, network).await,
            Self::Merge(merge) => merge.run(db, network).await,
            Self::Erase(erase) => erase.run(db, network).await,
        }
    }
}

/// All of them, or the one that was asked for. A misspelt name is an error, not an empty list.
async fn networks(db: &mut AdminDb, only: Option<&str>) -> Result<Vec<String>, Failure> {
    let known = db.networks().await?;
    match only {
        Some(name) if known.iter().any(|known| known == name) => Ok(vec![name.to_owned()]),
        Some(name) if !known.is_empty() => Err(Failure::new(format!(
            "no network called {name:?} has any records; choose from: {}",
            known.join(", ")
        ))),
        _ => Ok(known),
    }
}

fn players(records: Vec<(StoredPlayer, Totals)>) -> Sheet {
    let columns = [
        "network",
        "player",
        "games_played",
        "games_won",
        "total_winnings",
        "best_game",
        "kind",
        "open_solves",
        "open_winnings",
        "dailies_played",
        "dailies_solved",
        "daily_score",
    ];
    let row = |(player, it): (StoredPlayer, Totals)| {
        row![
            player.network,
            player.name,
            it.games_played,
            it.games_won,
            it.total_winnings,
            it.best_game,
            player.kind.to_string(),
            it.open_solves,
            it.open_winnings,
            it.dailies_played,
            it.dailies_solved,
            it.daily_score
        ]
    };
    Sheet::new(&columns, records.into_iter().map(row))
}

fn games(results: Vec<ResultRow>) -> Sheet {
    let columns =
        ["game_id", "network", "channel", "format", "finished_at", "player", "winnings", "won"];
    let row = |it: ResultRow| {
        row![
            it.game_id,
            it.network,
            it.channel,
            it.format,
            it.finished_at,
            it.player,
            it.winnings,
            it.won
        ]
    };
    Sheet::new(&columns, results.into_iter().map(row))
}

fn puzzles(puzzles: Vec<PuzzleDifficulty>) -> Sheet {
    let columns = ["played", "solved", "hidden_percent", "seconds", "category", "puzzle"];
    let row = |it: PuzzleDifficulty| {
        row![it.played, it.solved, it.hidden_percent, it.seconds, it.category, it.puzzle]
    };
    Sheet::new(&columns, puzzles.into_iter().map(row))
}
