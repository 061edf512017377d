//! `wheelbot puzzles reports`: the puzzles that players have flagged or admins have retired.

use std::io::Write;

use super::sheet::{Sheet, Style, row};
use crate::app::database::Location;
use crate::app::{Failure, Stdout};
use crate::store::{AdminDb, PuzzleReport};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Delete this report; deleting a retirement puts its puzzle back in play
    #[arg(long, value_name = "ID", conflicts_with_all = ["json", "csv"])]
    dismiss: Option<i64>,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    location: Location,
}

pub async fn run(Args { dismiss, style, location }: Args) -> Result<(), Failure> {
    let mut db = AdminDb::open(&location.path()?).await?;
    let outcome = match dismiss {
        Some(id) => delete(&mut db, id).await,
        None => list(&mut db, style).await,
    };
    db.close().await;
    outcome
}

async fn delete(db: &mut AdminDb, id: i64) -> Result<(), Failure> {
    if db.dismiss(id).await? {
        Ok(writeln!(Stdout::new(), "Dismissed report {id}")?)
    } else {
        Err(Failure::new(format!("there is no report {id}; `wheelbot puzzles reports` lists them")))
    }
}

async fn list(db: &mut AdminDb, style: Style) -> Result<(), Failure> {
    let columns =
        ["id", "at", "network", "channel", "player", "retired", "category", "puzzle", "reason"];
    let row = |it: PuzzleReport| {
        let puzzle = it.puzzle.or_else(|| style.is_table().then(|| "(still in play)".to_owned()));
        row![
            it.id,
            it.at,
            it.network,
            it.channel,
            it.player,
            it.retires,
            it.category,
            puzzle,
            it.reason
        ]
    };
    Sheet::new(&columns, db.reports().await?.into_iter().map(row)).print(style)
}
