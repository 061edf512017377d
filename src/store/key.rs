//! The name under which a table is saved.

use std::fmt;

use super::players::PlayerKind;
use crate::table::Record;
use crate::table::records::Day;

/// A daily table's channel is this, the day, the record's kind and its folded name, such as
/// `daily 2026-01-31 nick ann`. No real channel has a space in its name.
const DAILY: &str = "daily ";

/// Names a table for as long as the database lasts, so a front end must always spell it the same.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TableKey {
    pub network: String,
    pub channel: String,
}

impl TableKey {
    /// The private table at which one record plays one day's puzzle.
    pub fn daily(network: &str, day: Day, record: &Record) -> Self {
        let kind = PlayerKind::from(record.kind);
        Self { network: network.to_owned(), channel: format!("{DAILY}{day} {kind} {}", record.key) }
    }

    pub fn is_daily(&self) -> bool {
        self.channel.starts_with(DAILY)
    }

    /// The channel as history and reports store it: empty for a daily table, whose key has a name.
    pub(super) fn public_channel(&self) -> &str {
        if self.is_daily() { "" } else { &self.channel }
    }
}

impl fmt::Display for TableKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.channel, self.network)
    }
}
