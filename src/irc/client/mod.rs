//! All of one network's logic, without I/O: lines, outputs and the time go in, and lines and
//! actions come out. A client outlasts its connections.

mod incoming;
mod outgoing;
mod privmsg;

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::sync::Arc;
use std::time::Instant;

use tracing::{info, warn};

use self::outgoing::Queues;
use self::privmsg::Filters;
use super::action::{Action, TableId};
use super::channel::{Channel, ChannelsByNick, Context};
use super::config::Network;
use super::connection::Connection;
use super::error::ConnectError;
use super::flood::FloodSetting;
use super::wire::{Command, Folded, Message};
use crate::table::Floor;

#[derive(Debug)]
pub struct Client {
    network: Network,
    connection: Connection,
    channels: BTreeMap<TableId, Hosted>,
    next_id: TableId,
    by_name: HashMap<Folded, TableId>,
    by_nick: ChannelsByNick,
    /// Each channel's next deadline.
    timers: BTreeSet<(Instant, TableId)>,
    games: usize,
    queues: Queues,
    filters: Filters,
    actions: VecDeque<Action>,
    /// How often the server has thrown the bot off for flooding.
    floods: u32,
    leaving: bool,
}

#[derive(Debug)]
struct Hosted {
    /// As the operator wrote it.
    name: Arc<str>,
    channel: Channel,
}

impl Client {
    pub fn new(network: Network, now: Instant) -> Self {
        Self {
            connection: Connection::down(&network.login, now),
            network,
            channels: BTreeMap::new(),
            next_id: TableId(0),
            by_name: HashMap::new(),
            by_nick: ChannelsByNick::default(),
            timers: BTreeSet::new(),
            games: 0,
            queues: Queues::default(),
            filters: Filters::default(),
            actions: VecDeque::new(),
            floods: 0,
            leaving: false,
        }
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    pub fn is_ready(&self) -> bool {
        self.connection.is_ready()
    }

    pub fn table_of(&self, channel: &str) -> Option<TableId> {
        self.by_name.get(&self.connection.server.case.fold(channel)).copied()
    }

    /// Starts hosting a channel, from its table's floor and its saved state.
    pub fn add_channel(
        &mut self,
        name: &str,
        floor: Floor,
        saved: Option<&str>,
        now: Instant,
    ) -> TableId {
        let id = self.next_id;
        self.next_id.0 += 1;
        let channel = Channel::new(name, floor, saved);
        self.channels.insert(id, Hosted { name: name.into(), channel });
        self.by_name.insert(self.connection.server.case.fold(name), id);
        self.visit(id, now, |channel, cx| channel.request_join(cx));
        id
    }

    /// Takes up new settings, and leaves the channels that they no longer list.
    pub fn reconfigure(&mut self, network: Network, now: Instant) {
        if (&network.endpoint, &network.login) != (&self.network.endpoint, &self.network.login) {
            info!(
                "the new server, nick or login applies from the next connection; restart to apply it now"
            );
        }
        self.network = network;
        let mut listed = BTreeSet::new();
        for name in &self.network.channels {
            if let Some(id) = self.table_of(name)
                && let Some(hosted) = self.channels.get_mut(&id)
            {
                hosted.name = name.as_str().into();
                listed.insert(id);
            }
        }
        self.visit_all(now, |channel, cx| {
            if listed.contains(&cx.table) { channel.keep_open(cx) } else { channel.close(cx) }
        });
    }

    /// Undoes the bot's modes everywhere, ready to quit.
    pub fn leave(&mut self, now: Instant) {
        self.leaving = true;
        self.visit_all(now, |channel, cx| channel.close(cx));
    }

    pub fn has_left(&self) -> bool {
        self.leaving && self.channels.is_empty()
    }

    pub fn connected(&mut self, now: Instant) {
        self.connection = Connection::open(&self.network.login, now);
    }

    pub fn disconnected(&mut self, error: &ConnectError, now: Instant) {
        if *error == ConnectError::Flooded {
            self.floods = self.floods.saturating_add(1);
            match self.network.flood {
                FloodSetting::Auto => warn!("sending more slowly from now on"),
                _ => warn!("`flood` is too fast for this server; set it to \"auto\""),
            }
        }
        if !self.connection.is_down() {
            self.connection = Connection::down(&self.network.login, now);
            self.visit_all(now, |channel, cx| channel.disconnected(cx));
            self.queues = Queues::default();
            self.filters = Filters::default();
            self.index_names();
        }
    }

    pub fn receive(&mut self, line: &str, now: Instant) {
        let Some(message) = Message::parse(line) else { return };
        self.step_connection(now, |connection| connection.receive(&message, now));
        // A server or a bouncer may put the bot in a channel before it is ready to ask.
        if self.connection.is_welcomed() {
            self.route(&message, now);
        }
    }

    /// Answers [`Action::SaveState`].
    pub fn state_saved(&mut self, id: TableId, committed: bool, now: Instant) {
        self.visit(id, now, |channel, cx| channel.state_saved(committed, cx));
    }

    /// When [`Self::tick`] is next needed.
    pub fn deadline(&self) -> Option<Instant> {
        self.timers.first().map(|&(at, _)| at).into_iter().chain(self.connection.deadline()).min()
    }

    pub fn tick(&mut self, now: Instant) {
        self.step_connection(now, |connection| connection.tick(now));
        let due: Vec<_> = self.timers.iter().take_while(|&&(at, _)| at <= now).copied().collect();
        for (_, id) in due {
            self.visit(id, now, Channel::tick);
        }
    }

    pub fn next_action(&mut self) -> Option<Action> {
        self.actions.pop_front()
    }

    fn step_connection(
        &mut self,
        now: Instant,
        step: impl FnOnce(&mut Connection) -> Result<(), ConnectError>,
    ) {
        let (was_ready, was_logged_in) = (self.is_ready(), self.connection.is_logged_in());
        let case = self.connection.server.case;
        if let Err(error) = step(&mut self.connection) {
            return self.actions.push_back(Action::Disconnect(error));
        }
        if self.connection.server.case != case {
            self.index_names();
        }
        let has_logged_in = self.connection.is_logged_in() && !was_logged_in;
        if self.is_ready() && (!was_ready || has_logged_in) {
            self.visit_all(now, |channel, cx| channel.retry(cx));
        }
    }

    fn channel(&self, id: TableId) -> Option<&Channel> {
        self.channels.get(&id).map(|hosted| &hosted.channel)
    }

    /// Names fold differently from one server to the next.
    fn index_names(&mut self) {
        let case = self.connection.server.case;
        self.by_name =
            self.channels.iter().map(|(&id, hosted)| (case.fold(&hosted.name), id)).collect();
    }

    /// The only way to change a channel, so that its timer and its turns are always up to date.
    fn visit<T>(
        &mut self,
        id: TableId,
        now: Instant,
        change: impl FnOnce(&mut Channel, &mut Context) -> T,
    ) -> Option<T> {
        let Hosted { name, channel } = self.channels.get_mut(&id)?;
        let mut cx = Context {
            table: id,
            name: Arc::clone(name),
            network: &self.network,
            connection: &self.connection,
            by_nick: &mut self.by_nick,
            actions: &mut self.actions,
            now,
        };
        if let Some(at) = channel.deadline() {
            self.timers.remove(&(at, id));
        }
        self.games -= usize::from(channel.is_playing());
        let outcome = change(channel, &mut cx);
        if channel.is_closed(now) {
            if channel.is_joined() && !self.leaving {
                self.queues.parts.push_back(Command::PART(name.to_string(), None));
            }
            channel.forget(&mut cx);
            self.by_name.remove(&self.connection.server.case.fold(name));
            self.channels.remove(&id);
            self.actions.push_back(Action::CloseTable(id));
        } else {
            self.games += usize::from(channel.is_playing());
            self.timers.extend(channel.deadline().map(|at| (at, id)));
            self.queues.schedule(id, channel);
        }
        Some(outcome)
    }

    fn visit_all(&mut self, now: Instant, mut change: impl FnMut(&mut Channel, &mut Context)) {
        for id in self.channels.keys().copied().collect::<Vec<_>>() {
            self.visit(id, now, &mut change);
        }
    }
}
