//! Routes each message from the server to the channels that it concerns.

use std::time::Instant;

use super::Client;
use crate::irc::channel::{Channel, Context, LeaveKind};
use crate::irc::user_info::UserInfo;
use crate::irc::wire::{Message, Response, Verb};

/// RPL_WHOSPCRPL, which answers WHOX.
const WHOX_REPLY: &str = "354";

impl Client {
    pub(super) fn route(&mut self, message: &Message, now: Instant) {
        match message.verb {
            Verb::Word("BATCH") => self.filters.batch(message),
            _ if self.filters.is_history(message) => {}
            Verb::Word(word) if !word.starts_with(|c: char| c.is_ascii_digit()) => {
                self.route_command(word, message, now)
            }
            _ => self.route_numeric(message, now),
        }
    }

    fn route_command(&mut self, command: &str, message: &Message, now: Instant) {
        let source = message.source;
        let from_me = self.connection.is_me(source.name);
        match (command, message.params.as_slice()) {
            ("PRIVMSG", [target, text]) if from_me => {
                self.in_channel(target, now, |channel, cx| channel.echoed(text, cx))
            }
            ("PRIVMSG", [target, text]) => self.privmsg(message, target, text, now),
            ("NOTICE", [target, text])
                if source.is_server() && text.contains("Replaying up to") =>
            {
                self.in_channel(target, now, |channel, _| channel.history_announced());
            }
            ("JOIN", [name, ..]) if from_me => {
                if let Some(id) = self.table_of(name) {
                    self.visit(id, now, |channel, cx| channel.joined(message.tag("time"), cx));
                }
            }
            ("JOIN", [name, extended @ ..]) => {
                let account = extended
                    .first()
                    .and_then(|name| account(name))
                    .map(str::to_owned)
                    .or(message.account());
                let user = UserInfo { account, ..UserInfo::new(source.name, source.address, None) };
                self.in_channel(name, now, |channel, cx| {
                    channel.member_joined(user, message.is_from_bot(), cx)
                });
            }
            ("PART", [name, ..]) => self.left(name, source.name, "it was made to part", now),
            ("KICK", [name, nick, ..]) => {
                self.left(
                    name,
                    nick,
                    &format!("kicked by {}: {}", source.name, message.text()),
                    now,
                );
            }
            ("QUIT", _) => {
                let kind = LeaveKind::of_quit(message.text());
                self.in_channels_of(source.name, now, |channel, cx| {
                    channel.member_left(source.name, kind, cx)
                });
            }
            ("NICK", [new, ..]) => self.in_channels_of(source.name, now, |channel, cx| {
                channel.member_renamed(source.name, new, cx)
            }),
            ("ACCOUNT", [name, ..]) => self.update_user(source.name, now, |user| {
                user.account = account(name).map(str::to_owned)
            }),
            ("CHGHOST", [name, host, ..]) => {
                self.update_user(source.name, now, |user| {
                    user.address = Some(format!("{name}@{host}"))
                });
            }
            ("MODE", [name, letters, params @ ..]) => {
                self.in_channel(name, now, |channel, cx| {
                    channel.modes_changed(source, letters, params, cx)
                });
            }
            ("INVITE", [_, name, ..]) => {
                if let Some(id) = self.table_of(name) {
                    self.visit(id, now, |channel, cx| channel.request_join(cx));
                }
            }
            _ => {}
        }
    }

    fn route_numeric(&mut self, message: &Message, now: Instant) {
        use Response::*;
        match (message.verb, message.params.as_slice()) {
            (Verb::Reply(RPL_NAMREPLY), [before @ .., name, entries]) => {
                let is_secret = matches!(before, [_, "@" | "*"]);
                self.in_channel(name, now, |channel, cx| {
                    channel.names_listed(is_secret, entries, cx)
                });
            }
            (Verb::Reply(RPL_CHANNELMODEIS), [_, name, letters, ..]) => {
                self.in_channel(name, now, |channel, cx| channel.modes_listed(letters, cx));
            }
            (Verb::Reply(RPL_WHOREPLY), [_, name, user, host, _, nick, flags, ..]) => {
                self.who_reply(
                    name,
                    UserInfo::new(nick, Some(&format!("{user}@{host}")), None),
                    flags,
                    now,
                );
            }
            (Verb::Word(WHOX_REPLY), [_, name, user, host, nick, flags, login]) => {
                self.who_reply(
                    name,
                    UserInfo::new(nick, Some(&format!("{user}@{host}")), account(login)),
                    flags,
                    now,
                );
            }
            (Verb::Reply(RPL_ENDOFWHO), [_, name, ..]) => {
                self.in_channel(name, now, Channel::finish_sync)
            }
            (verb, [_, name, .., reason]) if is_error(verb) => {
                self.refused(verb, name, reason, now)
            }
            _ => {}
        }
    }

    /// An error that names a channel.
    fn refused(&mut self, numeric: Verb, name: &str, reason: &str, now: Instant) {
        use Response::*;
        let Some(id) = self.table_of(name) else { return };
        self.visit(id, now, |channel, cx| match numeric {
            Verb::Reply(ERR_CANNOTSENDTOCHAN) => channel.line_refused(reason, cx),
            // These answer a change of modes, which may have crossed with a kick.
            Verb::Reply(ERR_CHANOPRIVSNEEDED | ERR_NOTONCHANNEL) => {}
            _ if !channel.is_joined() => channel.join_refused(numeric, reason, cx),
            // Some servers have given these two numbers to "no colours" and "log in to speak".
            Verb::Reply(ERR_NOSUCHSERVICE | ERR_NOCHANMODES) => channel.line_refused(reason, cx),
            _ => {}
        });
    }

    fn left(&mut self, name: &str, nick: &str, reason: &str, now: Instant) {
        self.in_channel(name, now, |channel, cx| {
            if cx.connection.is_me(nick) {
                channel.removed(reason, cx);
            } else {
                channel.member_left(nick, LeaveKind::Left, cx);
            }
        });
    }

    /// An answer about a channel names that channel; one about a nick names any, or none.
    fn who_reply(&mut self, name: &str, user: UserInfo, flags: &str, now: Instant) {
        let is_bot = self.connection.server.bot_mode.is_some_and(|mode| flags.contains(mode));
        let describe =
            |channel: &mut Channel, cx: &mut Context| channel.who_listed(&user, is_bot, cx);
        let is_syncing = |id| self.channel(id).is_some_and(Channel::is_syncing);
        if self.table_of(name).is_some_and(is_syncing) {
            self.in_channel(name, now, describe);
        } else {
            self.in_channels_of(&user.nick, now, describe);
        }
    }

    fn update_user(&mut self, nick: &str, now: Instant, change: impl Fn(&mut UserInfo)) {
        self.in_channels_of(nick, now, |channel, cx| {
            channel.update_member(nick, |member| change(&mut member.user), cx)
        });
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
    fn in_channels_of(
        &mut self,
        nick: &str,
        now: Instant,
        change: impl Fn(&mut Channel, &mut Context),
    ) {
        let nick = self.connection.server.case.fold(nick);
        for id in self.by_nick.of(&nick).collect::<Vec<_>>() {
            self.visit(id, now, &change);
        }
    }
}

/// `*` and `0` stand for no account.
fn account(name: &str) -> Option<&str> {
    Some(name).filter(|name| !matches!(*name, "*" | "0" | ""))
}

fn is_error(numeric: Verb) -> bool {
    match numeric {
        Verb::Reply(response) => (400..600).contains(&(response as u16)),
        Verb::Word(number) => number.starts_with(['4', '5']),
    }
}
