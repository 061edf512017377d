//! Handles PRIVMSG: drops replayed history, answers CTCP, and picks the table for a private line.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::Client;
use crate::irc::action::{Action, TableId};
use crate::irc::channel::ChannelMessage;
use crate::irc::flood::{Target, TokenBucket};
use crate::irc::user_info::UserInfo;
use crate::irc::wire::{Message, strip_formatting};
use crate::table::{Input, Rank, Venue};

const CTCP: char = '\x01';
const CTCP_INTERVAL: Duration = Duration::from_secs(10);
const CTCP_BURST: u32 = 2;
const MAX_OPEN_BATCHES: usize = 64;

#[derive(Debug, Default)]
pub struct Filters {
    /// The open batches that replay history.
    history: VecDeque<String>,
    /// One rate limit for everybody, whatever the flood limit.
    ctcp: TokenBucket,
}

impl Filters {
    pub fn batch(&mut self, message: &Message) {
        let [reference, kind @ ..] = message.params.as_slice() else { return };
        let replays = |kind: &&str| kind.ends_with("chathistory") || kind.ends_with("playback");
        match reference.split_at_checked(1) {
            Some(("+", id)) if kind.first().is_some_and(replays) || self.is_history(message) => {
                self.history.truncate(MAX_OPEN_BATCHES - 1);
                self.history.push_front(id.to_owned());
            }
            Some(("-", id)) => self.history.retain(|open| open != id),
            _ => {}
        }
    }

    pub fn is_history(&self, message: &Message) -> bool {
        message.tag("batch").is_some_and(|id| self.history.iter().any(|open| open == id))
    }
}

impl Client {
    pub(super) fn privmsg(&mut self, message: &Message, target: &str, text: &str, now: Instant) {
        let source = message.source;
        // What a player typed in another encoding is better unheard than taken as a wrong answer.
        let garbled = text.contains(char::REPLACEMENT_CHARACTER);
        if garbled
            || source.is_server()
            || message.is_from_bot()
            || self.connection.server.is_status_target(target)
        {
            return;
        }
        let sender = UserInfo {
            account: message.account(),
            ..UserInfo::new(source.name, source.address, None)
        };
        match (self.connection.is_me(target), text.strip_prefix(CTCP)) {
            (true, Some(request)) => self.answer_ctcp(sender, request.trim_end_matches(CTCP), now),
            (true, None) => self.private_message(sender, text),
            (false, Some(_)) => {}
            (false, None) => {
                let server_time = message.tag("time").map(str::to_owned);
                let said = ChannelMessage { sender, text: strip_formatting(text), server_time };
                self.in_channel(target, now, |channel, cx| channel.message(said, cx));
            }
        }
    }

    /// A private line goes to the table of a channel that its sender is in, or else to any.
    fn private_message(&mut self, mut sender: UserInfo, text: &str) {
        let server = &self.connection.server;
        let nick = server.case.fold(&sender.nick);
        let is_connected =
            |id: &TableId| self.channel(*id).is_some_and(|channel| channel.is_connected());
        let shared = self.by_nick.of(&nick).find(is_connected);
        let Some(id) = shared.or(self.channels.keys().next().copied()) else { return };
        if let Some(member) = self.channel(id).and_then(|channel| channel.member(&sender.nick)) {
            if member.is_bot {
                return;
            }
            sender.fill_in(&member.user, server);
        }
        let Some(rank) = self.network.rank_of(&sender, server.case) else { return };
        let from = sender.person(sender.identity(0), server.case);
        let line = Input::Line {
            from,
            rank,
            venue: Venue::Private,
            to: crate::text::Addressee::Nobody,
            text: strip_formatting(text),
        };
        self.actions.push_back(if rank == Rank::Admin {
            Action::Send(id, line)
        } else {
            Action::SendChatter(id, line)
        });
    }

    fn answer_ctcp(&mut self, asker: UserInfo, request: &str, now: Instant) {
        let answer = match request.split_once(' ').unwrap_or((request, "")) {
            ("VERSION", _) => concat!("VERSION wheelbot ", env!("CARGO_PKG_VERSION")),
            ("PING", token) if token.len() <= 64 && !token.contains(char::is_control) => request,
            _ => return,
        };
        let is_heard = self.network.rank_of(&asker, self.connection.server.case).is_some();
        if is_heard && self.filters.ctcp.try_spend(CTCP_INTERVAL, CTCP_BURST, now) {
            self.queues.onlookers.push(
                Target::Nick(asker.nick),
                vec![format!("{CTCP}{answer}{CTCP}")],
                now,
            );
        }
    }
}
