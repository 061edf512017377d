//! `wheelbot puzzles submissions`: reviews the puzzles that members have handed in.

use std::io::Write;

use super::sheet::{Sheet, Style, row};
use crate::app::database::Location;
use crate::app::{Failure, Stdout};
use crate::store::{AdminDb, Submission};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Let this puzzle be dealt in its channel
    #[arg(long, value_name = "ID", conflicts_with_all = ["reject", "json", "csv"])]
    approve: Option<i64>,
    /// Delete this puzzle
    #[arg(long, value_name = "ID", conflicts_with_all = ["json", "csv"])]
    reject: Option<i64>,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    location: Location,
}

pub async fn run(Args { approve, reject, style, location }: Args) -> Result<(), Failure> {
    let mut db = AdminDb::open(&location.path()?).await?;
    let outcome = match approve.or(reject) {
        Some(id) => judge(&mut db, id, approve.is_some()).await,
        None => list(&mut db, style).await,
    };
    db.close().await;
    outcome
}

async fn judge(db: &mut AdminDb, id: i64, approves: bool) -> Result<(), Failure> {
    if !db.judge(id, approves).await? {
        let listing = "`wheelbot puzzles submissions` lists those that wait";
        return Err(Failure::new(format!("no submission {id} is waiting; {listing}")));
    }
    Ok(writeln!(
        Stdout::new(),
        "{} submission {id}",
        if approves { "Approved" } else { "Rejected" }
    )?)
}

async fn list(db: &mut AdminDb, style: Style) -> Result<(), Failure> {
    let columns = ["id", "network", "channel", "author", "category", "puzzle"];
    let row = |it: Submission| {
        row![it.id.unsigned_abs(), it.network, it.channel, it.author, it.category, it.puzzle]
    };
    Sheet::new(&columns, db.submissions().await?.into_iter().map(row)).print(style)
}
