//! The name under which a table is saved.

use std::fmt;

/// Names a table for as long as the database lasts, so a front end must always spell it the same.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TableKey {
    pub network: String,
    pub channel: String,
}

impl fmt::Display for TableKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.channel, self.network)
    }
}
