//! Decides whose turn it is to send, and when the flood limit allows it.
//!
//! Only turns are queued. A channel makes its command when its turn comes, so nothing that is
//! sent is out of date, and whatever it sends counts against its own share.

use std::time::{Duration, Instant};

use super::budget::Budget;
use super::limit::FloodLimit;
use super::reply_queue::{PaintedReply, ReplyQueue, Target};
use super::round_robin::RoundRobin;
use super::token_bucket::TokenBucket;
use crate::irc::action::TableId;

/// The most lines that a move is answered with. Onlookers leave this much of the burst to games.
const GAME_RESERVE: u32 = 4;
/// How long the rest of a speech may take, before it is said in one line instead.
const MAX_SPEECH_TIME: Duration = Duration::from_millis(1900);
/// However busy the games are, questions from outside them get one line in this many.
const QUESTION_SHARE: u32 = 8;

/// Each of these that has something to send gets one line in every round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Share {
    Channel(TableId),
    /// All the channels that are being joined or left.
    Joins,
    /// All private games, and private replies to players and moderators.
    Private,
}

/// In order of priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lane {
    Unmute,
    QuestionShare,
    Shares,
    Nick,
    Questions,
    Onlookers,
}

/// What a channel has to send.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// It has a +m to lift.
    Unmute,
    Line,
    /// It has joined, and is made playable before the next channel is joined.
    Sync,
    Join,
}

#[derive(Debug)]
pub enum Turn {
    Channel { id: TableId, waited: Duration },
    Part(String),
    Nick,
    Private,
    Reply(Target, String),
}

/// What the scheduler needs to know of the rest of the client.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    pub limit: Option<FloodLimit>,
    pub games: usize,
    pub wants_nick: bool,
    /// The bot is about to quit, and has no line to spare for replies.
    pub is_leaving: bool,
}

/// Invariant: a share is in `shares` whenever it has something waiting.
#[derive(Debug, Default)]
pub struct Scheduler {
    budget: Budget,
    unmutes: RoundRobin<TableId>,
    shares: RoundRobin<Share>,
    joins: RoundRobin<TableId>,
    parts: Vec<String>,
    /// Replies to onlookers in private, or in a channel without a game.
    questions: ReplyQueue,
    question_share: TokenBucket,
    /// Replies to the onlookers of a game.
    onlookers: ReplyQueue,
}

impl Scheduler {
    pub fn request_turn(&mut self, id: TableId, need: Need, now: Instant) {
        match need {
            Need::Unmute => self.unmutes.push_back(id, now),
            Need::Line => self.shares.push_back(Share::Channel(id), now),
            Need::Sync => self.joins.push_front(id, now),
            Need::Join => self.joins.push_back(id, now),
        }
        self.requeue(now);
    }

    pub fn part(&mut self, channel: &str, now: Instant) {
        if !self.parts.iter().any(|waiting| waiting == channel) {
            self.parts.insert(0, channel.to_owned());
            self.requeue(now);
        }
    }

    pub fn request_private_turn(&mut self, now: Instant) {
        self.shares.push_back(Share::Private, now);
    }

    /// For a reply to an onlooker. `in_game`: it goes to a running game.
    pub fn reply(
        &mut self,
        reply: PaintedReply,
        in_game: bool,
        conditions: Conditions,
        now: Instant,
    ) {
        let queue = if in_game { &mut self.onlookers } else { &mut self.questions };
        queue.push(reply, conditions.limit.is_some(), now);
    }

    pub fn drop_perishable(&mut self, table: TableId) {
        self.onlookers.drop_perishable(table);
        self.questions.drop_perishable(table);
    }

    pub fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    /// How many lines the channel whose turn it is could send without making anyone wait: those
    /// that the limit soon allows, less one for each share that is waiting and two for each other
    /// game. Alone on a rested connection, it may say even what is longer than the burst.
    pub fn spare_lines(&self, conditions: Conditions, now: Instant) -> usize {
        let Some(limit) = conditions.limit else { return usize::MAX };
        let reserved = self.shares.len() + 2 * conditions.games.saturating_sub(1);
        // A change of modes may have just gone ahead of the speech.
        let is_rested =
            self.budget.has_at(limit.credit.saturating_sub(limit.per_line), &limit, now) <= now;
        if reserved == 0 && is_rested {
            return usize::MAX;
        }
        self.budget.lines_within(MAX_SPEECH_TIME, &limit, now).saturating_sub(reserved)
    }

    /// How long the next share has been waiting; `None` if none is.
    pub fn delay(&self, now: Instant) -> Option<Duration> {
        self.shares.waiting_since().map(|since| now - since)
    }

    /// `is_urgent`: a command is waiting that needs no turn.
    pub fn next_line_at(
        &self,
        is_urgent: bool,
        conditions: Conditions,
        now: Instant,
    ) -> Option<Instant> {
        if is_urgent || self.budget.is_holding() {
            return Some(self.budget.ready_at(conditions.limit, now));
        }
        self.lanes(conditions, now).map(|(_, at)| at).min()
    }

    /// Each call uses up a turn, even if what it was for has become needless.
    pub fn next_turn(&mut self, conditions: Conditions, now: Instant) -> Option<Turn> {
        loop {
            let (lane, _) = self.lanes(conditions, now).find(|&(_, at)| at <= now)?;
            let turn = self.take(lane, conditions, now);
            self.requeue(now);
            if turn.is_some() {
                return turn;
            }
        }
    }

    fn take(&mut self, lane: Lane, conditions: Conditions, now: Instant) -> Option<Turn> {
        let channel = |(id, since)| Turn::Channel { id, waited: now - since };
        let (target, text) = match lane {
            Lane::Unmute => return self.unmutes.pop().map(channel),
            Lane::Nick => return Some(Turn::Nick),
            Lane::Shares => match self.shares.pop()? {
                (Share::Channel(id), since) => return Some(channel((id, since))),
                (Share::Joins, _) => {
                    return self
                        .parts
                        .pop()
                        .map(Turn::Part)
                        .or_else(|| self.joins.pop().map(channel));
                }
                (Share::Private, _) => return (!conditions.is_leaving).then_some(Turn::Private),
            },
            Lane::QuestionShare => {
                let line = self.questions.pop(now)?;
                self.question_share.spend(conditions.limit?.per_line * QUESTION_SHARE, now);
                line
            }
            Lane::Questions => self.questions.pop(now)?,
            Lane::Onlookers => self.onlookers.pop(now)?,
        };
        Some(Turn::Reply(target, text))
    }

    fn requeue(&mut self, now: Instant) {
        if !self.joins.is_empty() || !self.parts.is_empty() {
            self.shares.push_back(Share::Joins, now);
        }
    }

    /// The lanes that have something waiting, each with the time at which it may send.
    fn lanes(&self, conditions: Conditions, now: Instant) -> impl Iterator<Item = (Lane, Instant)> {
        let has_question = !self.questions.is_empty() && !conditions.is_leaving;
        let lanes = [
            (Lane::Unmute, !self.unmutes.is_empty()),
            (Lane::QuestionShare, has_question && conditions.limit.is_some()),
            (Lane::Shares, !self.shares.is_empty()),
            (Lane::Nick, conditions.wants_nick && !conditions.is_leaving),
            (Lane::Questions, has_question),
            (Lane::Onlookers, !self.onlookers.is_empty() && !conditions.is_leaving),
        ];
        let waiting = lanes.into_iter().filter(|&(_, is_waiting)| is_waiting);
        waiting.map(move |(lane, _)| (lane, self.opens_at(lane, conditions, now)))
    }

    fn opens_at(&self, lane: Lane, conditions: Conditions, now: Instant) -> Instant {
        let Some(limit) = conditions.limit else { return now };
        let reserve = match lane {
            Lane::Nick => limit.per_line + limit.per_nick,
            Lane::Questions | Lane::Onlookers if conditions.games > 0 => {
                limit.per_line * GAME_RESERVE
            }
            Lane::Questions | Lane::Onlookers => limit.per_line,
            Lane::Unmute | Lane::QuestionShare | Lane::Shares => Duration::ZERO,
        };
        let at = self.budget.has_at(limit.per_line + reserve, &limit, now);
        // A reply that has begun is finished, and the next one waits the longer for it.
        if lane == Lane::QuestionShare && !self.questions.has_begun() {
            at.max(self.question_share.full_at(now))
        } else {
            at
        }
    }
}
