//! `wheelbot puzzles submissions`: reviews the puzzles that members have handed in.

use std::io::Write;

use anyhow::{Result, bail};

use super::sheet::{Style, print};
use crate::app::Stdout;
use crate::app::database::Location;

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

pub async fn run(Args { approve, reject, style, location }: Args) -> Result<()> {
    let done = if approve.is_some() { "Approved" } else { "Rejected" };
    let listing = "`wheelbot puzzles submissions` lists those that wait";
    location
        .with_database(async |db| match approve.or(reject) {
            None => print(&db.submissions().await?, style),
            Some(id) if db.judge(id, approve.is_some()).await? => {
                Ok(writeln!(Stdout::new(), "{done} submission {id}")?)
            }
            Some(id) => bail!("no submission {id} is waiting; {listing}"),
        })
        .await
}
