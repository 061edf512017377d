//! All of one network's logic, without I/O: lines, outputs and the time go in, and lines and
//! actions come out. A client outlasts its connections.

mod channels;
mod commands;
mod history;
mod numerics;
mod outgoing;
mod private;
mod privmsg;
mod quits;
mod refusals;
mod watchdog;
mod wire_log;

use std::collections::{HashSet, VecDeque};
use std::time::Instant;

use tracing::{info, trace, warn};

use self::channels::Channels;
use self::history::HistoryBatches;
use self::private::Private;
use self::quits::Quits;
use self::refusals::RefusalLog;
use super::action::{Action, TableId};
use super::channel::Channel;
use super::config::Network;
use super::connection::Connection;
use super::error::ConnectError;
use super::flood::{Congestion, FloodSetting, Scheduler, TokenBucket};
use super::relay::Relayed;
use super::user_info::UserInfo;
use super::wire::{Folded, Message, Response, Verb};
use crate::host::{NetworkHealth, Whereabouts};
use crate::table::{Floor, Person};

#[derive(Debug)]
pub struct Client {
    network: Network,
    connection: Connection,
    channels: Channels,
    /// The channels that the bot is in without hosting them, as a bouncer may arrange.
    unlisted: HashSet<Folded>,
    scheduler: Scheduler,
    congestion: Congestion,
    private: Private,
    /// When the watchdog last pinged.
    silence_tested_at: Option<Instant>,
    history: HistoryBatches,
    quits: Quits,
    ctcp: TokenBucket,
    refusals: RefusalLog,
    /// Why the last connection ended.
    last_error: Option<String>,
    actions: VecDeque<Action>,
    /// How often the server has thrown the bot off for flooding.
    floods: u32,
    leaving: bool,
}

impl Client {
    pub fn new(network: Network, now: Instant) -> Self {
        Self {
            connection: Connection::down(&network.login, now),
            network,
            channels: Channels::default(),
            unlisted: HashSet::new(),
            scheduler: Scheduler::default(),
            congestion: Congestion::default(),
            private: Private::default(),
            silence_tested_at: None,
            history: HistoryBatches::default(),
            quits: Quits::default(),
            ctcp: TokenBucket::default(),
            refusals: RefusalLog::default(),
            last_error: None,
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
        self.channels.named(channel)
    }

    /// Starts hosting a channel, from its table's floor and its saved state.
    pub fn add_channel(
        &mut self,
        name: &str,
        floor: Floor,
        saved: Option<&str>,
        now: Instant,
    ) -> TableId {
        let id = self.channels.add(name, Channel::new(name, floor, saved));
        let is_joined = self.unlisted.remove(&self.connection.server.case.fold(name));
        self.visit(id, now, |channel, cx| {
            channel.open(cx);
            if is_joined {
                channel.already_joined(cx);
            }
        });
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
        let listed: HashSet<_> =
            self.network.channels.iter().filter_map(|name| self.channels.respell(name)).collect();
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
        self.leaving && self.channels.ids().len() == 0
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
        self.last_error = Some(self.network.redact(&error.to_string()));
        if !self.connection.is_down() {
            self.connection = Connection::down(&self.network.login, now);
            self.leave_channels(now);
            self.scheduler = Scheduler::default();
            self.channels.set_case(self.connection.server.case);
        }
    }

    pub fn receive(&mut self, line: &str, now: Instant) {
        let Some(message) = Message::parse(line) else { return };
        let is_ours = self.connection.is_me(message.source.name);
        trace!("<- {}", wire_log::shown(line, is_ours, &self.network));
        // A bouncer that has reconnected to its server passes on the new welcome.
        let is_new_server = message.verb == Verb::Reply(Response::RPL_WELCOME) && self.is_ready();
        self.step_connection(now, |connection| connection.receive(&message, now));
        if message.verb == Verb::Reply(Response::RPL_MYINFO)
            && let Some(limit) = self.conditions().limit
        {
            self.scheduler.budget.pay_for_registration(&limit, now);
        }
        if is_new_server {
            self.leave_channels(now);
            self.visit_all(now, Channel::retry);
        }
        match (message.verb, message.numeric()) {
            // A server or a bouncer may put the bot in a channel before it is ready to ask.
            _ if !self.connection.is_welcomed() => {
                self.refusals.note(&message, &self.network, &self.connection, now);
            }
            (Verb::Word("BATCH"), _) => self.history.batch(&message),
            _ if self.history.contains(&message) => {}
            (_, Some(number)) => self.route_numeric(number, &message, now),
            (Verb::Word(command), None) => self.route_command(command, &message, now),
            (Verb::Reply(_), None) => {}
        }
    }

    pub fn health(&self, now: Instant) -> NetworkHealth {
        let (connection, server) = (&self.connection, &self.connection.server);
        let trouble = match &self.last_error {
            _ if self.is_ready() => connection.login.problem().map(str::to_owned),
            error => Some(error.clone().unwrap_or_else(|| "connecting".into())),
        };
        let (private_games, private_queue) = self.private.games(now);
        NetworkHealth {
            private_games,
            private_queue,
            name: self.network.name.clone(),
            connected: self.is_ready(),
            logged_in: connection.login.is_logged_in(),
            queue_delay_ms: self.scheduler.delay(now).map_or(0, |delay| delay.as_millis()),
            trouble,
            channels: self.channels.iter().map(|(name, it)| it.health(name, server, now)).collect(),
        }
    }

    /// Where somebody who has linked a browser is now.
    pub fn search(&mut self, linked: &Person, channel: Option<&str>, now: Instant) -> Whereabouts {
        let mut user = UserInfo::of(&linked.identity);
        if let Some(relayed) = Relayed::of(&linked.identity) {
            user = UserInfo::new(&relayed.name, None, None);
        }
        if self.network.rank_of(&user, self.connection.server.case).is_none() {
            return Whereabouts::Ignored;
        }
        let id = channel.and_then(|name| self.table_of(name));
        let found = id.and_then(|id| self.visit(id, now, |it, cx| it.search(linked, cx)));
        found.unwrap_or(Whereabouts::Elsewhere)
    }

    /// Answers [`Action::SaveState`].
    pub fn state_saved(&mut self, id: TableId, outcome: Result<(), String>, now: Instant) {
        self.visit(id, now, |channel, cx| channel.state_saved(outcome, cx));
    }

    /// When [`Self::tick`] is next needed.
    pub fn deadline(&self) -> Option<Instant> {
        [
            self.channels.deadline(),
            self.connection.deadline(),
            self.quits.deadline(),
            self.private.deadline(),
            self.watchdog_deadline(),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    pub fn tick(&mut self, now: Instant) {
        self.step_connection(now, |connection| connection.tick(now));
        if self.quits.deadline().is_some_and(|at| at <= now) {
            self.end_host_change(now);
        }
        self.tick_watchdog(now);
        self.poll_private(now);
        for id in self.channels.due(now) {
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
        let (was_ready, was_logged_in) = (self.is_ready(), self.connection.login.is_logged_in());
        if let Err(error) = step(&mut self.connection) {
            return self.actions.push_back(Action::Disconnect(error));
        }
        self.channels.set_case(self.connection.server.case);
        let has_logged_in = self.connection.login.is_logged_in() && !was_logged_in;
        if self.is_ready() && (!was_ready || has_logged_in) {
            self.visit_all(now, |channel, cx| channel.retry(cx));
        }
    }

    /// The server no longer has the bot in any channel.
    fn leave_channels(&mut self, now: Instant) {
        self.visit_all(now, Channel::disconnected);
        self.private.disconnected();
        (self.unlisted, self.history, self.quits) = Default::default();
    }
}
