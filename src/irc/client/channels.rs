//! The channels that a client hosts, and the ways to find them.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::sync::Arc;
use std::time::Instant;

use crate::irc::action::{Action, TableId};
use crate::irc::channel::{Channel, ChannelsByNick, Context};
use crate::irc::config::Network;
use crate::irc::connection::Connection;
use crate::irc::contacts::Contacts;
use crate::irc::flood::Need;
use crate::irc::wire::{CaseMapping, Folded};

/// Invariant: the indexes, timers and counts agree with the channels, because
/// [`Self::visit`] is the only way to change one.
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
    games: usize,
    in_play: usize,
}

#[derive(Debug)]
struct Hosted {
    /// As the operator wrote it.
    name: Arc<str>,
    channel: Channel,
}

/// How a visit has left a channel.
pub enum Visited {
    Open(Option<Need>),
    /// It is no longer hosted. If the bot is still in it, this is its name.
    Closed(Option<Arc<str>>),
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

    /// How many have a seated game that can be heard.
    pub fn games(&self) -> usize {
        self.games
    }

    /// Whether any has a seated game or an open puzzle that can be heard.
    pub fn is_any_in_play(&self) -> bool {
        self.in_play > 0
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.timers.first().map(|&(at, _)| at)
    }

    pub fn due(&self, now: Instant) -> Vec<TableId> {
        self.timers.iter().take_while(|&&(at, _)| at <= now).map(|&(_, id)| id).collect()
    }

    pub fn visit<T>(
        &mut self,
        table: TableId,
        network: &Network,
        connection: &Connection,
        actions: &mut VecDeque<Action>,
        now: Instant,
        change: impl FnOnce(&mut Channel, &mut Context) -> T,
    ) -> Option<(T, Visited)> {
        let Hosted { name, channel } = self.by_id.get_mut(&table)?;
        let (name, by_nick, contacts) = (Arc::clone(name), &mut self.by_nick, &mut self.contacts);
        let mut cx = Context { table, name, network, connection, by_nick, contacts, actions, now };
        if let Some(at) = channel.deadline() {
            self.timers.remove(&(at, table));
        }
        self.games -= usize::from(channel.is_playing());
        self.in_play -= usize::from(channel.is_in_play());
        let outcome = change(channel, &mut cx);
        if channel.is_closed(now) {
            let is_joined = channel.is_joined();
            channel.forget(&mut cx);
            self.by_name.remove(&self.case.fold(&cx.name));
            self.by_id.remove(&table);
            return Some((outcome, Visited::Closed(is_joined.then_some(cx.name))));
        }
        self.games += usize::from(channel.is_playing());
        self.in_play += usize::from(channel.is_in_play());
        self.timers.extend(channel.deadline().map(|at| (at, table)));
        Some((outcome, Visited::Open(channel.need(&cx))))
    }
}
