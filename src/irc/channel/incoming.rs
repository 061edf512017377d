//! What the server reports about the channel itself: the bot's join, its modes, and its lines.

use tracing::debug;

use super::context::Context;
use super::join::{ERR_BADCHANNELKEY, Join};
use super::members::Member;
use super::modes::switch;
use super::ops::Ops;
use super::owned_modes::{OwnedMode, Setter};
use super::requests::Request;
use super::{Channel, MODES_SETTLE};
use crate::irc::private::TARGET_ERRORS;
use crate::irc::server_info::ModeChange;
use crate::irc::user_info::UserInfo;
use crate::irc::wire::Source;
use crate::table::Visibility;

/// Errors that answer only a line, on some server: it cannot be sent, has colour, or needs a login.
const LINE_ERRORS: [u16; 4] = [404, 408, 415, 477];
/// Errors that answer a change of modes or a PART, which may have crossed with a kick.
const OTHER_ERRORS: [u16; 4] = [441, 442, 482, 742];

impl Channel {
    /// An error that names this channel. Returns whether the log now explains it.
    pub fn refused(&mut self, number: u16, reason: &str, cx: &mut Context) -> bool {
        let is_other = OTHER_ERRORS.contains(&number);
        let owned = &mut self.moderation.owned;
        if !self.join.is_joined() {
            // 404 may answer a line that crossed with a kick.
            let answers_join = !is_other && number != LINE_ERRORS[0];
            if answers_join {
                self.join.refused(number, reason, &mut self.requests, cx);
            }
            if number == ERR_BADCHANNELKEY {
                self.reported.set_visibility(Visibility::Secret, cx);
                self.refresh(cx);
            }
            return answers_join;
        }
        let answers_line = LINE_ERRORS.contains(&number)
            || TARGET_ERRORS.contains(&number)
            || !(is_other || owned.has_unconfirmed());
        if !answers_line {
            owned.refused();
        } else if TARGET_ERRORS.contains(&number) {
            self.outgoing.throttled(reason, cx);
        } else if self.reported.is_connected() {
            self.outgoing.refused(reason, &self.modes, cx);
        }
        self.refresh(cx);
        answers_line && self.outgoing.outages.cause().is_some()
    }

    /// The bot was in the channel before it was listed. A bouncer would ignore a JOIN.
    pub fn already_joined(&mut self, cx: &mut Context) {
        self.begin_sync(Request::Names, None, cx);
    }

    pub fn joined(&mut self, server_time: Option<&str>, cx: &mut Context) {
        self.begin_sync(Request::Modes, server_time, cx);
    }

    fn begin_sync(&mut self, first: Request, server_time: Option<&str>, cx: &mut Context) {
        self.forget(cx);
        self.join.joined(server_time);
        self.requests.push(first);
        self.modes_settle_at = Some(cx.now + MODES_SETTLE);
        self.refresh(cx);
    }

    /// One line of NAMES. Only the list that follows the bot's join is used.
    pub fn names_listed(&mut self, is_secret: bool, entries: &str, cx: &mut Context) {
        if !self.is_syncing() {
            return;
        }
        // This stands until the server lists the channel's modes, which it may be slow to do.
        switch(&mut self.modes.flags, 's', is_secret);
        for entry in entries.split_whitespace() {
            let (ranks, mask) = cx.server().split_ranks(entry);
            let Source { name, address } = Source::parse(mask);
            if cx.connection.is_me(name) {
                ranks.into_iter().for_each(|rank| switch(&mut self.modes.own_ranks, rank, true));
            } else {
                let user = UserInfo::new(name, address, None);
                self.members.add(Member { user, ranks, ..Member::default() }, cx);
            }
        }
    }

    pub fn names_ended(&mut self) {
        self.join.names_ended(&mut self.requests);
    }

    pub fn modes_listed(&mut self, letters: &str, cx: &mut Context) {
        self.modes.replace_flags(letters);
        if !self.is_syncing() {
            self.refresh(cx);
        } else if self.members.is_empty() {
            self.finish_sync(cx);
        } else {
            self.requests.push(Request::WhoChannel);
        }
    }

    /// The bot knows all that it is going to about who is here.
    pub fn finish_sync(&mut self, cx: &mut Context) {
        if !self.is_syncing() {
            return;
        }
        self.join.synced(cx);
        self.recognise();
        let owned = &mut self.moderation.owned;
        let absent = owned.voices().filter(|who| self.members.holder(who).is_none());
        for who in absent.cloned().collect::<Vec<_>>() {
            owned.holder_left(who, true, cx.now);
        }
        self.refresh(cx);
        self.release_held(cx);
    }

    /// The bot was kicked, or made to part.
    pub fn removed(&mut self, reason: &str, cx: &mut Context) {
        self.join.removed(reason, cx);
        self.forget(cx);
        self.refresh(cx);
    }

    pub fn disconnected(&mut self, cx: &mut Context) {
        (self.join, self.ops) = (Join::default(), Ops::default());
        self.forget(cx);
        self.refresh(cx);
    }

    pub fn modes_changed(&mut self, by: Source, letters: &str, params: &[&str], cx: &mut Context) {
        let setter = match by {
            _ if cx.connection.is_me(by.name) => Setter::Bot,
            _ if by.is_server() => Setter::Server,
            _ => Setter::Person,
        };
        debug!("{}: {} sets {letters}", cx.name, by.name);
        let owned = &mut self.moderation.owned;
        for change in cx.server().parse_modes(letters, params) {
            match change {
                ModeChange::Rank { on, mode, nick } if !cx.connection.is_me(nick) => {
                    let identity = self.members.update(nick, |member| {
                        switch(&mut member.ranks, mode, on);
                        member.identity.clone()
                    });
                    if let ('v', Some(identity)) = (mode, identity.flatten()) {
                        owned.observe(&OwnedMode::Voice(identity), on, setter);
                    }
                    continue;
                }
                ModeChange::Rank { on, mode, .. } => {
                    switch(&mut self.modes.own_ranks, mode, on);
                    owned.forget_tries();
                }
                ModeChange::Flag { on, mode } => {
                    switch(&mut self.modes.flags, mode, on);
                    let mode =
                        if mode == 'm' { OwnedMode::Moderated } else { OwnedMode::NickLock(mode) };
                    owned.observe(&mode, on, setter);
                }
                ModeChange::List => {}
            }
            if setter != Setter::Bot {
                self.outgoing.outages.retry();
            }
        }
        self.refresh(cx);
    }

    pub fn history_announced(&mut self) {
        self.join.history_announced();
    }

    pub fn echoed(&mut self, text: &str, cx: &mut Context) {
        self.outgoing.echoed(text, cx);
        if self.outgoing.outages.cause().is_some() {
            self.refresh(cx);
        }
    }

    pub fn ping_answered(&mut self, id: u64, cx: &mut Context) {
        self.outgoing.ping_answered(id, cx);
        self.refresh(cx);
        self.release_held(cx);
    }

    /// The whole link is silent.
    pub fn stalled(&mut self, cx: &mut Context) {
        if self.is_in_play() {
            self.outgoing.stalled(cx);
            self.refresh(cx);
        }
    }

    pub fn line_throttled(&mut self, reason: &str, cx: &mut Context) {
        self.outgoing.throttled(reason, cx);
        self.refresh(cx);
    }
}
