//! Each person's private lines, from when they are written until they are known to have arrived.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::irc::action::TableId;
use crate::irc::contacts::ContactId;
use crate::table::Priority;

const MAX_PEOPLE: usize = 1024;
const MAX_LINES_EACH: usize = 8;
/// A line that is no part of a game would only puzzle its reader after this.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(3 * 60);
/// A line that was sent has arrived if, by now, the server has not refused it nor the link failed.
const IN_FLIGHT: Duration = Duration::from_secs(150);
/// ircu drops a line in silence once it has refused several.
const ECHO_TIMEOUT: Duration = Duration::from_secs(30);
/// How often a line is sent again for want of its echo.
const MAX_REPEATS: u8 = 3;

#[derive(Clone, Debug)]
pub struct PrivateLine {
    pub text: String,
    pub priority: Priority,
    written_at: Instant,
    repeats: u8,
}

impl PrivateLine {
    pub fn is_game(&self) -> bool {
        matches!(self.priority, Priority::PrivateGame | Priority::PrivateGameOver)
    }
}

/// Invariant: bounded, and in the order of people's turns.
#[derive(Debug, Default)]
pub struct Queries(VecDeque<Query>);

/// The bot's side of a conversation.
#[derive(Debug)]
pub struct Query {
    pub who: ContactId,
    /// The table that wrote last.
    pub table: TableId,
    pub not_before: Option<Instant>,
    waiting: VecDeque<PrivateLine>,
    in_flight: Vec<PrivateLine>,
    sent_at: Instant,
    awaits_echo: bool,
}

impl Queries {
    pub fn push(
        &mut self,
        who: &ContactId,
        table: TableId,
        priority: Priority,
        texts: Vec<String>,
        now: Instant,
    ) {
        if self.get(who).is_none() && self.0.len() < MAX_PEOPLE {
            let (waiting, in_flight) = Default::default();
            let (who, not_before) = (who.clone(), None);
            self.0.push_back(Query {
                who,
                table,
                not_before,
                waiting,
                in_flight,
                sent_at: now,
                awaits_echo: false,
            });
        }
        let Some(query) = self.get(who) else { return };
        query.table = table;
        for text in texts {
            let line = PrivateLine { text, priority, written_at: now, repeats: 0 };
            // The newest line of a game says how it stands, so the ones before are not missed.
            if line.is_game() {
                query.in_flight.clear();
                query.waiting.truncate(MAX_LINES_EACH - 1);
            }
            let is_waiting = query.waiting.iter().any(|waiting| waiting.text == line.text);
            if !is_waiting && query.waiting.len() < MAX_LINES_EACH {
                query.waiting.push_back(line);
            }
        }
    }

    pub fn get(&mut self, who: &ContactId) -> Option<&mut Query> {
        self.0.iter_mut().find(|query| query.who == *who)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Query> {
        self.0.iter()
    }

    /// Takes their next line, and puts them last in turn.
    pub fn send(
        &mut self,
        who: &ContactId,
        awaits_echo: bool,
        now: Instant,
    ) -> Option<PrivateLine> {
        let mut query = self.remove(who)?;
        let line = query.waiting.pop_front();
        query.in_flight.truncate(MAX_LINES_EACH);
        query.in_flight.extend(line.clone());
        (query.sent_at, query.awaits_echo, query.not_before) = (now, awaits_echo, None);
        self.0.push_back(query);
        line
    }

    pub fn remove(&mut self, who: &ContactId) -> Option<Query> {
        self.0.remove(self.0.iter().position(|query| query.who == *who)?)
    }

    /// What was on its way may not have arrived.
    pub fn disconnected(&mut self) {
        for query in &mut self.0 {
            query.in_flight.retain(PrivateLine::is_game);
            query.send_again();
        }
    }

    /// `heard_at` is when the server last sent anything, so that a stall is not taken for a loss.
    pub fn tick(&mut self, heard_at: Instant, now: Instant) {
        for query in &mut self.0 {
            if query.awaits_echo && query.sent_at + ECHO_TIMEOUT <= heard_at {
                query.in_flight.retain(|line| line.repeats < MAX_REPEATS);
                query.in_flight.iter_mut().for_each(|line| line.repeats += 1);
                query.send_again();
            } else if query.sent_at + IN_FLIGHT <= now {
                query.in_flight.clear();
            }
            query.waiting.retain(|line| line.is_game() || now < line.written_at + ANSWER_TIMEOUT);
        }
        self.0.retain(|query| !query.waiting.is_empty() || !query.in_flight.is_empty());
    }
}

impl Query {
    pub fn next_line(&self, now: Instant) -> Option<&PrivateLine> {
        self.waiting.front().filter(|_| self.not_before.is_none_or(|at| at <= now))
    }

    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn has_game(&self) -> bool {
        self.waiting.iter().chain(&self.in_flight).any(PrivateLine::is_game)
    }

    pub fn echoed(&mut self) {
        if !self.in_flight.is_empty() {
            self.in_flight.remove(0);
        }
    }

    /// Puts what is in flight back in front of what is waiting.
    pub fn send_again(&mut self) {
        for line in self.in_flight.drain(..).rev() {
            self.waiting.push_front(line);
        }
    }
}
