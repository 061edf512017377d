//! Evidence that lines reached the channel, and that the bot has read what was sent to it.
//!
//! A server handles a client's lines in order. So when the echo of a line or the answer to a probe
//! comes back, all that the bot sent before it has been handled, and all that the server had
//! passed on to the bot by then has been read.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::context::Context;
use crate::irc::server_info::Cap;
use crate::irc::wire::strip_formatting;
use crate::table::{Input, Probe, Receipt};

/// A throttling server may sit on a line for seconds. No clock runs meanwhile.
const ECHO_TIMEOUT: Duration = Duration::from_secs(8);

/// Invariant: evidence is the answer to something that was sent after it was asked for, and no
/// earlier than the last line of any speech.
#[derive(Debug, Default)]
pub struct Delivery {
    /// Counts the lines and pings that have been sent.
    last_id: u64,
    unechoed: VecDeque<Sent>,
    /// The lowest id whose answer would be evidence.
    needed_id: u64,
    /// Present while evidence is wanted.
    wanted: Option<Wanted>,
}

/// What the table is told once the evidence comes.
#[derive(Debug, Default)]
struct Wanted {
    receipt: Option<Receipt>,
    probe: Option<Probe>,
}

#[derive(Debug)]
struct Sent {
    id: u64,
    /// Without formatting, which a server may strip.
    text: String,
    kind: LineKind,
    until: Instant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// With the speech that it ends, if it does.
    Speech(Option<Receipt>),
    /// No game depends on it.
    Reply,
}

/// A line of a speech never reached the channel.
#[derive(Debug)]
pub struct Lost;

impl Delivery {
    /// Until it comes, no speech counts as delivered for merely having been written.
    pub fn want_evidence(&mut self, probe: Option<Probe>) {
        let wanted = self.wanted.get_or_insert_default();
        wanted.probe = wanted.probe.max(probe);
        self.needed_id = self.last_id + 1;
    }

    /// Whether evidence is wanted that no echo will bring. A bouncer may make up an echo.
    pub fn needs_ping(&self, cx: &Context) -> bool {
        let is_evidence = |sent: &Sent| sent.kind != LineKind::Reply && sent.id >= self.needed_id;
        self.wanted.is_some() && (cx.server().is_bouncer || !self.unechoed.iter().any(is_evidence))
    }

    pub fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    pub fn sent(&mut self, text: &str, kind: LineKind, cx: &mut Context) {
        let id = self.next_id();
        if kind != LineKind::Reply {
            self.needed_id = id;
        }
        if cx.server().has(Cap::EchoMessage) {
            let text = strip_formatting(text);
            self.unechoed.push_back(Sent { id, text, kind, until: cx.now + ECHO_TIMEOUT });
        } else if let LineKind::Speech(Some(receipt)) = kind {
            self.written(receipt, cx);
        }
    }

    fn written(&mut self, receipt: Receipt, cx: &mut Context) {
        match &mut self.wanted {
            Some(wanted) => wanted.receipt = Some(receipt),
            None => cx.send(Input::Delivered(receipt)),
        }
    }

    /// A speech without lines is delivered with the one before it.
    pub fn skip(&mut self, receipt: Receipt, cx: &mut Context) {
        match self.unechoed.iter_mut().rfind(|sent| sent.kind != LineKind::Reply) {
            Some(last) => last.kind = LineKind::Speech(Some(receipt)),
            None => self.written(receipt, cx),
        }
    }

    /// Returns the id of the line. An echo that matches none is of the oldest, altered.
    pub fn echoed(&mut self, echo: &str, cx: &mut Context) -> Result<Option<u64>, Lost> {
        let echo = strip_formatting(echo);
        let matching = self.unechoed.iter().find(|sent| sent.text.trim() == echo.trim());
        let Some(id) = matching.or(self.unechoed.front()).map(|sent| sent.id) else {
            return Ok(None);
        };
        self.give_up_before(id)?;
        if let Some(Sent { kind: LineKind::Speech(Some(receipt)), .. }) = self.unechoed.pop_front()
        {
            if cx.server().is_bouncer {
                self.written(receipt, cx);
            } else {
                cx.send(Input::Delivered(receipt));
            }
        }
        Ok(Some(id))
    }

    /// The server has answered something later than these lines, so their echoes will not come.
    pub fn give_up_before(&mut self, id: u64) -> Result<(), Lost> {
        self.give_up(|sent| sent.id < id)
    }

    /// The server itself has answered line or ping `id`, and no speech waits to be sent.
    pub fn proven(&mut self, id: u64, cx: &mut Context) {
        if id < self.needed_id {
            return;
        }
        let Wanted { receipt, probe } = self.wanted.take().unwrap_or_default();
        for input in
            [receipt.map(Input::Delivered), probe.map(Input::Confirmed)].into_iter().flatten()
        {
            cx.send(input);
        }
    }

    /// Forgets all but the count, so that a late answer is not taken for a new one.
    pub fn clear(&mut self) {
        *self = Self { last_id: self.last_id, ..Self::default() };
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.unechoed.front().map(|sent| sent.until)
    }

    pub fn tick(&mut self, now: Instant) -> Result<(), Lost> {
        self.give_up(|sent| sent.until <= now)
    }

    fn give_up(&mut self, is_overdue: impl Fn(&Sent) -> bool) -> Result<(), Lost> {
        while let Some(sent) = self.unechoed.pop_front_if(|sent| is_overdue(sent)) {
            if sent.kind != LineKind::Reply {
                return Err(Lost);
            }
        }
        Ok(())
    }
}
