//! Recognises a player who leaves and comes back, so that they get their identity again.
//!
//! Each absent identity is compared only with the members whom an index finds for it, so the
//! work depends on the number of players and not on the number of members.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::members::{Member, Members};
use crate::irc::user_info::{MatchStrength, UserInfo};
use crate::irc::wire::CaseMapping;
use crate::table::{Identity, Person};

/// Past players are remembered too, so that coming back under a new nick does not end a cooldown.
const MAX_PAST_PLAYERS: usize = 12;

/// The active players and the latest past ones, oldest first. Invariant: no two members hold the
/// same identity.
#[derive(Debug, Default)]
pub struct Identities(Vec<KnownUser>);

#[derive(Debug)]
struct KnownUser {
    identity: Identity,
    /// As they were last seen.
    user: UserInfo,
    /// They have a seat, or a voice that the bot gave.
    is_active: bool,
    /// Another member had the same `user@host` when they became active.
    shared_address: bool,
}

impl KnownUser {
    /// The match that is needed at a shared address. Anyone there could take the nick, so a nick
    /// is enough only for a player who has no account.
    fn proof_at_shared_address(&self) -> MatchStrength {
        if self.user.account.is_some() {
            MatchStrength::Account
        } else {
            MatchStrength::AddressAndSimilarNick
        }
    }

    fn at_address<'a>(&'a self, members: &'a Members) -> impl Iterator<Item = &'a Member> {
        self.user.address.iter().flat_map(|address| members.at_address(address))
    }

    fn address_is_shared(&self, members: &Members) -> bool {
        self.at_address(members).nth(1).is_some()
    }

    /// Every member who could match well enough. The address alone is proof only if one member
    /// has it, so one is all that is needed of those.
    fn candidates<'a>(&'a self, members: &'a Members) -> impl Iterator<Item = &'a Member> {
        let by_account = self.user.account.iter().flat_map(|name| members.with_account(name));
        by_account
            .chain(members.with_nick_like(&self.user.nick))
            .chain(self.at_address(members).take(1))
    }
}

impl Identities {
    pub fn restore(users: BTreeMap<Identity, UserInfo>) -> Self {
        let player =
            |(identity, user)| KnownUser { identity, user, is_active: true, shared_address: false };
        Self(users.into_iter().map(player).collect())
    }

    /// The member as a table sees them. Gives them an identity if they have none.
    pub fn person(&self, nick: &str, members: &mut Members) -> Option<Person> {
        let member = members.get(nick)?;
        if let Some(identity) = &member.identity {
            return Some(member.user.person(identity.clone(), members.case()));
        }
        let identity = self.unused_identity(&member.user, members);
        let person = member.user.person(identity.clone(), members.case());
        members.update(nick, |member| member.identity = Some(identity));
        Some(person)
    }

    /// Someone outside the channel, who must not pass for a player that they look like.
    pub fn outsider(&self, user: &UserInfo, members: &Members) -> Person {
        user.person(self.unused_identity(user, members), members.case())
    }

    /// The nick under which a player was last seen.
    pub fn nick(&self, identity: &Identity) -> Option<&str> {
        self.find(identity).map(|player| player.user.nick.as_str())
    }

    /// Whether the coming or going of `user` could change who is recognised.
    pub fn could_concern(&self, user: &UserInfo, case: CaseMapping) -> bool {
        self.0.iter().any(|player| {
            player.user.shares_address(user)
                || player.user.has_nick_like(user, case)
                || player.user.match_strength(user, case).is_some()
        })
    }

    /// How the active players look now, where that differs from what their identity spells out.
    pub fn changed_users(&self) -> BTreeMap<Identity, UserInfo> {
        let has_changed =
            |player: &&KnownUser| player.is_active && player.user != UserInfo::of(&player.identity);
        let changed = self.0.iter().filter(has_changed);
        changed.map(|player| (player.identity.clone(), player.user.clone())).collect()
    }

    /// Notes who is active, and gives each absent identity to the member who is surely its owner.
    pub fn recognise(&mut self, active: &BTreeSet<&Identity>, members: &mut Members) {
        self.set_active(active, members);
        while let Some((identity, nick)) = self.best_match(members) {
            members.update(&nick, |member| member.identity = Some(identity));
        }
        for player in &mut self.0 {
            if let Some(member) = members.holder(&player.identity) {
                player.user.clone_from(&member.user);
            }
        }
    }

    fn unused_identity(&self, user: &UserInfo, members: &Members) -> Identity {
        let mut serial = 0;
        loop {
            let identity = user.identity(serial);
            if members.holder(&identity).is_none() && self.find(&identity).is_none() {
                return identity;
            }
            serial += 1;
        }
    }

    fn find(&self, identity: &Identity) -> Option<&KnownUser> {
        self.0.iter().find(|player| &player.identity == identity)
    }

    fn set_active(&mut self, active: &BTreeSet<&Identity>, members: &Members) {
        for &identity in active {
            if self.find(identity).is_none() {
                let (identity, user) = (identity.clone(), UserInfo::of(identity));
                self.0.push(KnownUser { identity, user, is_active: false, shared_address: false });
            }
        }
        let mut excess = self.0.len().saturating_sub(active.len() + MAX_PAST_PLAYERS);
        self.0.retain_mut(|player| {
            let is_active = active.contains(&player.identity);
            if is_active && !player.is_active {
                player.shared_address = player.address_is_shared(members);
            }
            player.is_active = is_active;
            let forget = !is_active && excess > 0;
            excess -= usize::from(forget);
            !forget
        });
    }

    /// The strongest match between an absent identity and a member who is free to take it.
    fn best_match(&self, members: &Members) -> Option<(Identity, String)> {
        let absent = self.0.iter().filter(|player| members.holder(&player.identity).is_none());
        let pairs = absent
            .flat_map(|player| player.candidates(members).map(move |member| (player, member)));
        let matches = pairs.filter_map(|(player, member)| {
            let strength = player.user.match_strength(&member.user, members.case())?;
            let is_free = member.identity.as_ref().is_none_or(|held| {
                player.is_active && !self.find(held).is_some_and(|held| held.is_active)
            });
            let is_sure =
                || strength >= player.proof_at_shared_address() || !self.is_shared(player, members);
            (is_free && !member.is_bot && is_sure()).then_some((strength, player, member))
        });
        let best = matches.max_by_key(|&(strength, player, member)| {
            (player.is_active, strength, Reverse(&member.user.nick))
        });
        best.map(|(_, player, member)| (player.identity.clone(), member.user.nick.clone()))
    }

    /// Whether an absent player's address is that of several people, as a bouncer's is.
    fn is_shared(&self, absent: &KnownUser, members: &Members) -> bool {
        let is_neighbour = |other: &KnownUser| {
            other.is_active
                && other.identity != absent.identity
                && other.user.shares_address(&absent.user)
        };
        absent.shared_address
            || absent.address_is_shared(members)
            || self.0.iter().any(is_neighbour)
    }
}
