//! Who is in a channel, and which identity each of them holds.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::irc::trace::{Likeness, Trace};
use crate::irc::wire::{CaseMapping, Folded};
use crate::table::{Identity, Person};

/// Past players are remembered too, so that coming back under a new nick does not end a cooldown.
const MOST_PAST_PLAYERS: usize = 12;

#[derive(Debug, Default)]
pub struct Roster {
    /// Everyone but the bot.
    members: HashMap<Folded, Member>,
    /// Those who would be recognised if they left and came back, oldest first.
    known: Vec<Known>,
}

#[derive(Debug, Default)]
pub struct Member {
    pub trace: Trace,
    /// The modes that they hold, such as `o` and `v`.
    pub ranks: BTreeSet<char>,
    pub is_bot: bool,
    /// Whether the server has told their account, or has been asked.
    pub looked_up: bool,
    /// Given when it is first needed, and kept through changes of nick.
    pub identity: Option<Identity>,
}

#[derive(Debug)]
struct Known {
    identity: Identity,
    /// As they were last seen.
    trace: Trace,
    /// They have a seat, or a voice that the bot gave.
    matters: bool,
    /// Somebody else was at their address when they came to matter.
    had_company: bool,
}

impl Known {
    fn new(identity: Identity, trace: Trace) -> Self {
        Self { identity, trace, matters: false, had_company: false }
    }

    /// What tells them from others at their address. Any of those could borrow a nick, so it does
    /// only for someone who has no account.
    fn proof_among_company(&self) -> Likeness {
        if self.trace.account.is_some() {
            Likeness::Account
        } else {
            Likeness::AddressAndSimilarNick
        }
    }

    fn has_company(&self, members: &HashMap<Folded, Member>) -> bool {
        members.values().filter(|member| member.trace.shares_address(&self.trace)).count() > 1
    }
}

impl Roster {
    pub fn remembering(traces: BTreeMap<Identity, Trace>) -> Self {
        let known = traces
            .into_iter()
            .map(|(identity, trace)| Known { matters: true, ..Known::new(identity, trace) });
        Self { members: HashMap::new(), known: known.collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.members.values()
    }

    pub fn get(&self, nick: &Folded) -> Option<&Member> {
        self.members.get(nick)
    }

    pub fn get_mut(&mut self, nick: &Folded) -> Option<&mut Member> {
        self.members.get_mut(nick)
    }

    pub fn insert(&mut self, nick: Folded, member: Member) {
        self.members.insert(nick, member);
    }

    pub fn remove(&mut self, nick: &Folded) -> Option<Member> {
        self.members.remove(nick)
    }

    /// Forgets who is here, and gives their nicks.
    pub fn clear(&mut self) -> impl Iterator<Item = Folded> + use<> {
        std::mem::take(&mut self.members).into_keys()
    }

    pub fn holder(&self, identity: &Identity) -> Option<&Member> {
        self.members.values().find(|member| member.identity.as_ref() == Some(identity))
    }

    /// The member as a table sees them.
    pub fn person(&mut self, nick: &Folded, case: CaseMapping) -> Option<Person> {
        let member = self.members.get(nick)?;
        let identity = member.identity.clone().or_else(|| {
            let mut candidates = (0..).map(|serial| member.trace.identity(serial));
            candidates.find(|new| self.holder(new).is_none() && self.find(new).is_none())
        })?;
        let member = self.members.get_mut(nick)?;
        member.identity = Some(identity.clone());
        Some(member.trace.person(identity, case))
    }

    /// How those who matter look now, where their identity no longer tells it.
    pub fn changed_traces(&self) -> BTreeMap<Identity, Trace> {
        let changed = self
            .known
            .iter()
            .filter(|known| known.matters && known.trace != Trace::of(&known.identity));
        changed.map(|known| (known.identity.clone(), known.trace.clone())).collect()
    }

    /// Keeps track of `wanted`, and gives each absent identity to whoever is surely its owner.
    pub fn recognise(&mut self, wanted: &BTreeSet<&Identity>, case: CaseMapping) {
        self.remember(wanted);
        while let Some((identity, nick)) = self.best_claim(case)
            && let Some(member) = self.members.get_mut(&nick)
        {
            member.identity = Some(identity);
        }
        for known in &mut self.known {
            let holds = |member: &&Member| member.identity.as_ref() == Some(&known.identity);
            if let Some(member) = self.members.values().find(holds) {
                known.trace.clone_from(&member.trace);
            }
        }
    }

    fn find(&self, identity: &Identity) -> Option<&Known> {
        self.known.iter().find(|known| &known.identity == identity)
    }

    fn remember(&mut self, wanted: &BTreeSet<&Identity>) {
        for &identity in wanted {
            if self.find(identity).is_none() {
                self.known.push(Known::new(identity.clone(), Trace::of(identity)));
            }
        }
        let mut excess = self.known.len().saturating_sub(wanted.len() + MOST_PAST_PLAYERS);
        self.known.retain_mut(|known| {
            let mattered = std::mem::replace(&mut known.matters, wanted.contains(&known.identity));
            if known.matters && !mattered {
                known.had_company = known.has_company(&self.members);
            }
            let forgotten = !known.matters && excess > 0;
            excess -= usize::from(forgotten);
            !forgotten
        });
    }

    /// The surest pair of an absent identity and a member who is free to take it.
    fn best_claim(&self, case: CaseMapping) -> Option<(Identity, Folded)> {
        let absent = self.known.iter().filter(|known| self.holder(&known.identity).is_none());
        let pairs = absent.flat_map(|known| self.members.iter().map(move |member| (known, member)));
        let claims = pairs.filter_map(|(known, (nick, member))| {
            let likeness = known.trace.likeness(&member.trace, case)?;
            let is_free = member.identity.as_ref().is_none_or(|held| {
                known.matters && !self.find(held).is_some_and(|held| held.matters)
            });
            let is_sure = || likeness >= known.proof_among_company() || !self.is_shared(known);
            (is_free && !member.is_bot && is_sure()).then_some((likeness, known, nick))
        });
        let best = claims.max_by_key(|&(likeness, known, nick)| {
            (known.matters, likeness, Reverse(nick.as_str()))
        });
        best.map(|(_, known, nick)| (known.identity.clone(), nick.clone()))
    }

    /// Whether an absent person's address is that of several people, as a bouncer's is.
    fn is_shared(&self, absent: &Known) -> bool {
        let is_rival = |other: &Known| {
            other.matters
                && other.identity != absent.identity
                && other.trace.shares_address(&absent.trace)
        };
        absent.had_company || absent.has_company(&self.members) || self.known.iter().any(is_rival)
    }
}
