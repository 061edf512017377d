//! Takes what the tables have to say, and gives the next line to send.

use std::time::{Duration, Instant};

use tracing::{debug, trace};

use super::{Client, wire_log};
use crate::irc::action::{Action, TableId};
use crate::irc::channel::Channel;
use crate::irc::contacts::ContactId;
use crate::irc::flood::{Conditions, PaintedReply, Target, Turn};
use crate::irc::wire::{Command, Styling, encode, paint, room_for_text};
use crate::table::{Input, Output, Person, Priority, Reply, Venue};

const LONG_NICK: usize = 32;

impl Client {
    pub fn output(&mut self, id: TableId, output: Output, now: Instant) {
        match output {
            Output::Reply(reply) => return self.reply(id, reply, now),
            Output::Overtaken => self.scheduler.drop_perishable(id),
            _ => {}
        }
        self.visit(id, now, |channel, cx| channel.output(output, cx));
    }

    fn reply(&mut self, id: TableId, reply: Reply, now: Instant) {
        let Reply { to, priority, lines, is_perishable } = reply;
        let (asker, conditions) = (to.person, self.conditions());
        let painted = |target, texts: Vec<_>| PaintedReply {
            asker: asker.identity.clone(),
            priority,
            target,
            texts: texts.into(),
            is_perishable,
        };
        if to.venue == Venue::Channel {
            let Some(texts) = self.visit(id, now, |it, cx| it.paint(&lines, cx)) else { return };
            let reply = painted(Target::Channel(id), texts);
            if priority != Priority::Onlooker {
                self.visit(id, now, |it, cx| it.reply(reply, conditions.limit.is_some(), cx));
            } else if self.is_ready() {
                let in_game = self.channels.get(id).is_some_and(Channel::is_playing);
                self.scheduler.reply(reply, in_game, conditions, now);
            }
        } else if let Some(who) = self.contact_for(&asker, now) {
            // They may have another nick by the time that it is sent.
            let room = room_for_text(self.connection.nick.current(), &" ".repeat(LONG_NICK));
            let texts = lines.iter().flat_map(|line| paint(line, Styling::Styled, room)).collect();
            if priority != Priority::Onlooker {
                self.write_private(&who, id, priority, texts, now);
            } else if self.is_ready() {
                self.scheduler.reply(
                    painted(Target::Person(who, id), texts),
                    false,
                    conditions,
                    now,
                );
            }
        }
    }

    /// `None` for somebody behind a bridge, whose name may be a stranger's nick.
    pub(super) fn contact_for(&mut self, person: &Person, now: Instant) -> Option<ContactId> {
        if person.relayed {
            return None;
        }
        let is_member = !self.channels.with_member(&person.name).is_empty();
        self.channels.contacts.id_for(person, is_member, now)
    }

    /// When [`Self::next_line`] may next have something.
    pub fn next_line_at(&self, now: Instant) -> Option<Instant> {
        let is_urgent = !self.connection.urgent.is_empty() || self.private.has_confirmed();
        self.scheduler.next_line_at(is_urgent, self.conditions(), now)
    }

    /// The next line to send now, without its line ending.
    pub fn next_line(&mut self, now: Instant) -> Option<String> {
        self.report_load(now);
        self.poll_private(now);
        let limit = self.conditions().limit;
        if self.scheduler.budget.ready_at(limit, now) > now {
            return None;
        }
        let line = self.scheduler.budget.held.take();
        let line = line.or_else(|| self.next_command(now).map(|command| encode(&command)))?;
        let line = self.scheduler.budget.pay(line, limit, now)?;
        trace!("-> {}", wire_log::shown(&line, true, &self.network));
        Some(line)
    }

    /// Registration is a short exchange, which is sent without waiting.
    pub(super) fn conditions(&self) -> Conditions {
        let limit = self.network.flood.limit(&self.connection.server, self.floods);
        Conditions {
            limit: limit.filter(|_| !self.connection.is_registering()),
            games: self.channels.games,
            wants_nick: self.connection.nick.is_due(),
            is_leaving: self.leaving,
        }
    }

    fn next_command(&mut self, now: Instant) -> Option<Command> {
        if let Some(command) = self.connection.urgent.pop().or_else(|| self.next_confirmed(now)) {
            return Some(command);
        }
        loop {
            let command = match self.scheduler.next_turn(self.conditions(), now)? {
                Turn::Channel { id, waited } => self.take_turn(id, waited, now),
                Turn::Part(name) => Some(Command::PART(name, None)),
                Turn::Nick => Some(self.connection.nick.claim(now)),
                Turn::Private => self.next_private(now),
                Turn::Reply(Target::Person(who, id), text) => {
                    self.answer_onlooker(&who, id, text, now)
                }
                Turn::Reply(Target::Channel(id), text) => {
                    self.visit(id, now, |channel, cx| channel.send_reply(text, cx)).flatten()
                }
            };
            if command.is_some() {
                return command;
            }
        }
    }

    fn take_turn(&mut self, id: TableId, waited: Duration, now: Instant) -> Option<Command> {
        let conditions = self.conditions();
        if conditions.limit.is_some() && self.channels.get(id)?.is_playing() {
            self.congestion.game_waited(waited, conditions.games, now);
        }
        let spare = self.scheduler.spare_lines(conditions, now);
        self.visit(id, now, |channel, cx| {
            let command = channel.next_command(spare, cx)?;
            debug!("{}: a line leaves the queue after {waited:.1?}", cx.name);
            Some(command)
        })?
    }

    fn report_load(&mut self, now: Instant) {
        let per_line = self.conditions().limit.map_or(Duration::ZERO, |limit| limit.per_line);
        let is_idle = self.scheduler.delay(now).is_none();
        if let Some(load) = self.congestion.update(self.channels.games, per_line, is_idle, now) {
            debug!("the load is now {load:?}");
            self.actions.extend(self.channels.ids().map(|id| Action::Send(id, Input::Load(load))));
        }
    }
}
