//! What a table saves, as plain data.

mod day;
mod history;
mod save;

pub use day::*;
pub use history::*;
pub use save::*;
