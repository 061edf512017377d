//! Hands each thing that the server reports about a channel to the parts that it concerns.

use super::Channel;
use super::context::Context;
use super::join::Join;
use super::members::Member;
use super::modes::switch;
use super::ops::Ops;
use super::owned_modes::{Mode, Setter};
use super::requests::Request;
use crate::irc::action::Action;
use crate::irc::server_info::ModeChange;
use crate::irc::user_info::UserInfo;
use crate::irc::wire::{Source, Verb};
use crate::table::{Input, Rank, Venue};

/// The most messages kept while the bot learns who is in the channel.
const MAX_HELD: usize = 32;

#[derive(Debug)]
pub struct ChannelMessage {
    /// As the message itself shows them.
    pub sender: UserInfo,
    pub text: String,
    pub server_time: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeaveKind {
    Left,
    Netsplit,
}

impl LeaveKind {
    /// A netsplit's reason is the names of two servers, which servers let no user give.
    pub fn of_quit(reason: &str) -> Self {
        let is_server = |name: &str| {
            name.trim_matches('.').contains('.')
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "*.-_".contains(c))
        };
        match reason.split_once(' ') {
            Some((near, far)) if is_server(near) && is_server(far) => Self::Netsplit,
            _ => Self::Left,
        }
    }
}

impl Channel {
    pub fn join_refused(&mut self, numeric: Verb, reason: &str, cx: &Context) {
        self.join.refused(numeric, reason, &mut self.requests, cx);
    }

    pub fn joined(&mut self, server_time: Option<&str>, cx: &mut Context) {
        self.forget(cx);
        self.join.joined(server_time, &mut self.requests);
        self.modes.set_flag('k', cx.network.key(&cx.name).is_some());
        self.refresh(cx);
    }

    /// One line of NAMES. Only the list that follows the bot's join is used.
    pub fn names_listed(&mut self, is_secret: bool, entries: &str, cx: &mut Context) {
        if !self.is_syncing() {
            return;
        }
        // This stands until the server lists the channel's modes, which it may be slow to do.
        self.modes.set_flag('s', is_secret);
        for entry in entries.split_whitespace() {
            let (ranks, mask) = cx.server().split_ranks(entry);
            let Source { name, address } = Source::parse(mask);
            if cx.connection.is_me(name) {
                ranks.into_iter().for_each(|rank| self.modes.set_own_rank(rank, true));
            } else {
                let user = UserInfo::new(name, address, None);
                self.add_member(Member { user, ranks, ..Member::default() }, cx);
            }
        }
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

    /// One line of WHO.
    pub fn who_listed(&mut self, user: &UserInfo, is_bot: bool, cx: &mut Context) {
        let has_account = cx.server().has_whox;
        let change = |member: &mut Member| {
            member.user.address.clone_from(&user.address);
            if has_account {
                member.user.account.clone_from(&user.account);
            }
            member.is_bot = is_bot;
            member.looked_up = true;
        };
        self.update_member(&user.nick, change, cx);
    }

    /// The bot knows all that it is going to about who is here.
    pub fn finish_sync(&mut self, cx: &mut Context) {
        if !self.is_syncing() {
            return;
        }
        self.join.synced(cx);
        self.recognise();
        let owned = self.moderation.owned_mut();
        let absent = owned.voices().filter(|who| self.members.holder(who).is_none());
        for who in absent.cloned().collect::<Vec<_>>() {
            owned.holder_left(who, true, cx.now);
        }
        self.refresh(cx);
        std::mem::take(&mut self.held).into_iter().for_each(|said| self.privmsg(said, cx));
    }

    /// The bot was kicked, or made to part.
    pub fn removed(&mut self, reason: &str, cx: &mut Context) {
        self.join.removed(reason, cx);
        self.forget(cx);
        self.refresh(cx);
    }

    pub fn disconnected(&mut self, cx: &mut Context) {
        (self.join, self.ops) = (Join::new(), Ops::default());
        self.forget(cx);
        self.refresh(cx);
    }

    pub fn modes_changed(&mut self, by: Source, letters: &str, params: &[&str], cx: &mut Context) {
        let setter = match by {
            _ if cx.connection.is_me(by.name) => Setter::Bot,
            _ if by.is_server() => Setter::Server,
            _ => Setter::Person,
        };
        let owned = self.moderation.owned_mut();
        for change in cx.server().parse_modes(letters, params) {
            match change {
                ModeChange::Rank { on, mode, nick } if !cx.connection.is_me(nick) => {
                    let identity = self.members.update(nick, |member| {
                        switch(&mut member.ranks, mode, on);
                        member.identity.clone()
                    });
                    if let ('v', Some(identity)) = (mode, identity.flatten()) {
                        owned.observe(&Mode::Voice(identity), on, setter);
                    }
                    continue;
                }
                ModeChange::Rank { on, mode, .. } => self.modes.set_own_rank(mode, on),
                ModeChange::Flag { on, mode } => {
                    self.modes.set_flag(mode, on);
                    let mode = if mode == 'm' { Mode::Moderated } else { Mode::NickLock(mode) };
                    owned.observe(&mode, on, setter);
                }
                ModeChange::List => {}
            }
            if setter != Setter::Bot {
                self.outgoing.unblock();
            }
        }
        self.refresh(cx);
    }

    pub fn member_joined(&mut self, user: UserInfo, is_bot: bool, cx: &mut Context) {
        let member = Member { user, is_bot, ..Member::default() };
        let matters = self.matters(&member);
        self.add_member(member, cx);
        if matters {
            self.refresh(cx);
        }
    }

    pub fn member_left(&mut self, nick: &str, kind: LeaveKind, cx: &mut Context) {
        let Some(member) = self.remove_member(nick, cx).filter(|it| self.matters(it)) else {
            return;
        };
        let is_split = kind == LeaveKind::Netsplit;
        if let Some(identity) = &member.identity {
            self.moderation.owned_mut().holder_left(identity.clone(), is_split, cx.now);
        }
        self.refresh_after_split(member.identity.as_ref().filter(|_| is_split), cx);
    }

    pub fn member_renamed(&mut self, old: &str, new: &str, cx: &mut Context) {
        if let Some(mut member) = self.remove_member(old, cx) {
            new.clone_into(&mut member.user.nick);
            self.add_member(member, cx);
            self.refresh(cx);
        }
    }

    pub fn update_member(
        &mut self,
        nick: &str,
        change: impl FnOnce(&mut Member),
        cx: &mut Context,
    ) {
        if self.members.update(nick, change).is_some() && self.join.is_synced() {
            self.refresh(cx);
        }
    }

    pub fn history_announced(&mut self) {
        self.join.history_announced();
    }

    pub fn message(&mut self, said: ChannelMessage, cx: &mut Context) {
        if self.join.is_history(said.server_time.as_deref(), cx.now) {
            return;
        }
        if !self.is_syncing() {
            self.privmsg(said, cx);
        } else if self.held.len() < MAX_HELD {
            self.held.push(said);
        }
    }

    pub fn echoed(&mut self, text: &str, cx: &mut Context) {
        self.outgoing.echoed(text, cx);
    }

    pub fn line_refused(&mut self, reason: &str, cx: &mut Context) {
        if self.is_connected() {
            self.outgoing.refused(reason, cx);
            self.refresh(cx);
        }
    }

    fn privmsg(
        &mut self,
        ChannelMessage { mut sender, text, .. }: ChannelMessage,
        cx: &mut Context,
    ) {
        let server = cx.server();
        let Some(member) = self.members.get(&sender.nick) else { return };
        // A message is the latest word on its sender's address, and on some servers their account.
        sender.fill_in(&member.user, server);
        let (is_bot, is_operator) = (member.is_bot, server.at_least(&member.ranks, 'o'));
        if sender != member.user {
            self.update_member(&sender.nick, |member| member.user = sender.clone(), cx);
        }
        let rank = match cx.network.rank_of(&sender, server.case).filter(|_| !is_bot) {
            None => return,
            Some(Rank::Anyone) if is_operator => Rank::Moderator,
            Some(rank) => rank,
        };
        let Some(from) = self.identities.person(&sender.nick, &mut self.members) else { return };
        let is_chatter = rank == Rank::Anyone && !self.floor.seated.contains(&from.identity);
        let line = Input::Line {
            from,
            rank,
            venue: Venue::Channel,
            to: crate::text::Addressee::Nobody,
            text,
        };
        let send = if is_chatter { Action::SendChatter } else { Action::Send };
        cx.actions.push_back(send(cx.table, line));
    }

    /// Where only WHO tells accounts, asks about those who came after the bot and took a seat.
    /// Asking about everyone who joins would let a crowd flood the bot off.
    pub(super) fn look_up_players(&mut self, cx: &Context) {
        if !cx.server().needs_who_for_accounts() {
            return;
        }
        for identity in &self.floor.seated {
            if let Some(member) = self.members.holder(identity).filter(|it| !it.looked_up) {
                let nick = member.user.nick.clone();
                self.members.update(&nick, |member| member.looked_up = true);
                self.requests.push(Request::WhoNick(nick));
            }
        }
    }

    /// Whether anything depends on the coming or going of `member`, who is not in the list now.
    fn matters(&self, member: &Member) -> bool {
        member.identity.is_some()
            || self.members.is_empty()
            || self.members.get(&member.user.nick).is_some()
            || self.identities.could_concern(&member.user, self.members.case())
    }

    fn add_member(&mut self, member: Member, cx: &mut Context) {
        cx.by_nick.insert(self.members.case().fold(&member.user.nick), cx.table);
        self.members.insert(member);
    }

    fn remove_member(&mut self, nick: &str, cx: &mut Context) -> Option<Member> {
        cx.by_nick.remove(&self.members.case().fold(nick), cx.table);
        self.members.remove(nick)
    }
}
