//! `wheelbot puzzles reports`: the puzzles that players have flagged or admins have retired.

use std::io::Write;

use anyhow::{Result, bail};

use super::sheet::{Style, print};
use crate::app::Stdout;
use crate::app::database::Location;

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

pub async fn run(Args { dismiss, style, location }: Args) -> Result<()> {
    location
        .with_database(async |db| match dismiss {
            None => print(&db.reports(style.is_table().then_some("(still in play)")).await?, style),
            Some(id) if db.dismiss(id).await? => {
                Ok(writeln!(Stdout::new(), "Dismissed report {id}")?)
            }
            Some(id) => bail!("there is no report {id}; `wheelbot puzzles reports` lists them"),
        })
        .await
}
