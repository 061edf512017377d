//! Who is in a channel, indexed so that no lookup depends on the channel's size.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::context::Context;
use crate::irc::user_info::{UserInfo, stem};
use crate::irc::wire::{CaseMapping, Folded};
use crate::table::Identity;

#[derive(Debug, Default)]
pub struct Member {
    pub user: UserInfo,
    /// The modes that they hold, such as `o` and `v`.
    pub ranks: BTreeSet<char>,
    pub is_bot: bool,
    /// Whether the server has told their account, or has been asked.
    pub looked_up: bool,
    /// Given when it is first needed, and kept through changes of nick.
    pub identity: Option<Identity>,
}

/// Everyone but the bot. Invariant: `index` lists each member under exactly their current keys,
/// so a member is changed only through [`Self::update`]. The client's index by nick is kept in step.
#[derive(Debug, Default)]
pub struct Members {
    case: CaseMapping,
    by_nick: HashMap<Folded, Member>,
    index: HashMap<Key, HashSet<Folded>>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Key {
    Identity(Identity),
    Account(Folded),
    Address(Folded),
    NickStem(Folded),
}

impl Members {
    pub fn case(&self) -> CaseMapping {
        self.case
    }

    pub fn is_empty(&self) -> bool {
        self.by_nick.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Member> {
        self.by_nick.values()
    }

    pub fn get(&self, nick: &str) -> Option<&Member> {
        self.by_nick.get(&self.case.fold(nick))
    }

    pub fn holder(&self, identity: &Identity) -> Option<&Member> {
        self.find(Key::Identity(identity.clone())).next()
    }

    pub fn with_account(&self, account: &str) -> impl Iterator<Item = &Member> + use<'_> {
        self.find(Key::Account(self.case.fold(account)))
    }

    pub fn at_address(&self, address: &str) -> impl Iterator<Item = &Member> + use<'_> {
        self.find(Key::Address(CaseMapping::Ascii.fold(address)))
    }

    /// Those whose nick is `nick`, give or take a trailing `_`.
    pub fn with_nick_like(&self, nick: &str) -> impl Iterator<Item = &Member> + use<'_> {
        self.find(Key::NickStem(self.case.fold(stem(nick))))
    }

    /// Replaces any member with the same nick.
    pub fn add(&mut self, member: Member, cx: &mut Context) {
        cx.by_nick.insert(self.case.fold(&member.user.nick), cx.table);
        self.insert(member);
    }

    pub fn take(&mut self, nick: &str, cx: &mut Context) -> Option<Member> {
        let member = self.remove(nick)?;
        cx.lose_sight_of(&self.case.fold(nick));
        self.note_neighbours(&member.user, cx);
        Some(member)
    }

    /// Lets the network know if somebody here shares the address of `user`.
    pub fn note_neighbours(&self, user: &UserInfo, cx: &mut Context) {
        let others = user.address.iter().flat_map(|address| self.at_address(address));
        cx.contacts.seen_with(user, others.map(|member| &member.user));
    }

    /// Returns whether there is such a member.
    pub fn rename(&mut self, old: &str, new: &str, cx: &mut Context) -> bool {
        cx.by_nick.remove(&self.case.fold(old), cx.table);
        let Some(mut member) = self.remove(old) else { return false };
        new.clone_into(&mut member.user.nick);
        self.add(member, cx);
        true
    }

    /// Starts afresh, comparing names as the server now does.
    pub fn clear(&mut self, cx: &mut Context) {
        self.by_nick.keys().for_each(|nick| cx.lose_sight_of(nick));
        *self = Self { case: cx.server().case, ..Self::default() };
    }

    fn insert(&mut self, member: Member) {
        self.remove(&member.user.nick);
        let nick = self.case.fold(&member.user.nick);
        for key in self.keys(&member) {
            self.index.entry(key).or_default().insert(nick.clone());
        }
        self.by_nick.insert(nick, member);
    }

    fn remove(&mut self, nick: &str) -> Option<Member> {
        let (nick, member) = self.by_nick.remove_entry(&self.case.fold(nick))?;
        for key in self.keys(&member) {
            if self.index.get_mut(&key).is_some_and(|nicks| nicks.remove(&nick) && nicks.is_empty())
            {
                self.index.remove(&key);
            }
        }
        Some(member)
    }

    /// `None` if there is no such member.
    pub fn update<T>(&mut self, nick: &str, change: impl FnOnce(&mut Member) -> T) -> Option<T> {
        let mut member = self.remove(nick)?;
        let outcome = change(&mut member);
        self.insert(member);
        Some(outcome)
    }

    fn find(&self, key: Key) -> impl Iterator<Item = &Member> {
        self.index.get(&key).into_iter().flatten().filter_map(|nick| self.by_nick.get(nick))
    }

    fn keys(&self, member: &Member) -> impl Iterator<Item = Key> + use<> {
        let UserInfo { nick, address, account } = &member.user;
        let keys = [
            member.identity.clone().map(Key::Identity),
            account.as_ref().map(|account| Key::Account(self.case.fold(account))),
            address.as_ref().map(|address| Key::Address(CaseMapping::Ascii.fold(address))),
            Some(Key::NickStem(self.case.fold(stem(nick)))),
        ];
        keys.into_iter().flatten()
    }
}
