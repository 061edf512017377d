//! Routes each command from the server to the channels that it concerns.

use std::time::Instant;

use super::Client;
use crate::irc::channel::LeaveKind;
use crate::irc::user_info::{UserInfo, account_name};
use crate::irc::wire::Message;

/// The most channels outside the config that the bot remembers being in.
const MAX_UNLISTED: usize = 1024;

impl Client {
    pub(super) fn route_command(&mut self, command: &str, message: &Message, now: Instant) {
        let source = message.source;
        let from_me = self.connection.is_me(source.name);
        match (command, message.params.as_slice()) {
            ("PRIVMSG" | "NOTICE", [target, text]) if from_me => {
                self.private_echoed(target);
                self.in_channel(target, now, |channel, cx| channel.echoed(text, cx));
            }
            ("PRIVMSG", [target, text]) => self.privmsg(message, target, text, now),
            ("NOTICE", [target, text]) if source.is_server() => {
                self.server_notice(target, text, now)
            }
            ("JOIN", [name, ..]) if from_me => self.joined(name, message.tag("time"), now),
            ("JOIN", [name, extended @ ..]) => {
                let account = extended.first().and_then(|name| account_name(name));
                let account = account.map(str::to_owned).or(message.account());
                let user = UserInfo { account, ..UserInfo::new(source.name, source.address, None) };
                let is_new_host = self.quits.rejoins(source.name);
                self.in_channel(name, now, |channel, cx| match is_new_host {
                    true => channel.member_rejoined(user, cx),
                    false => channel.member_joined(user, message.is_from_bot(), cx),
                });
            }
            ("PART", [name, ..]) => self.left(name, source.name, "it was made to part", now),
            ("KICK", [name, nick, ..]) => {
                let reason = format!("kicked by {}: {}", source.name, message.text());
                self.left(name, nick, &reason, now);
            }
            ("QUIT", _) => self.quit(source.name, message.text(), now),
            ("NICK", [new, ..]) => {
                self.channels.contacts.heard(&UserInfo::sender_of(message), true, now);
                self.channels.contacts.renamed(source.name, new);
                self.in_channels_of(source.name, now, |channel, cx| {
                    channel.member_renamed(source.name, new, cx);
                });
            }
            ("ACCOUNT", [name, ..]) => self.update_user(source.name, now, |user| {
                user.account = account_name(name).map(str::to_owned);
            }),
            ("CHGHOST", [name, host, ..]) => self.update_user(source.name, now, |user| {
                user.address = Some(format!("{name}@{host}"));
            }),
            ("MODE", [name, letters, params @ ..]) => self.in_channel(name, now, |channel, cx| {
                channel.modes_changed(source, letters, params, cx);
            }),
            ("INVITE", [nick, name, ..]) if self.connection.is_me(nick) => {
                self.invited(message, name, now);
            }
            ("PONG", _) => _ = self.route_ping_answer(message, now),
            _ => self.refusals.note(message, &self.network, &self.connection, now),
        }
    }

    /// Passes on a QUIT that was held back as a change of host, if no JOIN followed it.
    pub(super) fn end_host_change(&mut self, now: Instant) {
        if let Some(nick) = self.quits.end_host_change() {
            self.channels.contacts.gone(&nick);
            self.in_channels_of(&nick, now, |channel, cx| {
                channel.member_left(&nick, LeaveKind::Left, cx);
            });
        }
    }

    fn server_notice(&mut self, target: &str, text: &str, now: Instant) {
        if text.contains("Replaying up to") {
            self.in_channel(target, now, |channel, _| channel.history_announced());
        } else if text.contains("throttled due to flooding") {
            let reason = self.network.redact(text);
            for word in text.split(' ') {
                self.in_channel(word, now, |channel, cx| channel.line_throttled(&reason, cx));
            }
        }
    }

    fn joined(&mut self, name: &str, server_time: Option<&str>, now: Instant) {
        if let Some(id) = self.table_of(name) {
            self.visit(id, now, |channel, cx| channel.joined(server_time, cx));
        } else if self.unlisted.len() < MAX_UNLISTED {
            self.unlisted.insert(self.connection.server.case.fold(name));
        }
    }

    fn left(&mut self, name: &str, nick: &str, reason: &str, now: Instant) {
        if self.connection.is_me(nick) {
            self.unlisted.remove(&self.connection.server.case.fold(name));
            let reason = self.network.redact(reason);
            self.in_channel(name, now, |channel, cx| channel.removed(&reason, cx));
        } else {
            self.in_channel(name, now, |channel, cx| {
                channel.member_left(nick, LeaveKind::Left, cx)
            });
        }
    }

    fn quit(&mut self, nick: &str, reason: &str, now: Instant) {
        self.end_host_change(now);
        let Some(quit) = self.quits.classify(nick, reason, &self.connection.server, now) else {
            return;
        };
        self.channels.contacts.gone(nick);
        if quit == LeaveKind::Netsplit {
            for id in std::mem::take(&mut self.quits.suspects) {
                self.visit(id, now, |channel, cx| channel.netsplit_confirmed(cx));
            }
        } else if quit == LeaveKind::MaybeSplit {
            self.quits.suspects = self.channels.with_member(nick);
        }
        self.in_channels_of(nick, now, |channel, cx| channel.member_left(nick, quit, cx));
    }

    fn update_user(&mut self, nick: &str, now: Instant, change: impl Fn(&mut UserInfo)) {
        self.in_channels_of(nick, now, |channel, cx| {
            channel.update_member(nick, |member| change(&mut member.user), cx);
        });
    }
}
