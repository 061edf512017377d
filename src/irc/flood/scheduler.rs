//! Decides whose turn it is to send, and when the flood limit allows it.
//!
//! Only turns are queued. A channel makes its command when its turn comes, so nothing that is
//! sent is out of date, and whatever it sends counts against its own share. Channels, joins
//! and private games take turns. Onlookers and a lost nick get the lines that those leave.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::budget::Budget;
use super::limit::FloodLimit;
use super::reply_queue::{PaintedReply, ReplyQueue, Target};
use super::token_bucket::TokenBucket;
use crate::irc::action::TableId;

/// The most lines that a move is answered with. Onlookers leave this much of the burst to games.
const GAME_RESERVE: u32 = 4;
/// How long the rest of a speech may take, before it is said in one line instead.
const MAX_SPEECH_TIME: Duration = Duration::from_millis(1900);
/// However busy the games are, questions from outside them get one line in this many.
const QUESTION_SHARE: u32 = 8;

/// Each of these that has something to send gets one line in every round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Share {
    Channel(TableId),
    /// All the channels that are being joined or left.
    Joins,
    /// All private games, and private replies to players and moderators.
    Private,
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
    pub budget: Budget,
    /// Each with the time since which it has waited.
    shares: VecDeque<(Share, Instant)>,
    joins: VecDeque<TableId>,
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
            Need::Unmute => {
                self.shares.retain(|&(share, _)| share != Share::Channel(id));
                self.shares.push_front((Share::Channel(id), now));
            }
            Need::Line => self.enqueue(Share::Channel(id), now),
            _ if self.joins.contains(&id) => {}
            Need::Sync => self.joins.push_front(id),
            Need::Join => self.joins.push_back(id),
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
        self.enqueue(Share::Private, now);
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
        self.shares.front().map(|&(_, since)| now - since)
    }

    /// `is_urgent`: a command is waiting that needs no turn.
    pub fn next_line_at(
        &self,
        is_urgent: bool,
        conditions: Conditions,
        now: Instant,
    ) -> Option<Instant> {
        let ready_at = self.budget.ready_at(conditions.limit, now);
        if is_urgent || self.budget.held.is_some() || !self.shares.is_empty() {
            return Some(ready_at);
        }
        let question = self.question_due_at(conditions, now).map(|at| at.max(ready_at));
        question.into_iter().chain(self.spare_at(conditions, now)).min()
    }

    /// For when the budget allows a line. It uses up a turn, even if what that was for has become needless.
    pub fn next_turn(&mut self, conditions: Conditions, now: Instant) -> Option<Turn> {
        let reply = |(target, text)| Turn::Reply(target, text);
        if self.question_due_at(conditions, now).is_some_and(|at| at <= now)
            && let Some(line) = self.questions.pop(now)
        {
            self.question_share.spend(conditions.limit?.per_line * QUESTION_SHARE, now);
            return Some(reply(line));
        }
        while let Some((share, since)) = self.shares.pop_front() {
            let channel = |id| Turn::Channel { id, waited: now - since };
            let turn = match share {
                Share::Channel(id) => Some(channel(id)),
                Share::Joins => {
                    self.parts.pop().map(Turn::Part).or_else(|| self.joins.pop_front().map(channel))
                }
                Share::Private => (!conditions.is_leaving).then_some(Turn::Private),
            };
            self.requeue(now);
            if turn.is_some() {
                return turn;
            }
        }
        self.spare_at(conditions, now).filter(|&at| at <= now)?;
        if conditions.wants_nick {
            return Some(Turn::Nick);
        }
        self.questions.pop(now).or_else(|| self.onlookers.pop(now)).map(reply)
    }

    /// When a question may go ahead of the shares. One that has begun is finished, and the next
    /// waits the longer for it.
    fn question_due_at(&self, conditions: Conditions, now: Instant) -> Option<Instant> {
        let is_waiting =
            !self.questions.is_empty() && conditions.limit.is_some() && !conditions.is_leaving;
        is_waiting.then(|| {
            if self.questions.has_begun() { now } else { self.question_share.full_at(now) }
        })
    }

    /// When there will be a line to spare, if anything waits for one.
    fn spare_at(&self, conditions: Conditions, now: Instant) -> Option<Instant> {
        let has_reply = !self.questions.is_empty() || !self.onlookers.is_empty();
        if conditions.is_leaving || !(has_reply || conditions.wants_nick) {
            return None;
        }
        let Some(limit) = conditions.limit else { return Some(now) };
        let reserve = match conditions.games {
            _ if conditions.wants_nick => limit.per_line + limit.per_nick,
            0 => limit.per_line,
            _ => limit.per_line * GAME_RESERVE,
        };
        Some(self.budget.has_at(limit.per_line + reserve, &limit, now))
    }

    /// A share that is already waiting keeps its place.
    fn enqueue(&mut self, share: Share, now: Instant) {
        if self.shares.iter().all(|&(waiting, _)| waiting != share) {
            self.shares.push_back((share, now));
        }
    }

    fn requeue(&mut self, now: Instant) {
        if !self.joins.is_empty() || !self.parts.is_empty() {
            self.enqueue(Share::Joins, now);
        }
    }
}
