//! Routes each numeric reply from the server to the channels that it concerns.

use std::time::Instant;

use super::Client;
use crate::irc::channel::{Channel, Context, Ping};
use crate::irc::user_info::{UserInfo, account_name};
use crate::irc::wire::{Message, Response, Verb};

const RPL_WHOSPCRPL: u16 = 354;
const ERR_LINKCHANNEL: u16 = 470;

impl Client {
    pub(super) fn route_numeric(&mut self, number: u16, message: &Message, now: Instant) {
        use Response::*;
        match (message.verb, message.params.as_slice()) {
            (Verb::Reply(RPL_NAMREPLY), [before @ .., name, entries]) => {
                let is_secret = matches!(before, [_, "@" | "*"]);
                self.in_channel(name, now, |channel, cx| {
                    channel.names_listed(is_secret, entries, cx)
                });
            }
            (Verb::Reply(RPL_ENDOFNAMES), [_, name, ..]) => {
                self.in_channel(name, now, |channel, _| channel.names_ended())
            }
            (Verb::Reply(RPL_CHANNELMODEIS), [_, name, letters, ..]) => {
                self.in_channel(name, now, |channel, cx| channel.modes_listed(letters, cx));
            }
            (Verb::Reply(RPL_WHOREPLY), [_, name, user, host, _, nick, flags, ..]) => {
                let user = UserInfo::new(nick, Some(&format!("{user}@{host}")), None);
                self.who_reply(name, &user, flags, now);
            }
            (_, [_, name, user, host, nick, flags, login]) if number == RPL_WHOSPCRPL => {
                let user =
                    UserInfo::new(nick, Some(&format!("{user}@{host}")), account_name(login));
                self.who_reply(name, &user, flags, now);
            }
            (Verb::Reply(RPL_USERHOST), [_, reply @ ..]) => self.userhost_listed(&reply.concat()),
            (Verb::Reply(RPL_ENDOFWHO), [_, name, ..]) => {
                self.in_channel(name, now, Channel::finish_sync)
            }
            (_, [_, name, target, reason]) if number == ERR_LINKCHANNEL => {
                self.refused(number, name, &format!("{reason}: {target}"), now);
                if self.table_of(target).is_none() {
                    self.scheduler.part(target, now);
                }
            }
            // hybrid lists a mode for bots, but keeps it for operators.
            (Verb::Reply(ERR_UMODEUNKNOWNFLAG), _) => {}
            _ if self.route_ping_answer(message, now) => {}
            (_, [_, name, .., reason])
                if message.is_error() && self.refused(number, name, reason, now) => {}
            (_, [_, nick, ..]) if self.private_refused(number, nick, message, now) => {}
            _ => self.refusals.note(message, &self.network, &self.connection, now),
        }
    }

    /// Returns whether the message answers a ping.
    pub(super) fn route_ping_answer(&mut self, message: &Message, now: Instant) -> bool {
        let token = message.params.iter().find(|param| Ping::is_token(param));
        // soju ends a WHOIS by itself when it loses its server. The server's own 401 comes first.
        let is_proof = message.verb != Verb::Reply(Response::RPL_ENDOFWHOIS);
        if let Some((table, id)) = token.filter(|_| is_proof).and_then(|it| Ping::parse_token(it)) {
            self.visit(table, now, |channel, cx| channel.ping_answered(id, cx));
        }
        token.is_some()
    }

    /// An error that may name a channel. Returns whether that channel has dealt with it.
    fn refused(&mut self, number: u16, name: &str, reason: &str, now: Instant) -> bool {
        let Some(id) = self.table_of(name) else { return false };
        let reason = self.network.redact(reason);
        self.visit(id, now, |channel, cx| channel.refused(number, &reason, cx)) == Some(true)
    }

    /// An answer about a channel names that channel; one about a nick names any, or none.
    fn who_reply(&mut self, name: &str, user: &UserInfo, flags: &str, now: Instant) {
        let is_bot = self.connection.server.bot_mode.is_some_and(|mode| flags.contains(mode));
        let describe =
            |channel: &mut Channel, cx: &mut Context| channel.who_listed(user, is_bot, cx);
        let is_syncing = |id| self.channels.get(id).is_some_and(Channel::is_syncing);
        if self.table_of(name).is_some_and(is_syncing) {
            self.in_channel(name, now, describe);
        } else {
            self.in_channels_of(&user.nick, now, describe);
        }
    }
}
