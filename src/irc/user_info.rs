//! A user's nick, address and account, and how well two sightings of a user match.

use serde::{Deserialize, Serialize};

use super::server_info::{Cap, ServerInfo};
use super::wire::{CaseMapping, Message};
use crate::table::{Identity, Person, Record, RecordKind};

/// What services and servers call someone whose nick they have taken away, before a number.
const GUEST_NAMES: [&str; 3] = ["guest", "unidentified", "unident"];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct UserInfo {
    pub nick: String,
    /// `user@host`.
    pub address: Option<String>,
    pub account: Option<String>,
}

/// How sure it is that two sightings are of one person; the surest is the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MatchStrength {
    /// Proof enough unless several people share the address.
    Address,
    /// As `ann_` is to `ann`.
    AddressAndSimilarNick,
    AddressAndNick,
    Account,
    AccountAndNick,
}

impl UserInfo {
    pub fn new(nick: &str, address: Option<&str>, account: Option<&str>) -> Self {
        Self {
            nick: nick.to_owned(),
            address: address.map(str::to_owned),
            account: account.map(str::to_owned),
        }
    }

    /// As far as the message itself shows them.
    pub fn sender_of(message: &Message) -> Self {
        Self::new(message.source.name, message.source.address, message.account().as_deref())
    }

    /// An identity spells out how its user first looked, so a saved game alone is enough to find its
    /// players. `serial` tells apart people who looked the same at different times.
    pub fn identity(&self, serial: usize) -> Identity {
        let [address, account] =
            [&self.address, &self.account].map(|part| part.as_deref().unwrap_or("*"));
        Identity(format!("{} {address} {account} {serial}", self.nick))
    }

    pub fn of(identity: &Identity) -> Self {
        let (nick, rest) = identity.0.split_once(' ').unwrap_or((&identity.0, "*"));
        let mut parts = rest.split(' ');
        let mut next = || parts.next().filter(|&part| part != "*");
        Self::new(nick, next(), next())
    }

    /// Adds what a message from this server could not have shown.
    pub fn fill_in(&mut self, known: &Self, server: &ServerInfo) {
        if !server.has(Cap::AccountTag) {
            self.account.clone_from(&known.account);
        }
        if self.address.is_none() {
            self.address.clone_from(&known.address);
        }
    }

    pub fn person(&self, identity: Identity, case: CaseMapping) -> Person {
        let record = |kind, name: &String| Record {
            kind,
            key: case.fold(name).as_str().to_owned(),
            name: name.clone(),
        };
        let record = match &self.account {
            Some(account) => Some(record(RecordKind::Verified, account)),
            None if is_guest(&self.nick) => None,
            None => Some(record(RecordKind::Claimed, &self.nick)),
        };
        Person { identity, name: self.nick.clone(), record, relayed: false, traces: Vec::new() }
    }

    /// A nick alone counts for nothing, and different accounts are different people.
    pub fn match_strength(&self, other: &Self, case: CaseMapping) -> Option<MatchStrength> {
        let same_nick = case.same(&self.nick, &other.nick);
        if let (Some(mine), Some(theirs)) = (&self.account, &other.account) {
            let match_strength =
                if same_nick { MatchStrength::AccountAndNick } else { MatchStrength::Account };
            return case.same(mine, theirs).then_some(match_strength);
        }
        self.shares_address(other).then(|| {
            if same_nick {
                MatchStrength::AddressAndNick
            } else if self.has_nick_like(other, case) {
                MatchStrength::AddressAndSimilarNick
            } else {
                MatchStrength::Address
            }
        })
    }

    pub fn has_nick_like(&self, other: &Self, case: CaseMapping) -> bool {
        case.same(stem(&self.nick), stem(&other.nick))
    }

    /// Whether two users who are there at once are different people at one address.
    pub fn is_neighbour_of(&self, other: &Self, case: CaseMapping) -> bool {
        self.shares_address(other) && !self.has_nick_like(other, case)
    }

    pub fn shares_address(&self, other: &Self) -> bool {
        matches!((&self.address, &other.address), (Some(a), Some(b)) if a.eq_ignore_ascii_case(b))
    }
}

/// An account as JOIN, ACCOUNT or WHO gives it, where `*` and `0` stand for none.
pub fn account_name(name: &str) -> Option<&str> {
    Some(name).filter(|name| !matches!(*name, "*" | "0" | ""))
}

/// A nick without what a client adds when it is taken. Digits stay: `player1` is not `player2`.
pub fn stem(nick: &str) -> &str {
    nick.trim_end_matches(['_', '`', '^', '-'])
}

/// A nick that starts with a digit is a server's id for someone who lost a collision.
fn is_guest(nick: &str) -> bool {
    let name = nick.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-' || c == '_');
    nick.starts_with(|c: char| c.is_ascii_digit())
        || GUEST_NAMES.iter().any(|guest| guest.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(nick: &str, account: Option<&str>) -> Option<(RecordKind, String)> {
        let user = UserInfo::new(nick, Some("u@h"), account);
        let record = user.person(user.identity(0), CaseMapping::Rfc1459).record?;
        Some((record.kind, record.key))
    }

    #[test]
    fn an_identity_gives_back_its_user() {
        for user in
            [UserInfo::new("ann", Some("~a@::1"), Some("Ann")), UserInfo::new("bob", None, None)]
        {
            assert_eq!(UserInfo::of(&user.identity(3)), user);
        }
    }

    #[test]
    fn case_and_brackets_do_not_split_a_record() {
        assert_eq!(record("Ann[m]", None), Some((RecordKind::Claimed, "ann{m}".into())));
    }

    #[test]
    fn a_borrowed_name_is_not_the_accounts_record() {
        assert_eq!(record("away", Some("Ann")), Some((RecordKind::Verified, "ann".into())));
        assert_eq!(record("Ann", None), Some((RecordKind::Claimed, "ann".into())));
    }

    #[test]
    fn a_guest_has_no_record() {
        for nick in ["Guest4711", "guest", "Unidentified12", "042AAAAAB"] {
            assert_eq!(record(nick, None), None, "{nick}");
        }
        assert!(record("Guesthouse", None).is_some());
    }
}
