//! One channel: the server's view of it on one side, and its table on the other.
//!
//! [`Channel`] only connects its parts, each of which owns its state. What the server reports
//! ([`incoming`], [`people`]) changes what is known. [`Channel::refresh`] then works out, from that
//! alone, what the table must be told and which modes must change. [`sending`] picks the next line.

mod context;
mod delivery;
mod held;
mod identities;
mod incoming;
mod join;
mod lines;
mod members;
mod moderation;
mod modes;
mod ops;
mod outage;
mod outgoing;
mod owned_modes;
mod people;
mod ping;
mod reported;
mod requests;
mod saved_state;
mod sending;
mod speech_queue;

use std::time::{Duration, Instant};

use tracing::warn;

pub use self::context::{ChannelsByNick, Context};
pub use self::held::Privmsg;
pub use self::people::LeaveKind;
pub use self::ping::Ping;

use self::held::Held;
use self::identities::Identities;
use self::join::Join;
use self::members::{Member, Members};
use self::moderation::{ChannelView, Moderation};
use self::modes::ChannelModes;
use self::ops::Ops;
use self::outgoing::Outgoing;
use self::owned_modes::OwnedMode;
use self::reported::Reported;
use self::requests::Requests;
use self::saved_state::SavedChannelState;
use super::relay::{RecentRelayed, Relayed};
use super::server_info::ServerInfo;
use crate::host::{ChannelHealth, GameStatus};
use crate::table::{Floor, Person, Visibility};

/// How long a channel that is being left waits for its modes to be undone.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(30);
/// The same for one that must first be joined, perhaps after many others.
const DROPPED_TIMEOUT: Duration = Duration::from_secs(10 * 60);
/// Services restore a channel's modes only once somebody has joined it. For this long, the lack of
/// a mode that hides it is not believed.
const MODES_SETTLE: Duration = Duration::from_secs(5);

#[derive(Debug, Default)]
pub struct Channel {
    floor: Floor,
    /// When the bot leaves the channel for good, whatever is left undone.
    closing: Option<Instant>,
    /// The config no longer lists it, and the bot goes in only to undo its modes.
    is_dropped: bool,
    /// Present for a while after a join.
    modes_settle_at: Option<Instant>,
    join: Join,
    requests: Requests,
    modes: ChannelModes,
    members: Members,
    identities: Identities,
    relayed: RecentRelayed,
    moderation: Moderation,
    ops: Ops,
    held: Held,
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
            identities: Identities::restore(saved.users.clone()),
            moderation: Moderation::restore(saved),
            ..Self::default()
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

    pub fn is_in_play(&self) -> bool {
        self.is_connected() && self.floor.is_in_play()
    }

    /// Whether the bot has voice or better here.
    pub fn has_voice(&self, server: &ServerInfo) -> bool {
        self.modes.has_voice(server)
    }

    pub fn member(&self, nick: &str) -> Option<&Member> {
        self.members.get(nick)
    }

    pub fn is_seated(&self, nick: &str) -> bool {
        let identity = self.members.get(nick).and_then(|member| member.identity.as_ref());
        identity.is_some_and(|identity| self.floor.seated.contains(identity))
    }

    pub fn health(&self, name: &str, server: &ServerInfo, now: Instant) -> ChannelHealth {
        let game = match &self.floor {
            floor if floor.game_running && !self.is_connected() => GameStatus::Paused,
            floor if floor.game_running => GameStatus::Playing,
            floor if floor.open_puzzle => GameStatus::Open,
            floor if floor.seated.is_empty() => GameStatus::Idle,
            _ => GameStatus::Lobby,
        };
        let trouble = match self.join.is_synced() {
            true => self.ops.problem().or(self.outgoing.outages.explanation()),
            false => self.join.problem().or(Some("not joined yet")),
        };
        ChannelHealth {
            name: name.to_owned(),
            joined: self.is_joined(),
            ops: self.modes.has_ops(server),
            game,
            queue_delay_ms: self.outgoing.delay(now).as_millis(),
            trouble: trouble.map(str::to_owned),
        }
    }

    /// Whether a saved state has modes that the bot has yet to undo.
    pub fn has_modes_set(saved: &str) -> bool {
        SavedChannelState::from_json(saved).is_ok_and(|saved| !saved.modes.is_empty())
    }

    /// What was public before a restart stays so, until the bot learns otherwise.
    pub fn open(&mut self, cx: &mut Context) {
        self.is_dropped = !cx.network.channels.iter().any(|listed| **listed == *cx.name);
        if self.is_dropped {
            self.floor = Floor::default();
        } else if cx.network.key(&cx.name).is_some() {
            self.reported.set_visibility(Visibility::Secret, cx);
        } else if self.moderation.saver.on_disk.public {
            self.reported.set_visibility(Visibility::Public, cx);
        }
        self.request_join(cx);
    }

    pub fn request_join(&mut self, cx: &Context) {
        if self.closing.is_none() || self.is_dropped {
            self.join.request(&mut self.requests, cx);
        }
    }

    /// The bot has connected or logged in, so what was refused before may now be allowed.
    pub fn retry(&mut self, cx: &mut Context) {
        if self.is_dropped {
            self.closing = Some(cx.now + DROPPED_TIMEOUT);
        }
        self.outgoing.outages.retry();
        self.request_join(cx);
        self.refresh(cx);
    }

    /// Pauses the table and undoes the bot's modes, so that the channel can be left.
    pub fn close(&mut self, cx: &mut Context) {
        self.is_dropped = false;
        self.closing.get_or_insert(cx.now + CLOSE_TIMEOUT);
        self.requests = Requests::default();
        if !self.is_joined() {
            self.join = Join::default();
        }
        self.refresh(cx);
    }

    /// Calls off any closing, and applies the network's settings afresh.
    pub fn keep_open(&mut self, cx: &mut Context) {
        (self.closing, self.is_dropped) = (None, false);
        self.request_join(cx);
        self.refresh(cx);
    }

    /// Whether a closing channel has done all that it can.
    pub fn is_closed(&self, now: Instant) -> bool {
        let is_undone = !(self.is_dropped && self.moderation.owned.is_in_use());
        self.closing.is_some_and(|until| is_undone && self.moderation.is_settled() || until <= now)
    }

    pub fn state_saved(&mut self, outcome: Result<(), String>, cx: &mut Context) {
        self.moderation.saver.saved(outcome, cx);
        self.refresh(cx);
    }

    pub fn deadline(&self) -> Option<Instant> {
        let timers = [
            self.closing,
            self.modes_settle_at,
            self.held.deadline(),
            self.join.deadline(),
            self.moderation.deadline(),
            self.ops.deadline(),
            self.outgoing.deadline(),
        ];
        timers.into_iter().flatten().min()
    }

    pub fn tick(&mut self, cx: &mut Context) {
        self.modes_settle_at.take_if(|at| *at <= cx.now);

        self.outgoing.tick(cx);
        if self.join.tick(&mut self.requests, cx) {
            self.finish_sync(cx);
        }
        self.refresh(cx);
        if self.held.end_lookups(None, cx.now) {
            self.release_held(cx);
        }
    }

    /// Drops all that holds only while the bot is in the channel.
    pub fn forget(&mut self, cx: &mut Context) {
        self.members.clear(cx);
        self.modes = ChannelModes::default();
        self.requests = Requests::default();
        self.held = Held::default();
        self.moderation.owned.suspend();
        self.outgoing.reset();
        self.ops.reset();
    }

    fn view(&self) -> ChannelView<'_> {
        let Self { floor, modes, members, closing, is_dropped, .. } = self;
        ChannelView { floor, modes, members, is_closing: closing.is_some() && !is_dropped }
    }

    fn report_visibility(&mut self, cx: &mut Context) {
        if self.is_dropped || self.modes.is_hidden() || cx.network.key(&cx.name).is_some() {
            self.reported.set_visibility(Visibility::Secret, cx);
        } else if self.modes_settle_at.is_none() {
            self.reported.set_visibility(Visibility::Public, cx);
        }
    }

    fn refresh(&mut self, cx: &mut Context) {
        let is_synced = self.join.is_synced();
        if is_synced {
            self.recognise();
            self.report_visibility(cx);
        }
        let can_speak = is_synced
            && self.closing.is_none()
            && self.outgoing.outages.cause().is_none()
            && !self.modes.is_muted(cx.server());
        self.reported.presence(can_speak, &self.floor, &self.members, cx);
        if !can_speak {
            self.outgoing.clear();
        }
        if is_synced {
            self.moderate(cx);
        }
        self.moderation.save(&self.identities, self.reported.visibility(), cx);
    }

    fn recognise(&mut self) {
        let seated = self
            .floor
            .seated
            .iter()
            .filter(|who| Relayed::of(who).is_none() && Person::guest_of(who).is_none());
        let active = seated.chain(self.moderation.owned.voices()).collect();
        self.identities.recognise(&active, &mut self.members);
    }

    fn moderate(&mut self, cx: &mut Context) {
        let is_closing = self.view().is_closing;
        let (floor, modes, members) = (&self.floor, &self.modes, &self.members);
        let view = ChannelView { floor, modes, members, is_closing };
        self.moderation.reconcile(view, cx);
        self.ops.seek(view, &self.moderation, &mut self.requests, cx);

        let owned = &self.moderation.owned;
        let may_get_m = if modes.has_ops(cx.server()) {
            modes.has('m') || owned.is_trying(&OwnedMode::Moderated)
        } else {
            self.ops.awaits_chanserv()
        };
        if owned.wants(&OwnedMode::Moderated) && !may_get_m {
            self.reported.unmoderated(cx);
        }
    }
}
