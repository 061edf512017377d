//! Handles PRIVMSG and INVITE: answers CTCP, and picks the table that hears a private line.

use std::time::{Duration, Instant};

use tracing::info;

use super::Client;
use crate::irc::action::{Action, TableId};
use crate::irc::channel::{Channel, Privmsg};
use crate::irc::flood::{PaintedReply, Target};
use crate::irc::user_info::UserInfo;
use crate::irc::wire::{Message, strip_formatting};
use crate::table::{Asker, Input, Notice, Priority, Rank, Venue};

const CTCP: char = '\x01';
const CTCP_INTERVAL: Duration = Duration::from_secs(10);
const CTCP_BURST: u32 = 2;

impl Client {
    pub(super) fn privmsg(&mut self, message: &Message, target: &str, text: &str, now: Instant) {
        if message.source.is_server() || self.connection.server.is_status_target(target) {
            return;
        }
        let (sender, is_bot) = (UserInfo::sender_of(message), message.is_from_bot());
        let venue = if self.connection.is_me(target) { Venue::Private } else { Venue::Channel };
        if let Some(request) = text.strip_prefix(CTCP) {
            if venue == Venue::Private && !is_bot {
                self.answer_ctcp(&sender, request.trim_end_matches(CTCP), now);
            }
            return;
        }
        let text = strip_formatting(text);
        let mut said = Privmsg {
            sender,
            is_bot,
            venue,
            is_about_channel: false,
            is_about_another: false,
            text,
        };
        if venue == Venue::Channel {
            let time = message.tag("time");
            return self.in_channel(target, now, |channel, cx| channel.message(said, time, cx));
        }
        // To anybody else, one of the bot's channels is no different from one that does not exist.
        let joined = self.channels.with_member(&said.sender.nick);
        let is_admin =
            self.network.rank_of(&said.sender, self.connection.server.case) == Some(Rank::Admin);
        let own_table = |word| self.table_of(word).filter(|id| is_admin || joined.contains(id));
        let mut words: Vec<_> = said.text.split(' ').collect();
        let named = words.iter().enumerate().find_map(|(at, word)| Some((at, own_table(word)?)));
        said.is_about_another = named.is_none()
            && words.iter().any(|word| word.starts_with(['#', '&']) && word.len() > 1);
        said.is_about_channel =
            named.is_some() || (self.channels.ids().len() == 1 && !said.is_about_another);
        if let Some((at, _)) = named {
            words.remove(at);
            said.text = words.join(" ");
        }
        if let Some(id) = named.map(|(_, id)| id).or_else(|| self.table_for(&said.sender.nick)) {
            self.visit(id, now, |channel, cx| channel.message(said, None, cx));
        }
    }

    /// The bot takes any invitation to a channel of its own. Only an admin's to another is answered.
    pub(super) fn invited(&mut self, message: &Message, name: &str, now: Instant) {
        if let Some(id) = self.table_of(name) {
            self.visit(id, now, |channel, cx| channel.request_join(cx));
            return;
        }
        let (mut sender, server) = (UserInfo::sender_of(message), &self.connection.server);
        let Some(id) = self.table_for(&sender.nick) else { return };
        if let Some(member) = self.channels.get(id).and_then(|channel| channel.member(&sender.nick))
        {
            sender.fill_in(&member.user, server);
        }
        if self.network.rank_of(&sender, server.case) == Some(Rank::Admin) {
            let channel = strip_formatting(name);
            info!("{} invited the bot to {channel}, which is not in `channels`", sender.nick);
            let person = sender.person(sender.identity(0), server.case);
            let to = Asker { person, venue: Venue::Private };
            self.actions
                .push_back(Action::Send(id, Input::Notice(Notice::Invited { to, channel })));
        }
    }

    /// A channel where `nick` has a seat, or else one that they are in, or else any.
    fn table_for(&self, nick: &str) -> Option<TableId> {
        let ids = self.channels.with_member(nick);
        let shared = |holds: &dyn Fn(&Channel) -> bool| {
            ids.iter().copied().find(|&id| self.channels.get(id).is_some_and(holds))
        };
        shared(&|channel| channel.is_seated(nick))
            .or_else(|| shared(&Channel::is_connected))
            .or_else(|| shared(&|_| true))
            .or_else(|| self.channels.ids().next())
    }

    fn answer_ctcp(&mut self, asker: &UserInfo, request: &str, now: Instant) {
        let answer = match request.split_once(' ').unwrap_or((request, "")) {
            ("VERSION", _) => concat!("VERSION wheelbot ", env!("CARGO_PKG_VERSION")),
            ("PING", token) if token.len() <= 64 && !token.contains(char::is_control) => request,
            _ => return,
        };
        let is_heard = self.network.rank_of(asker, self.connection.server.case).is_some();
        let person = asker.person(asker.identity(0), self.connection.server.case);
        if is_heard
            && self.ctcp.try_spend(CTCP_INTERVAL, CTCP_BURST, now)
            && let Some((who, table)) =
                self.contact_for(&person, now).zip(self.table_for(&asker.nick))
        {
            let reply = PaintedReply {
                is_perishable: false,
                asker: person.identity,
                priority: Priority::Onlooker,
                target: Target::Person(who, table),
                texts: [format!("{CTCP}{answer}{CTCP}")].into(),
            };
            // It gets no share of its own, like a reply to a game's onlooker.
            self.scheduler.reply(reply, true, self.conditions(), now);
        }
    }
}
