//! SQLite: saved games, history, results and stats.
//!
//! The bot holds a [`Store`], which has one connection that writes and one that reads, so that no
//! query delays a move. An admin's commands use an [`AdminDb`]. Both call plain functions of a
//! connection, which are grouped by subject:
//!
//! | Subject | Modules |
//! |---|---|
//! | Opening and guarding the file | `file`, `schema`, `connection` |
//! | A table's save | `writer`, `saves`, `moves`, `history` |
//! | Stats | `rankings`, `profiles`, `games`, `listings` |
//! | The daily puzzle | `schedule`, `daily` |
//! | A table's other requests | `requests`, `notify`, `reports`, `marks` |
//! | Upkeep | `cleanup`, `corrections` |

mod admin;
mod calendar;
mod cleanup;
mod connection;
mod corrections;
mod daily;
mod error;
mod file;
mod games;
mod handle;
mod history;
mod key;
mod listings;
mod marks;
mod moves;
mod notify;
mod players;
mod profiles;
mod rankings;
mod reports;
mod requests;
mod saves;
mod schedule;
mod schema;
mod scope;
mod sql;
#[cfg(test)]
mod tests;
mod writer;

pub use admin::{AdminDb, Erased};
pub use corrections::Adjustment;
pub use daily::{DailyStanding, DailyStandings};
pub use error::StoreError;
pub use handle::{Store, StoreConfig};
pub use key::TableKey;
pub use listings::{AdjustmentRow, GameFilter, LogRow, PuzzleDifficulty, ResultRow};
pub use players::{PlayerKind, StoredPlayer};
pub use rankings::{RankedPlayer, Totals};
pub use reports::PuzzleReport;
pub use saves::{Changes, Corrupt, Loaded};
pub use schedule::Withheld;
pub use scope::{Page, Paging, Scope};
