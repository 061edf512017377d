//! Decides which of people's messages a table hears.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::Session;
use crate::irc::channel::Utterance;
use crate::irc::event::{Event, TableId};
use crate::irc::pace::{Addressee, Bucket};
use crate::irc::trace::Trace;
use crate::irc::wire::{Message, strip_formatting};
use crate::table::{Input, Rank, Venue};

const CTCP: char = '\x01';
const CTCP_INTERVAL: Duration = Duration::from_secs(10);
const CTCP_BURST: u32 = 2;
const MOST_OPEN_BATCHES: usize = 64;

#[derive(Debug, Default)]
pub struct Filters {
    /// The open batches that replay history.
    history: VecDeque<String>,
    /// One ration for everybody, whatever the pace.
    ctcp: Bucket,
}

impl Filters {
    pub fn batch(&mut self, message: &Message) {
        let [reference, kind @ ..] = message.params.as_slice() else { return };
        let replays = |kind: &&str| kind.ends_with("chathistory") || kind.ends_with("playback");
        match reference.split_at_checked(1) {
            Some(("+", id)) if kind.first().is_some_and(replays) || self.is_history(message) => {
                self.history.truncate(MOST_OPEN_BATCHES - 1);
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

impl Session {
    pub(super) fn hear(&mut self, message: &Message, target: &str, text: &str, now: Instant) {
        let source = message.source;
        // What a player typed in another encoding is better unheard than taken as a wrong answer.
        let garbled = text.contains(char::REPLACEMENT_CHARACTER);
        if garbled
            || source.is_server()
            || message.is_from_bot()
            || self.connection.server.is_aside(target)
        {
            return;
        }
        let speaker =
            Trace { account: message.account(), ..Trace::new(source.name, source.address, None) };
        match (self.connection.is_me(target), text.strip_prefix(CTCP)) {
            (true, Some(request)) => self.answer_ctcp(speaker, request.trim_end_matches(CTCP), now),
            (true, None) => self.hear_privately(speaker, text),
            (false, Some(_)) => {}
            (false, None) => {
                let server_time = message.tag("time").map(str::to_owned);
                let utterance = Utterance { speaker, text: strip_formatting(text), server_time };
                self.in_channel(target, now, |channel, cx| channel.hear(utterance, cx));
            }
        }
    }

    /// A private line goes to the table of a channel that its sender is in, or else to any.
    fn hear_privately(&mut self, mut speaker: Trace, text: &str) {
        let server = &self.connection.server;
        let nick = server.case.fold(&speaker.nick);
        let is_audible =
            |id: &TableId| self.channels.get(id).is_some_and(|channel| channel.is_audible());
        let shared = self.whereabouts.of(&nick).find(is_audible);
        let Some(id) = shared.or(self.channels.keys().next().copied()) else { return };
        if let Some(member) = self.channels.get(&id).and_then(|channel| channel.member(&nick)) {
            if member.is_bot {
                return;
            }
            speaker.fill_in(&member.trace, server);
        }
        let Some(rank) = self.network.rank_of(&speaker, server.case) else { return };
        let from = speaker.person(speaker.identity(0), server.case);
        let line = Input::Line { from, rank, venue: Venue::Private, text: strip_formatting(text) };
        self.events.push_back(if rank == Rank::Admin {
            Event::Tell(id, line)
        } else {
            Event::Chatter(id, line)
        });
    }

    fn answer_ctcp(&mut self, asker: Trace, request: &str, now: Instant) {
        let answer = match request.split_once(' ').unwrap_or((request, "")) {
            ("VERSION", _) => concat!("VERSION wheelbot ", env!("CARGO_PKG_VERSION")),
            ("PING", token) if token.len() <= 64 && !token.contains(char::is_control) => request,
            _ => return,
        };
        let is_heard = self.network.rank_of(&asker, self.connection.server.case).is_some();
        if is_heard && self.filters.ctcp.try_spend(CTCP_INTERVAL, CTCP_BURST, now) {
            self.queues.onlookers.push(
                Addressee::Nick(asker.nick),
                vec![format!("{CTCP}{answer}{CTCP}")],
                now,
            );
        }
    }
}
