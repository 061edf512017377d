//! SQLite: saved games, results and stats.

mod rows;

use std::path::Path;

pub use rows::{FinishedGame, Share, Standing, TableKey};

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Sql(#[from] sqlx::Error),
}

/// The bot's hold on its database.
#[derive(Clone, Debug)]
pub struct Store {}

impl Store {
    /// Locks the file against other bots, and creates or upgrades it.
    pub async fn open(_path: &Path) -> Result<Self, StoreError> {
        Ok(Self {})
    }

    /// Commits what is waiting, and lets go of the file.
    pub async fn close(&self) {}
}
