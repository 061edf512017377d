//! What a channel and its parts may use of the client, during one call.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::sync::Arc;
use std::time::Instant;

use crate::irc::action::{Action, TableId};
use crate::irc::config::Network;
use crate::irc::connection::Connection;
use crate::irc::contacts::Contacts;
use crate::irc::server_info::ServerInfo;
use crate::irc::wire::Folded;
use crate::table::Input;

pub struct Context<'a> {
    pub table: TableId,
    /// The channel's name, as the operator wrote it.
    pub name: Arc<str>,
    pub network: &'a Network,
    pub connection: &'a Connection,
    pub by_nick: &'a mut ChannelsByNick,
    pub contacts: &'a mut Contacts,
    pub actions: &'a mut VecDeque<Action>,
    pub now: Instant,
}

impl<'a> Context<'a> {
    pub(super) fn server(&self) -> &'a ServerInfo {
        &self.connection.server
    }

    /// Somebody is no longer seen in this channel.
    pub(super) fn lose_sight_of(&mut self, nick: &Folded) {
        self.by_nick.remove(nick, self.table);
        if self.by_nick.of(nick).next().is_none() {
            self.contacts.out_of_sight(nick);
        }
    }

    /// Sends an input to the channel's table.
    pub(super) fn send(&mut self, input: Input) {
        self.actions.push_back(Action::Send(self.table, input));
    }
}

/// The channels that each nick is in, so that a QUIT or NICK is handled only by those.
#[derive(Debug, Default)]
pub struct ChannelsByNick(HashMap<Folded, BTreeSet<TableId>>);

impl ChannelsByNick {
    pub fn of(&self, nick: &Folded) -> impl Iterator<Item = TableId> {
        self.0.get(nick).into_iter().flatten().copied()
    }

    pub(super) fn insert(&mut self, nick: Folded, id: TableId) {
        self.0.entry(nick).or_default().insert(id);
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
