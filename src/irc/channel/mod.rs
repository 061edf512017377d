//! One channel: the server's view of it on one side, and its table on the other.
//!
//! [`Channel`] only connects its parts, each of which owns its state. What the server reports
//! ([`incoming`]) changes what is known; [`Channel::refresh`] then works out, from that alone,
//! what the table must be told and which modes must change.

mod context;
mod identities;
mod incoming;
mod join;
mod members;
mod moderation;
mod modes;
mod ops;
mod outgoing;
mod owned_modes;
mod reported;
mod requests;
mod saved_state;
mod send_queue;
mod send_refused;

use std::time::{Duration, Instant};

use tracing::{info, warn};

pub use self::context::{ChannelsByNick, Context};
pub use self::incoming::{ChannelMessage, LeaveKind};

use self::identities::Identities;
use self::join::Join;
use self::members::{Member, Members};
use self::moderation::{ChannelView, Moderation};
use self::modes::ChannelModes;
use self::ops::Ops;
use self::outgoing::Outgoing;
use self::owned_modes::Mode;
use self::reported::Reported;
use self::requests::{Request, Requests};
use self::saved_state::SavedChannelState;
use self::send_queue::Text;
use super::wire::Command;
use crate::table::{Floor, Identity, Speech, Visibility};
use crate::text::Line;

/// How long a channel that is being left waits for its modes to be undone.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Debug)]
pub struct Channel {
    floor: Floor,
    /// When the bot leaves the channel for good, whatever is left undone.
    closing: Option<Instant>,
    join: Join,
    requests: Requests,
    modes: ChannelModes,
    members: Members,
    identities: Identities,
    moderation: Moderation,
    ops: Ops,
    /// What people said while the bot was learning who is there.
    held: Vec<ChannelMessage>,
    outgoing: Outgoing,
    reported: Reported,
}

impl Channel {
    pub fn new(name: &str, floor: Floor, saved: Option<&str>) -> Self {
        let saved = saved.map_or(Ok(SavedChannelState::default()), SavedChannelState::from_json);
        let saved = saved.unwrap_or_else(|error| {
            warn!("{name}: the record of the bot's modes is unreadable ({error}); check for a leftover +m");
            SavedChannelState::default()
        });
        Self {
            floor,
            closing: None,
            join: Join::new(),
            requests: Requests::default(),
            modes: ChannelModes::default(),
            members: Members::default(),
            identities: Identities::restore(saved.users.clone()),
            moderation: Moderation::restore(saved),
            ops: Ops::default(),
            held: Vec::new(),
            outgoing: Outgoing::default(),
            reported: Reported::default(),
        }
    }

    pub fn is_joined(&self) -> bool {
        self.join.is_joined()
    }

    pub fn is_syncing(&self) -> bool {
        self.join.is_syncing()
    }

    /// Whether the table can be heard.
    pub fn is_connected(&self) -> bool {
        self.reported.is_connected()
    }

    pub fn is_playing(&self) -> bool {
        self.is_connected() && self.floor.game_running
    }

    pub fn member(&self, nick: &str) -> Option<&Member> {
        self.members.get(nick)
    }

    pub fn request_join(&mut self, cx: &Context) {
        if self.closing.is_none() {
            self.join.request(&mut self.requests, cx);
        }
    }

    /// The bot has connected or logged in, so what was refused before may now be allowed.
    pub fn retry(&mut self, cx: &mut Context) {
        self.outgoing.unblock();
        self.request_join(cx);
        self.refresh(cx);
    }

    /// Pauses the table and undoes the bot's modes, so that the channel can be left.
    pub fn close(&mut self, cx: &mut Context) {
        self.closing.get_or_insert(cx.now + CLOSE_TIMEOUT);
        self.requests = Requests::default();
        if !self.is_joined() {
            self.join = Join::new();
        }
        self.refresh(cx);
    }

    /// Calls off any closing, and applies the network's settings afresh.
    pub fn keep_open(&mut self, cx: &mut Context) {
        self.closing = None;
        self.request_join(cx);
        self.refresh(cx);
    }

    /// Whether a closing channel has done all that it can.
    pub fn is_closed(&self, now: Instant) -> bool {
        self.closing.is_some_and(|until| self.moderation.is_settled() || until <= now)
    }

    pub fn set_floor(&mut self, floor: Floor, cx: &mut Context) {
        if floor != self.floor {
            self.floor = floor;
            self.refresh(cx);
            self.look_up_players(cx);
        }
    }

    pub fn state_saved(&mut self, committed: bool, cx: &mut Context) {
        self.moderation.saved(committed, cx.now);
        self.refresh(cx);
    }

    pub fn say(&mut self, speech: &Speech, cx: &mut Context) {
        if self.is_connected() {
            self.outgoing.say(speech, &self.modes, cx);
        }
    }

    pub fn paint(&self, lines: &[Line], cx: &Context) -> Vec<String> {
        self.outgoing.paint(lines, &self.modes, cx)
    }

    /// Lines wait for modes that are being saved, so that a player has voice before a prompt.
    pub fn has_speech(&self) -> bool {
        self.outgoing.has_speech() && !self.moderation.awaits_save()
    }

    pub fn next_speech(&mut self, cx: &mut Context) -> Option<Command> {
        self.has_speech().then(|| self.outgoing.next_speech(cx))?
    }

    pub fn send_reply(&mut self, text: String, cx: &mut Context) -> Option<Command> {
        self.is_connected().then(|| self.outgoing.send(Text { text, ends: None }, cx))
    }

    pub fn has_mode_changes(&self) -> bool {
        self.moderation.has_changes()
    }

    pub fn next_mode_change(&mut self, cx: &mut Context) -> Option<Command> {
        let command = self.moderation.next_command(&self.members, cx)?;
        self.refresh(cx);
        Some(command)
    }

    pub fn has_request(&self) -> bool {
        !self.requests.is_empty()
    }

    pub fn next_request(&mut self, cx: &mut Context) -> Option<Command> {
        let request = self.requests.pop()?;
        let is_idle = self.floor.seated.is_empty() && !self.moderation.owned().is_in_use();
        self.join.sent(&request, is_idle, cx.now);
        if request == Request::Cycle {
            if !self.ops.should_cycle(self.view(), &self.moderation, cx) {
                return None;
            }
            info!("{}: alone under +m and without ops, so leaving to open it afresh", cx.name);
            self.ops.cycled();
            self.join = Join::new();
            self.forget(cx);
            self.retry(cx);
        }
        Some(request.command(cx))
    }

    pub fn deadline(&self) -> Option<Instant> {
        let timers = [
            self.closing,
            self.join.deadline(),
            self.moderation.deadline(),
            self.ops.deadline(),
            self.outgoing.deadline(),
        ];
        timers.into_iter().flatten().min()
    }

    pub fn tick(&mut self, cx: &mut Context) {
        self.ops.tick(cx.now);
        self.outgoing.tick(cx);
        if self.join.tick(&mut self.requests, cx) {
            self.finish_sync(cx);
        }
        self.refresh(cx);
    }

    /// Drops all that holds only while the bot is in the channel.
    pub fn forget(&mut self, cx: &mut Context) {
        self.members.nicks().for_each(|nick| cx.by_nick.remove(nick, cx.table));
        self.members = Members::new(cx.server().case);
        self.modes = ChannelModes::default();
        self.requests = Requests::default();
        self.held.clear();
        self.moderation.owned_mut().suspend();
        self.outgoing.unblock();
        self.ops.reset();
        self.reported.visibility(Visibility::Secret, cx);
    }

    fn view(&self) -> ChannelView<'_> {
        let Self { floor, modes, members, closing, .. } = self;
        ChannelView { floor, modes, members, is_closing: closing.is_some() }
    }

    fn refresh(&mut self, cx: &mut Context) {
        self.refresh_after_split(None, cx);
    }

    /// `split` is someone whom a netsplit has just taken.
    fn refresh_after_split(&mut self, split: Option<&Identity>, cx: &mut Context) {
        let is_synced = self.join.is_synced();
        if is_synced {
            self.recognise();
            self.reported.visibility(self.modes.visibility(), cx);
        }
        let can_speak = is_synced
            && self.closing.is_none()
            && !self.outgoing.is_blocked()
            && !self.modes.is_muted(cx.server());
        self.reported.presence(can_speak, &self.floor, &self.members, split, cx);
        if !can_speak {
            self.outgoing.clear();
        }
        if is_synced {
            self.moderate(cx);
        }
        self.moderation.save(&self.identities, cx);
    }

    fn recognise(&mut self) {
        let active = self.floor.seated.iter().chain(self.moderation.owned().voices()).collect();
        self.identities.recognise(&active, &mut self.members);
    }

    fn moderate(&mut self, cx: &mut Context) {
        let (floor, modes, members) = (&self.floor, &self.modes, &self.members);
        let view = ChannelView { floor, modes, members, is_closing: self.closing.is_some() };
        self.moderation.reconcile(view, cx);
        self.ops.seek(view, &self.moderation, &mut self.requests, cx);

        let owned = self.moderation.owned();
        let may_get_m = if modes.has_ops(cx.server()) {
            modes.has('m') || owned.is_trying(&Mode::Moderated)
        } else {
            self.ops.awaits_chanserv()
        };
        if owned.wants(&Mode::Moderated) && !may_get_m {
            self.reported.unmoderated(cx);
        }
    }
}
