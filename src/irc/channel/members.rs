//! News of people coming, going and changing.

use std::collections::{BTreeSet, HashMap};

use super::ledger::Mode;
use super::roster::Member;
use super::{Channel, Context};
use crate::irc::event::TableId;
use crate::irc::trace::Trace;
use crate::irc::wire::{Folded, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    Left,
    Netsplit,
}

impl Departure {
    /// A netsplit's reason is the names of two servers, which servers let no user give.
    pub fn of_quit(reason: &str) -> Self {
        let is_server = |name: &str| {
            name.trim_matches('.').contains('.')
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "*.-_".contains(c))
        };
        match reason.split_once(' ') {
            Some((near, far)) if is_server(near) && is_server(far) => Self::Netsplit,
            _ => Self::Left,
        }
    }
}

/// The channels that each nick is in, so that news of a person goes only to those.
#[derive(Debug, Default)]
pub struct Whereabouts(HashMap<Folded, BTreeSet<TableId>>);

impl Whereabouts {
    pub fn of(&self, nick: &Folded) -> impl Iterator<Item = TableId> {
        self.0.get(nick).into_iter().flatten().copied()
    }

    pub(super) fn remove(&mut self, nick: &Folded, id: TableId) {
        if let Some(channels) = self.0.get_mut(nick) {
            channels.remove(&id);
            if channels.is_empty() {
                self.0.remove(nick);
            }
        }
    }
}

impl Channel {
    pub fn member(&self, nick: &Folded) -> Option<&Member> {
        self.roster.get(nick)
    }

    /// One line of NAMES. Only the one that follows the bot's join is news.
    pub fn names_listed(&mut self, is_secret: bool, entries: &str, cx: &mut Context) {
        if self.presence.is_inside() {
            return;
        }
        // This stands until the server lists the channel's modes, which it may be slow to do.
        self.settings.extend(is_secret.then_some('s'));
        for entry in entries.split_whitespace() {
            let (ranks, mask) = cx.server().split_ranks(entry);
            let Source { name, address } = Source::parse(mask);
            if cx.connection.is_me(name) {
                self.own_ranks = ranks;
            } else {
                self.admit(
                    Member { trace: Trace::new(name, address, None), ranks, ..Member::default() },
                    cx,
                );
            }
        }
    }

    pub fn arrived(&mut self, trace: Trace, is_bot: bool, cx: &mut Context) {
        self.admit(Member { trace, is_bot, ..Member::default() }, cx);
        self.refresh(cx);
    }

    pub fn departed(&mut self, nick: &str, departure: Departure, cx: &mut Context) {
        let Some(identity) = self.dismiss(nick, cx).and_then(|member| member.identity) else {
            return self.refresh(cx);
        };
        let voice = Mode::Voice(identity.clone());
        self.ledger.lose(&voice);
        if departure == Departure::Netsplit {
            self.seats.cut_off(&identity);
            self.ledger.mislay(voice, cx.now);
        }
        self.refresh(cx);
    }

    pub fn renamed(&mut self, old: &str, new: &str, cx: &mut Context) {
        if let Some(mut member) = self.dismiss(old, cx) {
            new.clone_into(&mut member.trace.nick);
            self.admit(member, cx);
            self.refresh(cx);
        }
    }

    /// One line of WHO.
    pub fn described(&mut self, trace: Trace, is_bot: bool, cx: &mut Context) {
        if let Some(member) = self.roster.get_mut(&cx.server().case.fold(&trace.nick)) {
            member.trace.address = trace.address;
            if cx.server().has_whox {
                member.trace.account = trace.account;
            }
            member.is_bot = is_bot;
            member.looked_up = true;
            if self.presence.is_inside() {
                self.refresh(cx);
            }
        }
    }

    pub fn retrace(&mut self, nick: &str, change: impl FnOnce(&mut Trace), cx: &mut Context) {
        if let Some(member) = self.roster.get_mut(&cx.server().case.fold(nick)) {
            change(&mut member.trace);
            self.refresh(cx);
        }
    }

    fn admit(&mut self, member: Member, cx: &mut Context) {
        let nick = cx.server().case.fold(&member.trace.nick);
        cx.whereabouts.0.entry(nick.clone()).or_default().insert(self.id);
        self.roster.insert(nick, member);
    }

    fn dismiss(&mut self, nick: &str, cx: &mut Context) -> Option<Member> {
        let nick = cx.server().case.fold(nick);
        cx.whereabouts.remove(&nick, self.id);
        self.roster.remove(&nick)
    }
}
