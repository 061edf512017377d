//! Which database an admin's command is about.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::config;
use crate::store::AdminDb;

#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct Location {
    /// The config file that names the database [default: config.toml]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The database itself, in place of a config file
    #[arg(long, global = true, value_name = "FILE")]
    database: Option<PathBuf>,
}

impl Location {
    pub async fn with_database(
        self,
        work: impl AsyncFnOnce(&mut AdminDb) -> Result<()>,
    ) -> Result<()> {
        let mut db = AdminDb::open(&self.path()?).await?;
        let outcome = work(&mut db).await;
        db.close().await;
        outcome
    }

    pub fn path(self) -> Result<PathBuf> {
        let default = Path::new(config::DEFAULT_PATH);
        match (self.database, self.config) {
            (Some(_), Some(_)) => bail!("give either --config or --database"),
            (Some(database), None) => Ok(database),
            (None, Some(file)) => Ok(config::database(&file)?),
            (None, None) if default.exists() => Ok(config::database(default)?),
            // A bot that runs without a config file keeps its database in the usual place.
            (None, None) => Ok(config::DEFAULT_DATABASE.into()),
        }
    }
}
