//! The name under which a table is saved.

use derive_more::Display;

/// Names a table for as long as the database lasts, so a front end must always spell it the same.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Display, Default)]
#[display("{channel} on {network}")]
pub struct TableKey {
    pub network: String,
    pub channel: String,
}
