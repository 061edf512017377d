//! Reading, checking and dealing puzzle packs.
//!
//! [`Source`]s are loaded into a [`Pack`], with a [`Reading`] that accounts for each file.
//! The pack sorts itself into pools for a format's alphabet, and deals each game from them.

mod deal;
mod export;
mod fingerprint;
mod layout;
mod load;
mod pack;
mod pools;
mod read;
mod reading;
mod source;
#[cfg(test)]
mod tests;
mod uses;

pub use deal::Seen;
pub use fingerprint::Fingerprint;
pub use layout::Layout;
pub use pack::Pack;
pub use reading::{Detail, Reading};
pub use source::Source;
