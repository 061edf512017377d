//! Members joining, leaving, changing and speaking.

use super::context::Context;
use super::held::Privmsg;
use super::members::Member;
use super::outage::Cause;
use super::requests::Request;
use super::{Channel, lines};
use crate::host::Whereabouts;
use crate::irc::relay::Relayed;
use crate::irc::user_info::UserInfo;
use crate::table::{Input, Person, RecordKind, SeatRequest, Venue};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeaveKind {
    Left,
    /// It looks like a netsplit, but the user could have typed it.
    MaybeSplit,
    Netsplit,
}

impl Channel {
    pub fn member_joined(&mut self, user: UserInfo, is_bot: bool, cx: &mut Context) {
        let member = Member { user, is_bot, ..Member::default() };
        let matters = self.matters(&member, cx);
        self.members.add(member, cx);
        if matters {
            self.refresh(cx);
            self.look_up_players(cx);
        }
    }

    /// The server has shown a change of host as a QUIT and this JOIN, and will restore their ranks.
    pub fn member_rejoined(&mut self, user: UserInfo, cx: &mut Context) {
        let old = self.members.get(&user.nick);
        let (is_bot, identity) =
            old.map_or((false, None), |old| (old.is_bot, old.identity.clone()));
        if let Some(identity) = identity.clone() {
            self.moderation.owned.holder_left(identity, true, cx.now);
        }
        self.members.add(Member { user, is_bot, identity, ..Member::default() }, cx);
        self.refresh(cx);
        self.look_up_players(cx);
    }

    pub fn member_left(&mut self, nick: &str, kind: LeaveKind, cx: &mut Context) {
        let Some(member) = self.members.take(nick, cx).filter(|it| self.matters(it, cx)) else {
            return;
        };
        if let Some(identity) = member.identity {
            self.reported.leaving(&identity, kind);
            self.moderation.owned.holder_left(identity, kind != LeaveKind::Left, cx.now);
        }
        self.refresh(cx);
    }

    /// The last [`LeaveKind::MaybeSplit`] was a netsplit.
    pub fn netsplit_confirmed(&mut self, cx: &mut Context) {
        self.reported.netsplit_confirmed(cx);
    }

    pub fn member_renamed(&mut self, old: &str, new: &str, cx: &mut Context) {
        if self.members.rename(old, new, cx) {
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
        if self.held.end_lookups(Some(&user.nick), cx.now) {
            self.release_held(cx);
        }
    }

    /// `time` is the message's `time` tag.
    pub fn message(&mut self, said: Privmsg, time: Option<&str>, cx: &mut Context) {
        if said.venue == Venue::Private || !self.join.is_history(time, cx.now) {
            self.look_up_admin(&said, cx);
            self.pass_on_or_hold(said, cx);
        }
    }

    /// Tells the table who is called `request.new_name`.
    pub fn identify(&mut self, request: SeatRequest, cx: &mut Context) {
        let (name, case) = (&request.new_name, self.members.case());
        let can_play = |member: &Member| {
            let user = &member.user;
            !member.is_bot
                && !cx.network.is_relay(user, case)
                && cx.network.rank_of(user, case).is_some()
        };
        let person = match self.members.get(name).map(can_play) {
            Some(true) => self.identities.person(name, &mut self.members),
            Some(false) => None,
            None => self.relayed.find(name).map(Relayed::person),
        };
        cx.send(Input::Identified(Box::new(request), person));
    }

    /// Finds the owner of a linked browser as it would a seat's: a nick alone counts for nothing.
    pub fn search(&mut self, linked: &Person, cx: &mut Context) -> Whereabouts {
        if Relayed::of(&linked.identity).is_some() {
            let present = lines::present(&linked.identity, &self.members, cx);
            return present.map_or(Whereabouts::Elsewhere, |it| {
                Whereabouts::Here(Person { record: linked.record.clone(), ..it })
            });
        }
        let (known, case) = (UserInfo::of(&linked.identity), self.members.case());
        let account = linked.record.as_ref().filter(|record| record.kind == RecordKind::Verified);
        let at_address: Vec<_> =
            known.address.iter().flat_map(|it| self.members.at_address(it)).collect();
        let is_them = |member: &&Member| {
            let is_own =
                cx.contacts.traces(&member.user).iter().any(|it| linked.traces.contains(it));
            member.user.account.is_none() && (is_own || member.user.has_nick_like(&known, case))
        };
        let by_account = account.and_then(|record| self.members.with_account(&record.key).next());
        let Some(Member { user, .. }) = by_account.or(at_address.into_iter().find(is_them)) else {
            return Whereabouts::Elsewhere;
        };
        if cx.network.rank_of(user, case).is_none() {
            return Whereabouts::Ignored;
        }
        let person = self.identities.person(&user.nick.clone(), &mut self.members);
        person.map_or(Whereabouts::Elsewhere, |it| {
            Whereabouts::Here(Person { record: linked.record.clone(), ..it })
        })
    }

    pub(super) fn release_held(&mut self, cx: &mut Context) {
        self.held.take().into_iter().for_each(|said| self.pass_on_or_hold(said, cx));
    }

    /// Where only WHO tells accounts, asks about those who came after the bot and have a seat, or
    /// have the nick of an absent player. Asking about all who join would let a crowd flood the bot.
    pub(super) fn look_up_players(&mut self, cx: &Context) {
        if !cx.server().needs_who_for_accounts() {
            return;
        }
        for identity in &self.floor.seated {
            let namesake = || self.members.with_nick_like(self.identities.nick(identity)?).next();
            if let Some(member) = self.members.holder(identity).or_else(namesake)
                && !member.looked_up
            {
                let nick = member.user.nick.clone();
                self.members.update(&nick, |member| member.looked_up = true);
                self.requests.push(Request::WhoNick(nick));
            }
        }
    }

    /// Likewise for someone who could be an admin, the first time that they seem to give a command.
    fn look_up_admin(&mut self, said: &Privmsg, cx: &Context) {
        let nick = &said.sender.nick;
        let is_command = || {
            said.venue == Venue::Private
                || said.text.starts_with(|c: char| c.is_ascii_punctuation())
                || said.text.split([':', ',']).next().is_some_and(|name| cx.connection.is_me(name))
        };
        if cx.server().needs_who_for_accounts()
            && cx.network.has_account_admins()
            && self.join.is_synced()
            && self.members.get(nick).is_some_and(|member| !member.looked_up)
            && is_command()
            && self.held.await_account(nick, cx.now)
        {
            self.members.update(nick, |member| member.looked_up = true);
            self.requests.push(Request::WhoNick(nick.clone()));
        }
    }

    /// In a stall, a table that is playing judges each line as it comes. Any other could only
    /// answer, so its lines wait until it can be heard. No answer to an open puzzle overtakes another.
    fn pass_on_or_hold(&mut self, mut said: Privmsg, cx: &mut Context) {
        let is_stalled = matches!(self.outgoing.outages.cause(), Some(Cause::Silent | Cause::Lost));
        let must_wait = self.is_syncing()
            || (is_stalled && !self.floor.is_in_play())
            || (self.floor.open_puzzle && !self.held.is_empty());
        if (must_wait && said.venue == Venue::Channel)
            || self.held.awaits_account(&said.sender.nick)
        {
            return self.held.push(said);
        }
        // A message is the latest word on its sender's address, and on some servers their account.
        if let Some(member) = self.members.get(&said.sender.nick) {
            said.sender.fill_in(&member.user, cx.server());
            if said.sender != member.user {
                self.update_member(&said.sender.nick, |it| it.user = said.sender.clone(), cx);
            }
        }
        lines::pass_on(&said, &self.identities, &mut self.members, &mut self.relayed, cx);
    }

    /// Whether anything depends on the coming or going of `member`, who is not in the list now.
    fn matters(&self, member: &Member, cx: &Context) -> bool {
        member.identity.is_some()
            || self.members.is_empty()
            || self.members.get(&member.user.nick).is_some()
            || self.identities.could_concern(&member.user, self.members.case())
            || cx.network.is_relay(&member.user, self.members.case())
    }
}
