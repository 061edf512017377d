//! The pages. Every link is relative, so a proxy may put the site under any path.

mod board;
mod channel;
mod daily;
mod frame;
mod front;
mod games;
mod invitation;
mod leaderboard;
mod notice;
mod parts;
mod player;
mod rules;
mod season;
mod stage;

pub use channel::channel;
pub use daily::{DailyPage, daily};
pub use frame::{Frame, TOP, TWO_DOWN};
pub use front::front;
pub use games::{game, games};
pub use leaderboard::leaderboard;
pub use notice::notice;
pub use player::player;
pub use rules::rules;
pub use season::{SeasonPage, season};
