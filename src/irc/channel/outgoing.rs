//! Sends a table's lines to its channel, and reports which have been delivered.

use std::time::Instant;

use tracing::warn;

use super::context::Context;
use super::modes::ChannelModes;
use super::send_queue::{SendQueue, Text};
use super::send_refused::SendRefused;
use crate::irc::server_info::Cap;
use crate::irc::wire::{Command, Styling, paint, room_for_text, strip_formatting};
use crate::table::{Input, Speech};
use crate::text::Line;

/// Invariant: receipts are reported in order, each once its speech has been delivered.
#[derive(Debug, Default)]
pub struct Outgoing {
    queue: SendQueue,
    refused: SendRefused,
}

impl Outgoing {
    pub fn is_blocked(&self) -> bool {
        self.refused.deadline().is_some()
    }

    pub fn has_speech(&self) -> bool {
        self.queue.is_waiting()
    }

    pub fn say(&mut self, speech: &Speech, modes: &ChannelModes, cx: &mut Context) {
        self.queue.push(self.paint(&speech.lines, modes, cx), speech.receipt);
        self.report_delivery(cx);
    }

    pub fn paint(&self, lines: &[Line], modes: &ChannelModes, cx: &Context) -> Vec<String> {
        let is_plain = modes.has('c') || self.refused.no_colour();
        let styling = if is_plain { Styling::Plain } else { Styling::Styled };
        let room = room_for_text(cx.connection.nick.current(), &cx.name);
        lines.iter().flat_map(|line| paint(line, styling, room)).collect()
    }

    pub fn next_speech(&mut self, cx: &mut Context) -> Option<Command> {
        let text = self.queue.pop()?;
        Some(self.send(text, cx))
    }

    pub fn send(&mut self, text: Text, cx: &mut Context) -> Command {
        let command = Command::PRIVMSG(cx.name.to_string(), text.text.clone());
        self.queue.sent(text, cx.server().has(Cap::EchoMessage), cx.now);
        self.report_delivery(cx);
        command
    }

    pub fn echoed(&mut self, text: &str, cx: &mut Context) {
        self.queue.echoed(text);
        self.report_delivery(cx);
    }

    pub fn refused(&mut self, reason: &str, cx: &Context) {
        self.refused.refused(cx.now);
        let remedy = if self.refused.no_colour() {
            "trying without colour"
        } else {
            "give the bot ops or voice"
        };
        warn!("{}: the server refused a line ({}); {remedy}", cx.name, strip_formatting(reason));
    }

    /// Whatever made the server refuse lines may have changed.
    pub fn unblock(&mut self) {
        self.refused = SendRefused::default();
    }

    /// The table has been told that it cannot be heard, and will say it all again.
    pub fn clear(&mut self) {
        self.queue = SendQueue::default();
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.refused.deadline().into_iter().chain(self.queue.deadline()).min()
    }

    pub fn tick(&mut self, cx: &mut Context) {
        self.refused.tick(cx.now);
        self.queue.tick(cx.now);
        self.report_delivery(cx);
    }

    fn report_delivery(&mut self, cx: &mut Context) {
        if let Some(receipt) = self.queue.take_delivered() {
            cx.send(Input::Delivered(receipt));
        }
    }
}
