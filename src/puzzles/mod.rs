//! Reading, checking and dealing puzzle packs.

mod deal;
mod fingerprint;
mod layout;
mod load;
mod pack;
mod pools;
mod source;
mod uses;

pub use deal::Seen;
pub use fingerprint::Fingerprint;
pub use layout::Layout;
pub use load::{LoadError, Reading};
pub use pack::{Fit, Pack, PackError};
pub use source::Source;
