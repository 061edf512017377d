//! The people whom the bot has heard from, followed across a whole network by their connections.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use super::user_info::{UserInfo, stem};
use super::wire::{CaseMapping, Folded};
use crate::table::Person;

/// At this many, the contacts that have been silent for [`MEMORY`] are forgotten, or else all are.
const MAX_CONTACTS: usize = 16_384;
const MEMORY: Duration = Duration::from_secs(60 * 60);

/// Somebody out of sight who was heard this lately has had no time to hand their nick on.
const FRESH: Duration = Duration::from_secs(1);

/// How somebody first looked, which names their connection whatever its nick becomes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ContactId(String);

#[derive(Debug)]
pub struct Contact {
    pub user: UserInfo,
    heard_at: Instant,
    /// They have shared a channel with the bot ever since, so it would have seen a NICK or QUIT.
    is_watched: bool,
    id: ContactId,
}

impl Contact {
    pub fn surely_has_nick(&self, now: Instant) -> bool {
        self.is_watched || now <= self.heard_at + FRESH
    }
}

#[derive(Debug, Default)]
pub struct Contacts {
    pub case: CaseMapping,
    by_nick: HashMap<Folded, Contact>,
    /// Each `user@host`, in lower case, at which two people have been seen together.
    shared: HashSet<String>,
}

impl Contacts {
    /// Notes a sign of life. `is_member`: they are in one of the bot's channels.
    pub fn heard(&mut self, user: &UserInfo, is_member: bool, now: Instant) {
        let nick = self.case.fold(&user.nick);
        let known = self.by_nick.remove(&nick);
        let known = known.filter(|it| it.is_watched || it.user.shares_address(user));
        let id = known.map_or_else(|| ContactId(self.admit(user, now)), |it| it.id);
        let contact = Contact { user: user.clone(), heard_at: now, is_watched: is_member, id };
        self.by_nick.insert(nick, contact);
    }

    pub fn get(&self, id: &ContactId) -> Option<&Contact> {
        self.by_nick.values().filter(|it| it.id == *id).max_by_key(|it| it.heard_at)
    }

    pub fn id_of(&self, nick: &str) -> Option<&ContactId> {
        self.by_nick.get(&self.case.fold(nick)).map(|contact| &contact.id)
    }

    /// Who wrote the line that this person came with. Without a line, it is who has their nick.
    pub fn id_for(&mut self, person: &Person, is_member: bool, now: Instant) -> Option<ContactId> {
        if let Some(first) = person.traces.first() {
            return Some(ContactId(first.clone()));
        }
        let user = UserInfo { nick: person.name.clone(), ..UserInfo::of(&person.identity) };
        self.heard(&user, is_member, now);
        self.id_of(&user.nick).cloned()
    }

    pub fn renamed(&mut self, old: &str, new: &str) {
        if let Some(mut contact) = self.by_nick.remove(&self.case.fold(old)) {
            new.clone_into(&mut contact.user.nick);
            self.by_nick.insert(self.case.fold(new), contact);
        }
    }

    /// The bot no longer shares a channel with them.
    pub fn out_of_sight(&mut self, nick: &Folded) {
        if let Some(contact) = self.by_nick.get_mut(nick) {
            contact.is_watched = false;
        }
    }

    pub fn gone(&mut self, nick: &str) {
        self.by_nick.remove(&self.case.fold(nick));
    }

    /// `others` are on the network at the same time as `user`.
    pub fn seen_with<'a>(
        &mut self,
        user: &UserInfo,
        mut others: impl Iterator<Item = &'a UserInfo>,
    ) {
        if self.shared.len() < MAX_CONTACTS && others.any(|it| it.is_neighbour_of(user, self.case))
        {
            self.shared.extend(user.address.as_deref().map(str::to_ascii_lowercase));
        }
    }

    /// The traces of somebody who has just been heard: see [`Person::traces`]. As for a
    /// seat, an address is proof unless it is shared. There a nick is, for those without an account.
    pub fn traces(&self, user: &UserInfo) -> Vec<String> {
        let Some(contact) = self.by_nick.get(&self.case.fold(&user.nick)) else {
            return Vec::new();
        };
        let address = user.address.as_deref().map(str::to_ascii_lowercase);
        let own_address = address.filter(|address| !self.shared.contains(address));
        let mut traces = vec![contact.id.0.clone()];
        let mask = self.mask(user);
        if mask != contact.id.0 && !self.is_taken(&mask, user) {
            traces.push(mask);
        }
        traces.extend(own_address);
        traces.extend(
            user.account.iter().map(|it| format!("account {}", self.case.fold(it).as_str())),
        );
        traces
    }

    /// The first mask of a new contact.
    fn admit(&mut self, user: &UserInfo, now: Instant) -> String {
        if self.by_nick.len() >= MAX_CONTACTS {
            self.by_nick.retain(|_, contact| now < contact.heard_at + MEMORY);
        }
        if self.by_nick.len() >= MAX_CONTACTS {
            self.by_nick.clear();
        }
        let neighbour = self.watched().find(|it| it.user.is_neighbour_of(user, self.case));
        let neighbour = neighbour.map(|it| it.user.clone());
        self.seen_with(user, neighbour.iter());
        let mut mask = self.mask(user);
        while self.is_taken(&mask, user) {
            mask.push('+');
        }
        mask
    }

    /// At a shared address, borrowing the nick of somebody who is logged in gives another mask.
    fn mask(&self, user: &UserInfo) -> String {
        let address = user.address.as_deref().unwrap_or_default().to_ascii_lowercase();
        let account = user.account.as_deref().filter(|_| self.shared.contains(&address));
        let nick = stem(&user.nick);
        self.case.fold(&format!("{nick}!{address} {}", account.unwrap_or("*"))).as_str().to_owned()
    }

    /// Whether it names somebody else, who has only moved on to another nick.
    fn is_taken(&self, mask: &str, user: &UserInfo) -> bool {
        self.watched().any(|it| it.id.0 == mask && !it.user.has_nick_like(user, self.case))
    }

    fn watched(&self) -> impl Iterator<Item = &Contact> {
        self.by_nick.values().filter(|contact| contact.is_watched)
    }
}
