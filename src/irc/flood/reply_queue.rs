//! Answers that no game depends on. They are rate-limited for each person, and expire.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use super::TokenBucket;
use crate::irc::action::TableId;
use crate::table::Identity;

/// An answer that has not begun by now would only puzzle its reader.
const REPLY_TIMEOUT: Duration = Duration::from_secs(20);
const MAX_WAITING: usize = 8;
/// Without a pace, answers wait only while the socket is full.
const MAX_WAITING_UNPACED: usize = 4096;
const MAX_RATE_LIMITS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Players and moderators.
    Involved,
    Onlookers,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Channel(TableId),
    Nick(String),
}

#[derive(Debug)]
pub struct ReplyQueue {
    audience: Audience,
    waiting: VecDeque<Answer>,
    rate_limits: HashMap<Identity, TokenBucket>,
}

#[derive(Debug)]
struct Answer {
    to: Target,
    texts: VecDeque<String>,
    /// `None` once it has begun.
    stale_at: Option<Instant>,
}

impl ReplyQueue {
    pub fn new(audience: Audience) -> Self {
        Self { audience, waiting: VecDeque::new(), rate_limits: HashMap::new() }
    }

    /// Whether there is room for an answer to this person, on a paced connection.
    pub fn admit(&mut self, asker: &Identity, now: Instant) -> bool {
        self.drop_stale(now);
        if self.rate_limits.len() >= MAX_RATE_LIMITS {
            self.rate_limits.retain(|_, bucket| !bucket.is_full(now));
        }
        let (burst, every) = match self.audience {
            Audience::Involved => (6, Duration::from_secs(3)),
            Audience::Onlookers => (4, Duration::from_secs(8)),
        };
        self.waiting.len() < MAX_WAITING
            && self.rate_limits.len() < MAX_RATE_LIMITS
            && self.rate_limits.entry(asker.clone()).or_default().try_spend(every, burst, now)
    }

    pub fn push(&mut self, to: Target, texts: Vec<String>, now: Instant) {
        if !texts.is_empty() && self.waiting.len() < MAX_WAITING_UNPACED {
            self.waiting.push_back(Answer {
                to,
                texts: texts.into(),
                stale_at: Some(now + REPLY_TIMEOUT),
            });
        }
    }

    pub fn pop(&mut self, now: Instant) -> Option<(Target, String)> {
        self.drop_stale(now);
        let mut answer = self.waiting.pop_front()?;
        let line = (answer.to.clone(), answer.texts.pop_front()?);
        if !answer.texts.is_empty() {
            self.waiting.push_front(Answer { stale_at: None, ..answer });
        }
        Some(line)
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    fn drop_stale(&mut self, now: Instant) {
        while self
            .waiting
            .pop_front_if(|answer| answer.stale_at.is_some_and(|at| at <= now))
            .is_some()
        {}
    }
}
