//! People, as far as a table knows them.

use serde::{Deserialize, Serialize};

/// No front end begins an identity with this.
const GUEST_MARK: &str = "<guest> ";

/// Tells one person from another, whatever they are called. Only the front end that made it can
/// read it. It is saved with the game.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Identity(pub String);

#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
pub struct Person {
    pub identity: Identity,
    pub name: String,
    /// Where their winnings are kept, if anywhere. A seat remembers the best that it has seen, so
    /// a forced change to a guest's name loses nothing.
    pub record: Option<Record>,
    /// Speaks through a bridge or is a guest, so can be neither voiced nor written to in private.
    pub relayed: bool,
    /// Opaque strings by which the writer of a line is known again anywhere on their network: two
    /// people who share one are the same. They are private, and are not saved with a game.
    #[serde(skip)]
    pub traces: Vec<String>,
}

/// Traces come only with a line, so they are no change in a person.
impl PartialEq for Person {
    fn eq(&self, other: &Self) -> bool {
        let Self { identity, name, record, relayed, traces: _ } = self;
        (identity, name, record, relayed)
            == (&other.identity, &other.name, &other.record, &other.relayed)
    }
}

impl Person {
    /// Somebody in a browser who is on no chat network. `key` tells apart guests of one name.
    pub fn guest(name: &str, key: &str) -> Self {
        let identity = Identity(format!("{GUEST_MARK}{key} {name}"));
        Self { identity, name: name.to_owned(), record: None, relayed: true, traces: Vec::new() }
    }

    /// The guest with this identity, if it is a guest's.
    pub fn guest_of(identity: &Identity) -> Option<Self> {
        let (key, name) = identity.0.strip_prefix(GUEST_MARK)?.split_once(' ')?;
        Some(Self::guest(name, key))
    }

    /// Their names and their traces, in lower case. Whoever shares one is taken for them.
    pub fn marks(&self) -> Vec<String> {
        let record = self.record.iter().flat_map(|record| [&record.key, &record.name]);
        record.chain([&self.name]).chain(&self.traces).map(|name| name.to_lowercase()).collect()
    }

    pub fn is_guest(&self) -> bool {
        self.identity.0.starts_with(GUEST_MARK)
    }

    /// Whether two people are one, or at least win for one record.
    pub(super) fn shares_record_with(&self, other: &Self) -> bool {
        let key = |record: &Record| (record.kind, record.key.clone());
        self.is(other)
            || self.record.is_some()
                && self.record.as_ref().map(key) == other.record.as_ref().map(key)
    }

    /// Whether two people are one, perhaps on two connections.
    pub(super) fn is(&self, other: &Self) -> bool {
        self.identity == other.identity
            || self.record.as_ref().zip(other.record.as_ref()).is_some_and(|(one, other)| {
                [one.kind, other.kind] == [RecordKind::Verified; 2] && one.key == other.key
            })
    }
}

/// Whose lifetime stats a game adds to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub kind: RecordKind,
    /// The name, folded as the front end compares names.
    pub key: String,
    pub name: String,
}

/// Records of different kinds are different people, even under one name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RecordKind {
    /// A name that a bridge gave for somebody on another chat service.
    Relayed,
    /// A name that anyone could have taken.
    Claimed,
    /// A name that its owner has proved.
    Verified,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// Writes in private, and is not in the channel: they can neither affect it nor learn of it.
    Outsider,
    Anyone,
    /// Runs this channel, and so its games.
    Moderator,
    /// Runs the bot.
    Admin,
}
