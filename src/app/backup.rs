//! `wheelbot backup`: a consistent copy of the database, while the bot runs.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::Stdout;
use super::database::Location;
use crate::store::AdminDb;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Where to write the copy; it must not exist yet
    file: PathBuf,
    #[command(flatten)]
    location: Location,
}

pub async fn run(Args { file, location }: Args) -> Result<()> {
    let database = location.path()?;
    AdminDb::back_up(&database, &file).await?;
    Ok(writeln!(Stdout::new(), "Copied {} to {}", database.display(), file.display())?)
}
