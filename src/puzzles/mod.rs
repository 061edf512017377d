//! Reading, checking and dealing puzzle packs.
//!
//! A [`PackLoader`] reads [`Source`]s into a [`Pack`], with a [`LoadReport`] for each file.
//! The pack sorts itself into pools for a format's alphabet, and deals each game from them.

mod coverage;
mod deal;
mod error;
mod export;
mod fingerprint;
mod layout;
mod load;
mod pack;
mod pools;
mod read;
mod report;
mod source;
#[cfg(test)]
mod tests;
pub mod text_file;
mod uses;

pub use deal::{DealFilter, Seen};
pub use fingerprint::Fingerprint;
pub use layout::FileLayout;
pub use load::PackLoader;
pub use pack::Pack;
pub use read::check_puzzle;
pub use report::{Detail, LoadReport, SkipReason};
pub use source::{CodePage, ReadOptions, Source};
