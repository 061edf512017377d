//! What a table saves and what the store reports, as plain data.

mod day;
mod history;
mod save;
mod stats;

pub use day::*;
pub use history::*;
pub use save::*;
pub use stats::*;
