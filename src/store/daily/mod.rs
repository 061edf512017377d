//! The daily puzzle: which it is each day, people's tries, and how they did.

mod news;
mod play;
pub(super) mod schedule;
mod standings;
pub(super) mod streaks;
mod tries;

pub use play::{DailyOrigin, DailyRequest, Which};
pub use schedule::{DailyKey, Withheld};
pub use standings::{DailyStanding, DailyStandings};
