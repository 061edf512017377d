//! SQLite: saved games, history, results and stats.
//!
//! The bot holds a [`Store`], and an admin's commands an [`AdminDb`]. Both hand out a
//! `Db`, to read or to `write`, whose methods live with their subject:
//!
//! | Subject | Modules |
//! |---|---|
//! | Opening and guarding the file | `file`, `schema`, `connection`, `writer` |
//! | A table's save | `saves`, `history`, `milestones`, `channels` |
//! | Stats | `leaderboard`, `rankings`, `seasons`, `profiles`, `games`, `listings` |
//! | The daily puzzle | `daily` |
//! | What a channel's people do beside playing | `notify`, `reports`, `links`, `nights`, `submissions`, `ignores` |
//! | Upkeep | `cleanup`, `corrections` |

mod admin;
mod calendar;
mod channels;
mod cleanup;
mod connection;
mod corrections;
mod daily;
mod db;
mod error;
mod file;
mod games;
mod handle;
mod history;
mod ignores;
mod key;
mod leaderboard;
mod links;
mod listings;
mod marks;
mod milestones;
mod nights;
mod notify;
mod players;
mod profiles;
mod rankings;
mod reports;
mod saves;
mod schema;
mod scope;
mod seasons;
mod sql;
mod submissions;
#[cfg(test)]
mod tests;
mod writer;

pub use admin::AdminDb;
pub use corrections::{Adjustment, Corrections, Erased};
pub use daily::{
    DailyKey, DailyOrigin, DailyRequest, DailyStanding, DailyStandings, Which, Withheld,
};
pub use error::StoreError;
pub use games::{GameSummary, PuzzleSummary, SeatSummary};
pub use handle::{ReaderGuard, Store, StoreConfig};
pub use ignores::Ignore;
pub use key::TableKey;
pub use leaderboard::{DailyBoard, Games, Leader, Leaderboard, Period, Ranking, Standing};
pub use links::{Link, LinkRefusal, TokenHash};
pub use listings::{AdjustmentRow, GameFilter, Listing};
pub use marks::Topic;
pub use nights::NightPlan;
pub use players::{PlayerKind, StoredPlayer};
pub use profiles::{Profile, Who};
pub use rankings::Find;
pub use saves::{Changes, Corrupt, Loaded};
pub use scope::{ChannelScope, Page, Paging, Scope};
pub use seasons::SeasonPlace;
pub use submissions::{MAX_WAITING_SUBMISSIONS, Submitted};
