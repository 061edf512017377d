//! The one queue that every command leaves by, in order of need and at the server's limit.

use std::collections::VecDeque;
use std::time::Instant;

use super::Client;
use crate::irc::action::TableId;
use crate::irc::channel::{Channel, Context};
use crate::irc::flood::{Audience, FloodLimit, ReplyQueue, RoundRobin, Target, TokenBucket};
use crate::irc::wire::{Command, Styling, encode, paint, room_for_text};
use crate::table::{Floor, Reply, Speech, Venue};

/// The most lines that a move is answered with. Onlookers leave this much of the burst to games.
const RESERVE: u32 = 4;

#[derive(Debug)]
pub struct Queues {
    bucket: TokenBucket,
    modes: RoundRobin,
    speeches: RoundRobin,
    requests: RoundRobin,
    pub parts: VecDeque<Command>,
    involved: ReplyQueue,
    pub onlookers: ReplyQueue,
    /// Requests and speeches take turns, so that neither can starve the other.
    request_is_next: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lane {
    Urgent,
    Modes,
    Speeches,
    Requests,
    Involved,
    Nick,
    Onlookers,
}

impl Default for Queues {
    fn default() -> Self {
        Self {
            bucket: TokenBucket::default(),
            modes: RoundRobin::default(),
            speeches: RoundRobin::default(),
            requests: RoundRobin::default(),
            parts: VecDeque::new(),
            involved: ReplyQueue::new(Audience::Involved),
            onlookers: ReplyQueue::new(Audience::Onlookers),
            request_is_next: false,
        }
    }
}

impl Queues {
    /// Gives the channel a turn for whatever it has to send. It makes the command only when the
    /// turn comes, so nothing that is sent is out of date.
    pub fn schedule(&mut self, id: TableId, channel: &Channel) {
        if channel.has_mode_changes() {
            self.modes.push_back(id);
        }
        if channel.has_speech() {
            self.speeches.push_back(id);
        }
        match (channel.has_request(), channel.is_syncing()) {
            // A channel that has been joined is made playable before the next is joined.
            (true, true) => self.requests.push_front(id),
            (true, false) => self.requests.push_back(id),
            (false, _) => {}
        }
    }
}

impl Client {
    pub fn say(&mut self, id: TableId, speech: &Speech, now: Instant) {
        self.visit(id, now, |channel, cx| channel.say(speech, cx));
    }

    pub fn set_floor(&mut self, id: TableId, floor: Floor, now: Instant) {
        self.visit(id, now, |channel, cx| channel.set_floor(floor, cx));
    }

    /// A private reply is a NOTICE, which no bot may answer.
    pub fn reply(&mut self, id: TableId, reply: Reply, now: Instant) {
        let asker = reply.to.person;
        let is_rationed = self.limit().is_some();
        if !self.is_ready()
            || (is_rationed
                && !self
                    .replies(reply.priority != crate::table::Priority::Onlooker)
                    .admit(&asker.identity, now))
        {
            return;
        }
        let (to, texts) = match reply.to.venue {
            Venue::Channel => {
                let texts = self.visit(id, now, |channel, cx| channel.paint(&reply.lines, cx));
                (Target::Channel(id), texts.unwrap_or_default())
            }
            Venue::Private => {
                let room = room_for_text(self.connection.nick.current(), &asker.name);
                let texts = reply.lines.iter().flat_map(|line| paint(line, Styling::Styled, room));
                (Target::Nick(asker.name), texts.collect())
            }
        };
        self.replies(reply.priority != crate::table::Priority::Onlooker).push(to, texts, now);
    }

    /// When [`Self::next_line`] may next have something.
    pub fn next_line_at(&self, now: Instant) -> Option<Instant> {
        self.first_lane().map(|lane| self.opens_at(lane, now))
    }

    /// The next line to send now, without its line ending.
    pub fn next_line(&mut self, now: Instant) -> Option<String> {
        loop {
            let lane = self.first_lane().filter(|&lane| self.opens_at(lane, now) <= now)?;
            let Some(command) = self.take(lane, now) else { continue };
            let line = encode(&command);
            if let Some(limit) = self.limit() {
                self.queues.bucket.spend(limit.cost(&line), now);
            }
            return Some(line);
        }
    }

    /// Registration is a short exchange, which servers do not count against the bot.
    fn limit(&self) -> Option<FloodLimit> {
        self.network
            .flood
            .limit(&self.connection.server, self.floods)
            .filter(|_| !self.connection.is_registering())
    }

    fn replies(&mut self, involved: bool) -> &mut ReplyQueue {
        if involved { &mut self.queues.involved } else { &mut self.queues.onlookers }
    }

    fn first_lane(&self) -> Option<Lane> {
        let queues = &self.queues;
        let has_request = !queues.requests.is_empty() || !queues.parts.is_empty();
        let lanes = [
            (Lane::Urgent, !self.connection.urgent.is_empty()),
            (Lane::Modes, !queues.modes.is_empty()),
            (Lane::Requests, has_request && queues.request_is_next),
            (Lane::Speeches, !queues.speeches.is_empty()),
            (Lane::Requests, has_request),
            (Lane::Involved, !queues.involved.is_empty() && !self.leaving),
            (Lane::Nick, self.connection.nick.is_due() && !self.leaving),
            (Lane::Onlookers, !queues.onlookers.is_empty() && !self.leaving),
        ];
        lanes.into_iter().find(|&(_, waiting)| waiting).map(|(lane, _)| lane)
    }

    fn opens_at(&self, lane: Lane, now: Instant) -> Instant {
        let Some(limit) = self.limit() else { return now };
        let reserve = match lane {
            Lane::Nick => limit.per_line + limit.per_nick,
            Lane::Onlookers if self.games > 0 => limit.per_line * RESERVE,
            Lane::Onlookers => limit.per_line,
            _ => Default::default(),
        };
        self.queues.bucket.has_at(limit.per_line + reserve, limit.credit, now)
    }

    /// Each call shortens the lane, even if what it held has become needless.
    fn take(&mut self, lane: Lane, now: Instant) -> Option<Command> {
        match lane {
            Lane::Urgent => self.connection.urgent.pop(),
            Lane::Modes => {
                self.take_turn(|queues| &mut queues.modes, Channel::next_mode_change, now)
            }
            Lane::Speeches => {
                self.queues.request_is_next = true;
                self.take_turn(|queues| &mut queues.speeches, Channel::next_speech, now)
            }
            Lane::Requests => {
                self.queues.request_is_next = false;
                let part = self.queues.parts.pop_front();
                part.or_else(|| {
                    self.take_turn(|queues| &mut queues.requests, Channel::next_request, now)
                })
            }
            Lane::Nick => Some(self.connection.nick.claim(now)),
            Lane::Involved | Lane::Onlookers => {
                match self.replies(lane == Lane::Involved).pop(now)? {
                    (Target::Channel(id), text) => {
                        self.visit(id, now, |channel, cx| channel.send_reply(text, cx))?
                    }
                    (Target::Nick(nick), text) => Some(Command::NOTICE(nick, text)),
                }
            }
        }
    }

    fn take_turn(
        &mut self,
        turns: fn(&mut Queues) -> &mut RoundRobin,
        next: fn(&mut Channel, &mut Context) -> Option<Command>,
        now: Instant,
    ) -> Option<Command> {
        let id = turns(&mut self.queues).pop()?;
        self.visit(id, now, next)?
    }
}
