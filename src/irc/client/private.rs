//! Sends private lines to the people whom they are for, and hears what became of them.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::time::{Duration, Instant};

use tracing::info;

use super::Client;
use crate::irc::action::{Action, TableId};
use crate::irc::contacts::ContactId;
use crate::irc::flood::TokenBucket;
use crate::irc::private::{Admission, CLOSED_ERRORS, Capacity, Queries, Query, TARGET_ERRORS};
use crate::irc::server_info::{Cap, Software};
use crate::irc::user_info::UserInfo;
use crate::irc::wire::{Command, Message, raw};
use crate::table::{Input, Notice, Person, Priority};

/// While lines wait, how often to see whether one may go.
const BUSY_POLL: Duration = Duration::from_millis(250);
const IDLE_POLL: Duration = Duration::from_secs(10);
/// For a refusal that names no wait, as Solanum's does not.
const TARGET_WAIT: Duration = Duration::from_secs(60);
/// What UnrealIRCd adds to the bot's lag for each refusal.
const REFUSAL_COST: Duration = Duration::from_secs(2);
/// After this, the server is asked again who has a nick.
const USERHOST_TIMEOUT: Duration = Duration::from_secs(30);
/// Somebody who takes no private messages is told so once in this time.
const UNREACHABLE_MEMORY: Duration = Duration::from_secs(30 * 60);
const ERR_NOSUCHNICK: u16 = 401;

/// It outlasts a connection.
#[derive(Debug, Default)]
pub struct Private {
    queries: Queries,
    admission: Admission,
    spacing: TokenBucket,
    polled_at: Option<Instant>,
    /// Whom each unanswered USERHOST is about, in order.
    asked_about: VecDeque<ContactId>,
    /// Those who were just found to have their nick still. Their line has had its turn.
    confirmed: VecDeque<ContactId>,
    unreachable: HashMap<ContactId, Instant>,
}

impl Private {
    pub fn deadline(&self) -> Option<Instant> {
        self.queries.iter().next()?;
        let is_busy = self.queries.iter().any(Query::is_waiting);
        Some(self.polled_at? + if is_busy { BUSY_POLL } else { IDLE_POLL })
    }

    pub fn disconnected(&mut self) {
        self.queries.disconnected();
        (self.asked_about, self.confirmed) = Default::default();
    }

    pub fn has_confirmed(&self) -> bool {
        !self.confirmed.is_empty()
    }

    /// How many private games are being played, and how many people wait for one.
    pub fn games(&self, now: Instant) -> (usize, usize) {
        (self.admission.active(now), self.admission.waiting())
    }

    fn forget(&mut self, who: &ContactId) {
        self.queries.remove(who);
        self.admission.leave(who);
    }
}

impl Client {
    pub(super) fn write_private(
        &mut self,
        who: &ContactId,
        table: TableId,
        priority: Priority,
        texts: Vec<String>,
        now: Instant,
    ) {
        self.private.queries.push(who, table, priority, texts, now);
        if priority == Priority::PrivateGame {
            self.private.admission.ask(who, now);
        }
        self.private.polled_at = Some(now);
    }

    /// Calls whoever is next, tells the others their place, and asks for a turn if a line may go.
    pub(super) fn poll_private(&mut self, now: Instant) {
        self.private.polled_at = Some(now);
        if !self.is_ready() || self.private.queries.iter().next().is_none() {
            return;
        }
        self.private.queries.tick(self.connection.heard_at, now);
        let mut admission = std::mem::take(&mut self.private.admission);
        admission.admit(self.capacity(), |who| self.exempting_channel(who).is_some(), now);
        let mut places = BTreeMap::<_, Vec<_>>::new();
        for (who, place) in admission.take_untold(now) {
            if let Some((table, person)) = self.in_public(&who) {
                places.entry(table).or_default().push((person, place));
            }
        }
        self.private.admission = admission;
        for (table, people) in places {
            self.actions.push_back(Action::Send(table, Input::Notice(Notice::Queued(people))));
        }
        if self.next_recipient(now).is_some() {
            self.scheduler.request_private_turn(now);
        }
    }

    pub(super) fn next_private(&mut self, now: Instant) -> Option<Command> {
        let command = self.send_private(&self.next_recipient(now)?, now);
        self.poll_private(now);
        command
    }

    /// For a line that has had a turn of its own. It does not bring a game's line forward.
    pub(super) fn answer_onlooker(
        &mut self,
        who: &ContactId,
        table: TableId,
        text: String,
        now: Instant,
    ) -> Option<Command> {
        let is_first = !self.private.queries.get(who).is_some_and(|query| query.is_waiting());
        self.write_private(who, table, Priority::Onlooker, vec![text], now);
        if is_first { self.send_private(who, now) } else { None }
    }

    pub(super) fn next_confirmed(&mut self, now: Instant) -> Option<Command> {
        let who = self.private.confirmed.pop_front()?;
        self.send_line(&who, now)
    }

    /// Out of the bot's sight a nick may have changed hands, so the server is asked first.
    fn send_private(&mut self, who: &ContactId, now: Instant) -> Option<Command> {
        let Some(contact) = self.channels.contacts.get(who) else {
            self.private.forget(who);
            return None;
        };
        let query = self.private.queries.get(who).filter(|it| it.next_line(now).is_some())?;
        if contact.surely_has_nick(now) {
            return self.send_line(who, now);
        }
        query.not_before = Some(now + USERHOST_TIMEOUT);
        self.private.asked_about.push_back(who.clone());
        Some(raw("USERHOST", [contact.user.nick.as_str()]))
    }

    /// `reply` is as `ann=+user@host`, or empty if nobody has the nick.
    pub(super) fn userhost_listed(&mut self, reply: &str) {
        let Some(who) = self.private.asked_about.pop_front() else { return };
        let address = reply.trim().split_once('=').and_then(|(_, rest)| rest.get(1..));
        let holder = UserInfo::new("", address, None);
        if self.channels.contacts.get(&who).is_some_and(|it| it.user.shares_address(&holder)) {
            self.private.confirmed.push_back(who);
        } else {
            self.private.forget(&who);
        }
    }

    pub(super) fn private_echoed(&mut self, nick: &str) {
        let who = self.channels.contacts.id_of(nick).filter(|_| !self.connection.server.is_bouncer);
        if let Some(query) = who.and_then(|who| self.private.queries.get(who)) {
            query.echoed();
        }
    }

    /// Returns whether the error was about a private line.
    pub(super) fn private_refused(
        &mut self,
        number: u16,
        nick: &str,
        message: &Message,
        now: Instant,
    ) -> bool {
        let Some(who) = self.channels.contacts.id_of(nick).cloned() else { return false };
        let Some(query) = self.private.queries.get(&who) else { return false };
        if TARGET_ERRORS.contains(&number) {
            let named = message.text().split(' ').find_map(|word| word.parse::<u16>().ok());
            let wait =
                named.map_or(TARGET_WAIT, |seconds| Duration::from_secs(u64::from(seconds) + 1));
            info!("the server limits whom the bot may write to; {nick} must wait {wait:?}");
            query.send_again();
            query.not_before = Some(now + wait);
            self.private.admission.refused(&who, now + wait, now);
            if self.connection.server.software == Some(Software::Unrealircd) {
                self.scheduler.budget.bucket.spend(REFUSAL_COST, now);
            }
        } else if CLOSED_ERRORS.contains(&number) {
            info!("{nick} takes no private messages from the bot ({number})");
            if query.has_game() {
                self.tell_unreachable(&who, now);
            }
            self.private.forget(&who);
        } else if number == ERR_NOSUCHNICK {
            self.private.forget(&who);
        } else {
            return false;
        }
        true
    }

    fn tell_unreachable(&mut self, who: &ContactId, now: Instant) {
        self.private.unreachable.retain(|_, told_at| now < *told_at + UNREACHABLE_MEMORY);
        if !self.private.unreachable.contains_key(who)
            && let Some((table, person)) = self.in_public(who)
        {
            self.private.unreachable.insert(who.clone(), now);
            self.actions.push_back(Action::Send(table, Input::Notice(Notice::Unreachable(person))));
        }
    }

    fn capacity(&self) -> Capacity {
        let conditions = self.conditions();
        Capacity::new(conditions.limit, self.connection.server.software, conditions.games)
    }

    fn next_recipient(&self, now: Instant) -> Option<ContactId> {
        let Private { queries, admission, spacing, .. } = &self.private;
        let may_play = |who| spacing.is_full(now) && !admission.is_waiting(who);
        let ready = queries.iter().find(|query| {
            query.next_line(now).is_some_and(|line| !line.is_game() || may_play(&query.who))
        });
        ready.map(|query| query.who.clone())
    }

    /// A game goes by PRIVMSG, for which a client opens a window. The rest goes by NOTICE, which no
    /// bot may answer.
    fn send_line(&mut self, who: &ContactId, now: Instant) -> Option<Command> {
        let server = &self.connection.server;
        let nick = self.channels.contacts.get(who)?.user.nick.as_str();
        let via = self.exempting_channel(who).filter(|_| server.has_cprivmsg).map(str::to_owned);
        let awaits_echo = server.has(Cap::EchoMessage) && !server.is_bouncer && via.is_none();
        let line = self.private.queries.send(who, awaits_echo, now)?;
        if line.is_game() {
            self.private.spacing.spend(self.capacity().spacing, now);
        }
        match line.priority {
            Priority::PrivateGame => self.private.admission.ask(who, now),
            Priority::PrivateGameOver => self.private.admission.leave(who),
            Priority::Onlooker | Priority::Player => {}
        }
        let verb = if line.is_game() { "PRIVMSG" } else { "NOTICE" };
        Some(match via {
            Some(channel) => raw(&format!("C{verb}"), [nick, &channel, &line.text]),
            None => raw(verb, [nick, &line.text]),
        })
    }

    /// A channel of theirs in which the bot's voice lifts the server's limit on targets.
    fn exempting_channel(&self, who: &ContactId) -> Option<&str> {
        let server = &self.connection.server;
        let counts = server.has_cprivmsg || server.software == Some(Software::Solanum);
        let nick = &self.channels.contacts.get(who).filter(|_| counts)?.user.nick;
        let mut shared = self.channels.with_member(nick).into_iter();
        let id = shared.find(|&id| self.channels.get(id).is_some_and(|it| it.has_voice(server)))?;
        self.channels.name(id)
    }

    /// A channel in which to tell them about their game: the one that it came through, if they are there.
    fn in_public(&self, who: &ContactId) -> Option<(TableId, Person)> {
        let user = &self.channels.contacts.get(who)?.user;
        let own = self.private.queries.iter().find(|query| query.who == *who)?.table;
        let table =
            self.channels.with_member(&user.nick).into_iter().max_by_key(|&id| id == own)?;
        Some((table, user.person(user.identity(0), self.connection.server.case)))
    }
}
