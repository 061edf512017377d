//! Replies that wait for a line, with people taking turns.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use tracing::debug;

use super::token_bucket::TokenBucket;
use crate::irc::action::TableId;
use crate::irc::contacts::ContactId;
use crate::table::{Identity, Priority};

/// A reply to an onlooker that has not begun by now would only puzzle its reader.
const ONLOOKER_TIMEOUT: Duration = Duration::from_secs(20);
const MAX_ONLOOKER_REPLIES: usize = 8;
const MAX_REPLIES_EACH: usize = 6;
/// Without a flood limit, replies wait only while the socket is full.
const MAX_REPLIES: usize = 4096;
const MAX_RATE_LIMITS: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Channel(TableId),
    /// Somebody who wrote in private to this table.
    Person(ContactId, TableId),
}

#[derive(Debug)]
pub struct PaintedReply {
    pub asker: Identity,
    pub priority: Priority,
    pub target: Target,
    pub texts: VecDeque<String>,
    pub is_perishable: bool,
}

/// Invariant: bounded, and sorted by turn, so nobody's second reply is ahead of another's first.
#[derive(Debug, Default)]
pub struct ReplyQueue {
    waiting: VecDeque<Waiting>,
    /// The turn of the reply that was sent last.
    turn: u64,
    /// Whether the first reply has had some of its lines sent.
    has_begun: bool,
    rate_limits: HashMap<Identity, TokenBucket>,
}

#[derive(Debug)]
struct Waiting {
    reply: PaintedReply,
    turn: u64,
    since: Instant,
}

impl ReplyQueue {
    /// `is_limited`: the connection has a flood limit, so each person's replies are limited too.
    pub fn push(&mut self, reply: PaintedReply, is_limited: bool, now: Instant) {
        if reply.texts.is_empty() {
            return;
        }
        if self.waiting.len() >= MAX_REPLIES || (is_limited && !self.admit(&reply, now)) {
            return debug!("a reply is dropped: too many are asked for");
        }
        let own = self.waiting.iter().rfind(|waiting| waiting.reply.asker == reply.asker);
        let turn = own.map_or(self.turn, |waiting| waiting.turn) + 1;
        let place = self.waiting.partition_point(|waiting| waiting.turn <= turn);
        self.waiting.insert(place, Waiting { reply, turn, since: now });
    }

    pub fn pop(&mut self, now: Instant) -> Option<(Target, String)> {
        self.drop_expired(now);
        let Waiting { reply, turn, .. } = self.waiting.front_mut()?;
        let line = (reply.target.clone(), reply.texts.pop_front()?);
        (self.turn, self.has_begun) = (*turn, !reply.texts.is_empty());
        if !self.has_begun {
            self.waiting.pop_front();
        }
        Some(line)
    }

    pub fn drop_perishable(&mut self, table: TableId) {
        let is_stale =
            |it: &Waiting| it.reply.is_perishable && it.reply.target == Target::Channel(table);
        self.has_begun &= !self.waiting.front().is_some_and(is_stale);
        self.waiting.retain(|waiting| !is_stale(waiting));
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// When the next reply was queued.
    pub fn waiting_since(&self) -> Option<Instant> {
        self.waiting.front().map(|waiting| waiting.since)
    }

    fn admit(&mut self, reply: &PaintedReply, now: Instant) -> bool {
        self.drop_expired(now);
        let is_own = |waiting: &Waiting| waiting.reply.asker == reply.asker;
        let own = self.waiting.iter().filter(|waiting| is_own(waiting)).count();
        match reply.priority {
            Priority::Onlooker => {
                self.waiting.len() < MAX_ONLOOKER_REPLIES
                    && self.try_spend(&reply.asker, Duration::from_secs(8), 4, now)
            }
            Priority::Player | Priority::PrivateGame | Priority::PrivateGameOver => {
                let is_same = |it: &Waiting| is_own(it) && it.reply.texts == reply.texts;
                own < MAX_REPLIES_EACH
                    && !self.waiting.iter().any(is_same)
                    && self.try_spend(&reply.asker, Duration::from_secs(3), 6, now)
            }
        }
    }

    fn try_spend(&mut self, asker: &Identity, every: Duration, burst: u32, now: Instant) -> bool {
        if self.rate_limits.len() >= MAX_RATE_LIMITS {
            self.rate_limits.retain(|_, bucket| !bucket.is_full(now));
        }
        self.rate_limits.len() < MAX_RATE_LIMITS
            && self.rate_limits.entry(asker.clone()).or_default().try_spend(every, burst, now)
    }

    fn drop_expired(&mut self, now: Instant) {
        let is_expired = |waiting: &mut Waiting| {
            waiting.reply.priority == Priority::Onlooker && waiting.since + ONLOOKER_TIMEOUT <= now
        };
        while !self.has_begun && self.waiting.pop_front_if(is_expired).is_some() {
            debug!("a reply is dropped: it has waited too long");
        }
    }
}
