//! What a channel sends when its turn comes: modes first, then requests and lines by turns.

use tracing::info;

use super::context::Context;
use super::delivery::LineKind;
use super::join::Join;
use super::owned_modes::OwnedMode;
use super::requests::Request;
use super::{Channel, lines};
use crate::irc::flood::{Need, PaintedReply, Target};
use crate::irc::wire::Command;
use crate::table::{Identity, Output, Priority, Record};
use crate::text::Line;

/// A network's spam filter counts the nicks in a line.
const NAMES_PER_LINE: usize = 6;

impl Channel {
    /// A reply is the client's to place, since it may be private.
    pub fn output(&mut self, output: Output, cx: &mut Context) {
        match output {
            Output::Say(speech) if self.is_connected() => self.outgoing.say(speech, cx),
            Output::Confirm(probe) if self.is_connected() => {
                self.outgoing.delivery.want_evidence(Some(probe))
            }
            Output::Overtaken => self.outgoing.replies.drop_perishable(cx.table),
            Output::Call { names, line } => self.call(&names, &line, cx),
            Output::Identify(request) => self.identify(request, cx),
            Output::Floor(floor) if floor != self.floor && !self.is_dropped => {
                self.floor = floor;
                self.refresh(cx);
                self.look_up_players(cx);
            }
            Output::Restarted => {
                self.reported.presence(false, &self.floor, &self.members, cx);
                self.outgoing.clear();
                self.refresh(cx);
            }
            Output::Say(_) | Output::Confirm(_) | Output::Floor(_) | Output::Reply(_) => {}
        }
    }

    /// Queues a reply that counts against this channel's share.
    pub fn reply(&mut self, reply: PaintedReply, is_limited: bool, cx: &Context) {
        if self.is_connected() {
            self.outgoing.replies.push(reply, is_limited, cx.now);
        }
    }

    fn call(&mut self, records: &[Record], line: &Line, cx: &Context) {
        let names = records.iter().filter_map(|it| lines::present_name(it, &self.members, cx));
        let mut names: Vec<_> = names.collect();
        names.sort_unstable();
        names.dedup();
        if !names.is_empty() {
            let call = |names: &[&str]| {
                Line::join([Line::plain(&names.join(" ")), line.clone()], &Line::plain(": "))
            };
            let lines: Vec<_> = names.chunks(NAMES_PER_LINE).map(call).collect();
            let (asker, target) = (Identity(String::new()), Target::Channel(cx.table));
            let (texts, priority) = (self.paint(&lines, cx).into(), Priority::Player);
            let reply = PaintedReply { is_perishable: false, asker, priority, target, texts };
            self.reply(reply, false, cx);
        }
    }

    pub fn paint(&self, lines: &[Line], cx: &Context) -> Vec<String> {
        self.outgoing.paint(lines, &self.modes, cx)
    }

    /// For a reply that has had a turn of its own.
    pub fn send_reply(&mut self, text: String, cx: &mut Context) -> Option<Command> {
        self.is_connected().then(|| self.outgoing.send(text, LineKind::Reply, cx))
    }

    /// `None` if [`Self::next_command`] would have nothing.
    pub fn need(&self, cx: &Context) -> Option<Need> {
        if !self.join.is_synced() {
            let need = if self.is_syncing() { Need::Sync } else { Need::Join };
            (!self.requests.is_empty()).then_some(need)
        } else if self.moderation.owned.to_unset().contains(&OwnedMode::Moderated) {
            Some(Need::Unmute)
        } else {
            let has_any = self.moderation.has_changes() || !self.requests.is_empty();
            (has_any || self.has_line(cx)).then_some(Need::Line)
        }
    }

    /// `spare` is how many lines the channel could send now without making anyone wait.
    pub fn next_command(&mut self, spare: usize, cx: &mut Context) -> Option<Command> {
        if let Some(command) = self.moderation.next_command(&self.members, cx) {
            self.refresh(cx);
            return Some(command);
        }
        let has_line = self.has_line(cx);
        match self.requests.pop(has_line) {
            Some(request) => self.send_request(&request, cx),
            None => has_line.then(|| self.outgoing.next_line(spare, &self.modes, cx))?,
        }
    }

    /// Lines wait for modes that are being saved, so that a player has voice before a prompt.
    fn has_line(&self, cx: &Context) -> bool {
        self.outgoing.has_line(cx) && !self.moderation.awaits_save()
    }

    fn send_request(&mut self, request: &Request, cx: &mut Context) -> Option<Command> {
        let is_idle = self.floor.seated.is_empty() && !self.moderation.owned.is_in_use();
        self.join.sent(request, is_idle, cx.now);
        if *request == Request::Cycle {
            if !self.ops.should_cycle(self.view(), &self.moderation, cx) {
                return None;
            }
            info!("{}: alone under +m and without ops, so leaving to open it afresh", cx.name);
            self.ops.cycled();
            self.join = Join::default();
            self.forget(cx);
            self.retry(cx);
        }
        Some(request.command(cx))
    }
}
