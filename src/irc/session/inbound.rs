//! Takes each piece of the server's news to the channels that it concerns.

use std::time::Instant;

use super::Session;
use crate::irc::channel::{Channel, Context, Departure};
use crate::irc::trace::Trace;
use crate::irc::wire::{Message, Response, Verb};

/// RPL_WHOSPCRPL, which answers WHOX.
const WHOX_REPLY: &str = "354";

impl Session {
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
            ("PRIVMSG", [target, text]) => self.hear(message, target, text, now),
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
                let trace = Trace { account, ..Trace::new(source.name, source.address, None) };
                self.in_channel(name, now, |channel, cx| {
                    channel.arrived(trace, message.is_from_bot(), cx)
                });
            }
            ("PART", [name, ..]) => self.gone_from(name, source.name, "it was made to part", now),
            ("KICK", [name, nick, ..]) => {
                self.gone_from(
                    name,
                    nick,
                    &format!("kicked by {}: {}", source.name, message.text()),
                    now,
                );
            }
            ("QUIT", _) => {
                let departure = Departure::of_quit(message.text());
                self.around(source.name, now, |channel, cx| {
                    channel.departed(source.name, departure, cx)
                });
            }
            ("NICK", [new, ..]) => {
                self.around(source.name, now, |channel, cx| channel.renamed(source.name, new, cx))
            }
            ("ACCOUNT", [name, ..]) => self.retrace(source.name, now, |trace| {
                trace.account = account(name).map(str::to_owned)
            }),
            ("CHGHOST", [user, host, ..]) => {
                self.retrace(source.name, now, |trace| {
                    trace.address = Some(format!("{user}@{host}"))
                });
            }
            ("MODE", [name, letters, params @ ..]) => {
                self.in_channel(name, now, |channel, cx| {
                    channel.modes_changed(source, letters, params, cx)
                });
            }
            ("INVITE", [_, name, ..]) => {
                if let Some(id) = self.table_of(name) {
                    self.visit(id, now, |channel, cx| channel.knock(cx));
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
                self.described(
                    name,
                    Trace::new(nick, Some(&format!("{user}@{host}")), None),
                    flags,
                    now,
                );
            }
            (Verb::Word(WHOX_REPLY), [_, name, user, host, nick, flags, login]) => {
                self.described(
                    name,
                    Trace::new(nick, Some(&format!("{user}@{host}")), account(login)),
                    flags,
                    now,
                );
            }
            (Verb::Reply(RPL_ENDOFWHO), [_, name, ..]) => {
                self.in_channel(name, now, Channel::enter)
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

    fn gone_from(&mut self, name: &str, nick: &str, reason: &str, now: Instant) {
        self.in_channel(name, now, |channel, cx| {
            if cx.connection.is_me(nick) {
                channel.removed(reason, cx);
            } else {
                channel.departed(nick, Departure::Left, cx);
            }
        });
    }

    /// An answer about a channel names that channel; one about a nick names any, or none.
    fn described(&mut self, name: &str, trace: Trace, flags: &str, now: Instant) {
        let is_bot = self.connection.server.bot_mode.is_some_and(|mode| flags.contains(mode));
        let describe =
            |channel: &mut Channel, cx: &mut Context| channel.described(trace.clone(), is_bot, cx);
        let is_entering = |id| self.channels.get(&id).is_some_and(Channel::is_entering);
        if self.table_of(name).is_some_and(is_entering) {
            self.in_channel(name, now, describe);
        } else {
            self.around(&trace.nick, now, describe);
        }
    }

    fn retrace(&mut self, nick: &str, now: Instant, change: impl Fn(&mut Trace)) {
        self.around(nick, now, |channel, cx| channel.retrace(nick, &change, cx));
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
    fn around(&mut self, nick: &str, now: Instant, change: impl Fn(&mut Channel, &mut Context)) {
        let nick = self.connection.server.case.fold(nick);
        for id in self.whereabouts.of(&nick).collect::<Vec<_>>() {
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
