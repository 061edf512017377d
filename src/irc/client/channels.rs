//! The channels that a client hosts, and the ways to find them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Instant;

use super::Client;
use crate::irc::action::{Action, TableId};
use crate::irc::channel::{Channel, ChannelsByNick, Context};
use crate::irc::contacts::Contacts;
use crate::irc::wire::{CaseMapping, Folded};

/// Invariant: the indexes, timers and counts agree with the channels, because
/// [`Client::visit`] is the only way to change one.
#[derive(Debug, Default)]
pub struct Channels {
    by_id: BTreeMap<TableId, Hosted>,
    next_id: u64,
    case: CaseMapping,
    by_name: HashMap<Folded, TableId>,
    by_nick: ChannelsByNick,
    pub contacts: Contacts,
    /// Each channel's next deadline.
    timers: BTreeSet<(Instant, TableId)>,
    /// How many have a seated game that can be heard, and how many have that or an open puzzle.
    pub games: usize,
    pub in_play: usize,
}

#[derive(Debug)]
struct Hosted {
    /// As the operator wrote it.
    name: Arc<str>,
    channel: Channel,
}

impl Channels {
    pub fn add(&mut self, name: &str, channel: Channel) -> TableId {
        let id = TableId(self.next_id);
        self.next_id += 1;
        self.by_name.insert(self.case.fold(name), id);
        self.by_id.insert(id, Hosted { name: name.into(), channel });
        id
    }

    /// Takes up the operator's spelling of a hosted channel's name.
    pub fn respell(&mut self, name: &str) -> Option<TableId> {
        let id = self.named(name)?;
        self.by_id.get_mut(&id)?.name = name.into();
        Some(id)
    }

    /// Names fold differently from one server to the next.
    pub fn set_case(&mut self, case: CaseMapping) {
        if std::mem::replace(&mut self.case, case) != case {
            self.contacts.case = case;
            self.by_name = self.by_id.iter().map(|(&id, it)| (case.fold(&it.name), id)).collect();
        }
    }

    pub fn get(&self, id: TableId) -> Option<&Channel> {
        self.by_id.get(&id).map(|hosted| &hosted.channel)
    }

    pub fn name(&self, id: TableId) -> Option<&str> {
        self.by_id.get(&id).map(|hosted| &*hosted.name)
    }

    pub fn named(&self, name: &str) -> Option<TableId> {
        self.by_name.get(&self.case.fold(name)).copied()
    }

    pub fn with_member(&self, nick: &str) -> Vec<TableId> {
        self.by_nick.of(&self.case.fold(nick)).collect()
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = TableId> {
        self.by_id.keys().copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Channel)> {
        self.by_id.values().map(|hosted| (&*hosted.name, &hosted.channel))
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.timers.first().map(|&(at, _)| at)
    }

    pub fn due(&self, now: Instant) -> Vec<TableId> {
        self.timers.iter().take_while(|&&(at, _)| at <= now).map(|&(_, id)| id).collect()
    }
}

impl Client {
    /// Changes a channel, and gives it a turn for whatever it then has to send.
    pub(super) fn visit<T>(
        &mut self,
        table: TableId,
        now: Instant,
        change: impl FnOnce(&mut Channel, &mut Context) -> T,
    ) -> Option<T> {
        let Self { channels, network, connection, actions, scheduler, .. } = self;
        let Channels { by_id, by_name, by_nick, contacts, timers, games, in_play, case, .. } =
            channels;
        let Hosted { name, channel } = by_id.get_mut(&table)?;
        let name = Arc::clone(name);
        let mut cx = Context { table, name, network, connection, by_nick, contacts, actions, now };
        if let Some(at) = channel.deadline() {
            timers.remove(&(at, table));
        }
        *games -= usize::from(channel.is_playing());
        *in_play -= usize::from(channel.is_in_play());

        let outcome = change(channel, &mut cx);

        if channel.is_closed(now) {
            if channel.is_joined() && !self.leaving {
                scheduler.part(&cx.name, now);
            }
            channel.forget(&mut cx);
            by_name.remove(&case.fold(&cx.name));
            by_id.remove(&table);
            actions.push_back(Action::CloseTable(table));
            return Some(outcome);
        }
        *games += usize::from(channel.is_playing());
        *in_play += usize::from(channel.is_in_play());
        timers.extend(channel.deadline().map(|at| (at, table)));
        if let Some(need) = channel.need(&cx) {
            scheduler.request_turn(table, need, now);
        }
        Some(outcome)
    }

    /// Visits a channel if it is one of the bot's, and the bot is in it.
    pub(super) fn in_channel(
        &mut self,
        name: &str,
        now: Instant,
        change: impl FnOnce(&mut Channel, &mut Context),
    ) {
        if let Some(id) = self.table_of(name) {
            self.visit(id, now, |channel, cx| channel.is_joined().then(|| change(channel, cx)));
        }
    }

    /// Visits each channel that `nick` is in.
    pub(super) fn in_channels_of(
        &mut self,
        nick: &str,
        now: Instant,
        change: impl Fn(&mut Channel, &mut Context),
    ) {
        for id in self.channels.with_member(nick) {
            self.visit(id, now, &change);
        }
    }

    pub(super) fn visit_all(
        &mut self,
        now: Instant,
        mut change: impl FnMut(&mut Channel, &mut Context),
    ) {
        for id in self.channels.ids().collect::<Vec<_>>() {
            self.visit(id, now, &mut change);
        }
    }
}
