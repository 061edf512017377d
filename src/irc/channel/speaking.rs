//! Says a table's lines in a channel.

use tracing::warn;

use super::speeches::Text;
use super::{Channel, Context};
use crate::irc::server::Cap;
use crate::irc::wire::{Command, Ink, paint, room_for_text, strip_formatting};
use crate::table::{Input, Speech};
use crate::text::Line;

impl Channel {
    pub fn say(&mut self, speech: &Speech, cx: &mut Context) {
        if self.audible {
            self.speeches.push(self.paint(&speech.lines, cx), speech.receipt);
            self.report_delivery(cx);
        }
    }

    pub fn paint(&self, lines: &[Line], cx: &Context) -> Vec<String> {
        let ink = if self.settings.contains(&'c') || self.gag.shuns_colour {
            Ink::Plain
        } else {
            Ink::Styled
        };
        let room = room_for_text(cx.connection.nick.current(), &self.name);
        lines.iter().flat_map(|line| paint(line, ink, room)).collect()
    }

    /// Lines wait for modes that are being recorded, so that a player has voice before a prompt.
    pub fn has_speech(&self) -> bool {
        self.speeches.is_waiting()
            && (self.ledger.to_set.is_empty() || self.memo.writing().is_none())
    }

    pub fn next_speech(&mut self, cx: &mut Context) -> Option<Command> {
        let text = self.has_speech().then(|| self.speeches.pop())??;
        Some(self.send(text, cx))
    }

    pub fn send_reply(&mut self, text: String, cx: &mut Context) -> Option<Command> {
        self.audible.then(|| self.send(Text { text, ends: None }, cx))
    }

    pub fn echoed(&mut self, text: &str, cx: &mut Context) {
        self.speeches.echoed(text);
        self.report_delivery(cx);
    }

    pub fn line_refused(&mut self, reason: &str, cx: &mut Context) {
        if self.audible {
            self.gag.refused(cx.now);
            let remedy = if self.gag.shuns_colour {
                "trying without colour"
            } else {
                "give the bot ops or voice"
            };
            warn!(
                "{}: the server refused a line ({}); {remedy}",
                self.name,
                strip_formatting(reason)
            );
            self.refresh(cx);
        }
    }

    pub(super) fn report_delivery(&mut self, cx: &mut Context) {
        if let Some(receipt) = self.speeches.take_delivered() {
            self.tell(Input::Delivered(receipt), cx);
        }
    }

    fn send(&mut self, text: Text, cx: &mut Context) -> Command {
        let command = Command::PRIVMSG(self.name.clone(), text.text.clone());
        self.speeches.sent(text, cx.server().has(Cap::EchoMessage), cx.now);
        self.report_delivery(cx);
        command
    }
}
