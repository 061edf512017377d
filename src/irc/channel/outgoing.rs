//! Sends a table's speeches and its players' replies to the channel, and follows their delivery.

use std::time::{Duration, Instant};

use tracing::{info, warn};

use super::context::Context;
use super::delivery::{Delivery, LineKind};
use super::modes::ChannelModes;
use super::outage::{Cause, Outages};
use super::ping::Ping;
use super::speech_queue::{Piece, SpeechQueue};
use crate::irc::flood::ReplyQueue;
use crate::irc::wire::{Command, Styling, paint, room_for_text};
use crate::table::Speech;
use crate::text::Line;

/// Invariant: every speech is reported as delivered and every probe as confirmed, or else an
/// outage begins.
#[derive(Debug, Default)]
pub struct Outgoing {
    speeches: SpeechQueue,
    pub replies: ReplyQueue,
    /// A reply has gone ahead of the speech that is waiting, so no other may.
    reply_went_first: bool,
    pub delivery: Delivery,
    ping: Ping,
    pub outages: Outages,
}

impl Outgoing {
    pub fn say(&mut self, speech: Speech, cx: &mut Context) {
        if speech.needs_evidence {
            self.delivery.want_evidence(None);
        }
        if let Some(receipt) = self.speeches.push(speech, cx.now) {
            self.delivery.skip(receipt, cx);
        }
    }

    pub fn paint(&self, lines: &[Line], modes: &ChannelModes, cx: &Context) -> Vec<String> {
        paint_all(lines, modes.has('c') || self.outages.no_colour(), cx)
    }

    pub fn has_line(&self, cx: &Context) -> bool {
        !self.speeches.is_empty() || !self.replies.is_empty() || self.needs_ping(cx)
    }

    /// How long the next speech has been waiting.
    pub fn delay(&self, now: Instant) -> Duration {
        self.speeches.waiting_since().map_or(Duration::ZERO, |since| now - since)
    }

    pub fn next_line(
        &mut self,
        spare: usize,
        modes: &ChannelModes,
        cx: &mut Context,
    ) -> Option<Command> {
        if self.needs_ping(cx) {
            let id = self.delivery.next_id();
            self.outages.pinged(id, cx.now);
            return Some(self.ping.send(id, cx));
        }
        let reply_is_older = matches!(
            (self.replies.waiting_since(), self.speeches.waiting_since()),
            (Some(reply), Some(speech)) if reply <= speech
        );
        if self.speeches.is_empty() || (reply_is_older && !self.reply_went_first) {
            self.reply_went_first = !self.speeches.is_empty();
            let (_, text) = self.replies.pop(cx.now)?;
            return Some(self.send(text, LineKind::Reply, cx));
        }
        self.reply_went_first = false;
        let is_plain = modes.has('c') || self.outages.no_colour();
        match self.speeches.pop(spare, |lines| paint_all(lines, is_plain, cx), cx.now)? {
            Piece { text: Some(text), ends } => Some(self.send(text, LineKind::Speech(ends), cx)),
            Piece { text: None, ends } => {
                self.delivery.skip(ends?, cx);
                None
            }
        }
    }

    pub fn send(&mut self, text: String, kind: LineKind, cx: &mut Context) -> Command {
        self.delivery.sent(&text, kind, cx);
        Command::PRIVMSG(cx.name.to_string(), text)
    }

    pub fn echoed(&mut self, text: &str, cx: &mut Context) {
        match self.delivery.echoed(text, cx) {
            // A bouncer may make up the echo by itself.
            Ok(Some(id)) if !cx.server().is_bouncer => self.proven(id, cx),
            Ok(_) => {}
            Err(_) => self.fail(Cause::Lost, "the server dropped a line".into(), cx),
        }
    }

    pub fn ping_answered(&mut self, id: u64, cx: &mut Context) {
        self.ping.answered(id);
        if self.outages.answered(id) {
            self.ping.cancel();
            info!("{}: the server answers, so the bot speaks again", cx.name);
        } else if self.delivery.give_up_before(id).is_err() {
            self.fail(Cause::Lost, "the server dropped a line".into(), cx);
        } else {
            self.proven(id, cx);
        }
    }

    /// `reason` is in the server's words.
    pub fn refused(&mut self, reason: &str, modes: &ChannelModes, cx: &Context) {
        let mentions = |words: &[&str]| words.iter().any(|it| reason.to_lowercase().contains(it));
        let remedy = if mentions(&["upper case", "uppercase", "caps"]) {
            "boards are in capitals, so exempt the bot from the channel's anticaps mode, or lift it"
        } else if mentions(&["registered", "identif", "logged in"]) {
            "log the bot in, or give it voice"
        } else if !self.outages.no_colour() {
            "trying without colour"
        } else if modes.has_ops(cx.server()) {
            "the bot has ops, so look for a mode or filter that applies to them too"
        } else {
            "give the bot ops or voice"
        };
        self.fail(Cause::Refused, format!("the server refused a line ({reason}); {remedy}"), cx);
    }

    pub fn throttled(&mut self, reason: &str, cx: &Context) {
        let explanation =
            format!("the server dropped a line ({reason}); give the bot ops or voice");
        self.fail(Cause::Throttled, explanation, cx);
    }

    /// The bot is out of the channel.
    pub fn reset(&mut self) {
        self.clear();
        self.outages = Outages::default();
    }

    /// The table has been told that it cannot be heard, and will say it all again.
    pub fn clear(&mut self) {
        (self.speeches, self.replies) = Default::default();
        self.delivery.clear();
        if self.outages.cause().is_none() {
            self.ping.cancel();
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        match self.outages.cause() {
            Some(_) => self.outages.deadline(),
            None => self.delivery.deadline().into_iter().chain(self.ping.deadline()).min(),
        }
    }

    pub fn tick(&mut self, cx: &Context) {
        self.outages.tick(cx.now);
        let is_overdue = self.ping.deadline().is_some_and(|until| until <= cx.now);
        if self.delivery.tick(cx.now).is_err() || is_overdue {
            self.stalled(cx);
        }
    }

    pub fn stalled(&mut self, cx: &Context) {
        self.fail(Cause::Silent, "there is no sign that the bot's lines arrive".into(), cx);
    }

    /// One ping at a time, after the speeches that it is to prove.
    fn needs_ping(&self, cx: &Context) -> bool {
        let is_free = self.speeches.is_empty() && self.ping.deadline().is_none();
        self.outages.needs_ping() || (is_free && self.delivery.needs_ping(cx))
    }

    fn proven(&mut self, id: u64, cx: &mut Context) {
        if self.speeches.is_empty() {
            self.delivery.proven(id, cx);
        }
    }

    fn fail(&mut self, cause: Cause, explanation: String, cx: &Context) {
        if self.outages.cause().is_none() {
            warn!("{}: {explanation}", cx.name);
            self.outages.begin(cause, explanation, cx.now);
        }
    }
}

fn paint_all(lines: &[Line], is_plain: bool, cx: &Context) -> Vec<String> {
    let styling = if is_plain { Styling::Plain } else { Styling::Styled };
    let room = room_for_text(cx.connection.nick.current(), &cx.name);
    lines.iter().flat_map(|line| paint(line, styling, room)).collect()
}
