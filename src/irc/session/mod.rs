//! All of one network's logic, without I/O: lines, outputs and the time go in, and lines and
//! events come out. A session outlasts its connections.

mod inbound;
mod messages;
mod outbound;

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::time::Instant;

use tracing::{info, warn};

use self::messages::Filters;
use self::outbound::Queues;
use super::channel::{Channel, Context, Whereabouts};
use super::config::Network;
use super::connection::Connection;
use super::event::{Event, TableId, Trouble};
use super::pace::Flood;
use super::wire::{Command, Folded, Message};
use crate::table::Floor;

#[derive(Debug)]
pub struct Session {
    network: Network,
    connection: Connection,
    channels: BTreeMap<TableId, Channel>,
    next_id: TableId,
    by_name: HashMap<Folded, TableId>,
    whereabouts: Whereabouts,
    /// Each channel's next deadline.
    timers: BTreeSet<(Instant, TableId)>,
    games: usize,
    queues: Queues,
    filters: Filters,
    events: VecDeque<Event>,
    /// How often the server has thrown the bot off for flooding.
    floods: u32,
    leaving: bool,
}

impl Session {
    pub fn new(network: Network, now: Instant) -> Self {
        Self {
            connection: Connection::down(&network.login, now),
            network,
            channels: BTreeMap::new(),
            next_id: TableId(0),
            by_name: HashMap::new(),
            whereabouts: Whereabouts::default(),
            timers: BTreeSet::new(),
            games: 0,
            queues: Queues::default(),
            filters: Filters::default(),
            events: VecDeque::new(),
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

    /// Starts hosting a channel, from its table's floor and memo.
    pub fn add_channel(
        &mut self,
        name: &str,
        floor: Floor,
        memo: Option<&str>,
        now: Instant,
    ) -> TableId {
        let id = self.next_id;
        self.next_id.0 += 1;
        self.channels.insert(id, Channel::new(id, name.to_owned(), floor, memo));
        self.by_name.insert(self.connection.server.case.fold(name), id);
        self.visit(id, now, |channel, cx| channel.knock(cx));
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
        let listed = self
            .network
            .channels
            .iter()
            .filter_map(|name| Some((self.table_of(name)?, name.clone())));
        let mut listed: HashMap<TableId, String> = listed.collect();
        self.visit_all(now, |id, channel, cx| match listed.remove(&id) {
            Some(name) => {
                channel.name = name;
                channel.keep_open(cx);
            }
            None => channel.close(cx),
        });
    }

    /// Undoes the bot's modes everywhere, ready to quit.
    pub fn leave(&mut self, now: Instant) {
        self.leaving = true;
        self.visit_all(now, |_, channel, cx| channel.close(cx));
    }

    pub fn has_left(&self) -> bool {
        self.leaving && self.channels.is_empty()
    }

    pub fn connected(&mut self, now: Instant) {
        self.connection = Connection::open(&self.network.login, now);
    }

    pub fn disconnected(&mut self, trouble: &Trouble, now: Instant) {
        if *trouble == Trouble::Flooded {
            self.floods = self.floods.saturating_add(1);
            match self.network.flood {
                Flood::Auto => warn!("sending more slowly from now on"),
                _ => warn!("`flood` is too fast for this server; set it to \"auto\""),
            }
        }
        if !self.connection.is_down() {
            self.connection = Connection::down(&self.network.login, now);
            self.visit_all(now, |_, channel, cx| channel.disconnected(cx));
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

    /// Answers [`Event::KeepMemo`].
    pub fn memo_kept(&mut self, id: TableId, committed: bool, now: Instant) {
        self.visit(id, now, |channel, cx| channel.memo_kept(committed, cx));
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

    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    fn step_connection(
        &mut self,
        now: Instant,
        step: impl FnOnce(&mut Connection) -> Result<(), Trouble>,
    ) {
        let (was_ready, was_logged_in) = (self.is_ready(), self.connection.is_logged_in());
        let case = self.connection.server.case;
        if let Err(trouble) = step(&mut self.connection) {
            return self.events.push_back(Event::HangUp(trouble));
        }
        if self.connection.server.case != case {
            self.index_names();
        }
        let has_logged_in = self.connection.is_logged_in() && !was_logged_in;
        if self.is_ready() && (!was_ready || has_logged_in) {
            self.visit_all(now, |_, channel, cx| channel.try_afresh(cx));
        }
    }

    /// Names fold differently from one server to the next.
    fn index_names(&mut self) {
        let case = self.connection.server.case;
        self.by_name =
            self.channels.iter().map(|(&id, channel)| (case.fold(&channel.name), id)).collect();
    }

    /// The only way to change a channel, so that its timer and its turns are always up to date.
    fn visit<T>(
        &mut self,
        id: TableId,
        now: Instant,
        change: impl FnOnce(&mut Channel, &mut Context) -> T,
    ) -> Option<T> {
        let channel = self.channels.get_mut(&id)?;
        let mut cx = Context {
            network: &self.network,
            connection: &self.connection,
            whereabouts: &mut self.whereabouts,
            events: &mut self.events,
            now,
        };
        if let Some(at) = channel.deadline() {
            self.timers.remove(&(at, id));
        }
        self.games -= usize::from(channel.is_playing());
        let outcome = change(channel, &mut cx);
        if channel.is_closed(now) {
            if channel.is_joined() && !self.leaving {
                self.queues.parts.push_back(Command::PART(channel.name.clone(), None));
            }
            channel.forget(&mut cx);
            self.by_name.remove(&self.connection.server.case.fold(&channel.name));
            self.channels.remove(&id);
            self.events.push_back(Event::Closed(id));
        } else {
            self.games += usize::from(channel.is_playing());
            self.timers.extend(channel.deadline().map(|at| (at, id)));
            self.queues.enrol(id, channel);
        }
        Some(outcome)
    }

    fn visit_all(
        &mut self,
        now: Instant,
        mut change: impl FnMut(TableId, &mut Channel, &mut Context),
    ) {
        for id in self.channels.keys().copied().collect::<Vec<_>>() {
            self.visit(id, now, |channel, cx| change(id, channel, cx));
        }
    }
}
