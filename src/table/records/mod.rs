//! What a table saves and what it asks of the store, as plain data.

mod day;
mod history;
mod requests;
mod save;
mod stats;

pub use day::*;
pub use history::*;
pub use requests::*;
pub use save::*;
pub use stats::*;
