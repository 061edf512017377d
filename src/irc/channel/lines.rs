//! Turns a PRIVMSG into the line that a table hears: who said it, with what rank, and to whom.

use super::context::Context;
use super::held::Privmsg;
use super::identities::Identities;
use super::members::{Member, Members};
use crate::irc::relay::{RecentRelayed, Relayed};
use crate::irc::user_info::UserInfo;
use crate::table::{Asker, Identity, Input, Person, Rank, Record, RecordKind, TypedLine, Venue};
use crate::text::{self, Addressee};

/// Passes the message to the table, unless its sender is never heard.
pub fn pass_on(
    said: &Privmsg,
    identities: &Identities,
    members: &mut Members,
    recent: &mut RecentRelayed,
    cx: &mut Context,
) {
    let Some((from, rank, text)) = speaker(said, identities, members, recent, cx) else { return };
    let (to, text) = text::address(text, |name| {
        if cx.connection.is_me(name) {
            Addressee::Bot
        } else if members.get(name).is_some() || recent.find(name).is_some() {
            Addressee::Other
        } else {
            Addressee::Nobody
        }
    });
    let to = match said.venue {
        Venue::Channel => to,
        Venue::Private if said.is_about_channel => Addressee::Table,
        Venue::Private => Addressee::Bot,
    };
    cx.send(Input::Line(TypedLine {
        asker: Asker { person: from, venue: said.venue },
        rank,
        to,
        text,
    }));
}

/// The person with this identity, if they are here. A relayed one is here while their bridge is,
/// and only the host can tell when a guest leaves.
pub fn present(identity: &Identity, members: &Members, cx: &Context) -> Option<Person> {
    match Relayed::of(identity) {
        _ if let Some(guest) = Person::guest_of(identity) => Some(guest),
        Some(relayed) => {
            let mut bridges = members.with_nick_like(&relayed.bridge);
            bridges
                .any(|it| cx.network.is_relay(&it.user, members.case()))
                .then(|| relayed.person())
        }
        None => Some(members.holder(identity)?.user.person(identity.clone(), members.case())),
    }
}

/// What to call the owner of a record, if they are here.
pub fn present_name<'a>(record: &'a Record, members: &'a Members, cx: &Context) -> Option<&'a str> {
    let member = match record.kind {
        RecordKind::Verified => members.with_account(&record.key).next(),
        RecordKind::Claimed => members.get(&record.key),
        RecordKind::Relayed => {
            let is_bridge = |member: &Member| cx.network.is_relay(&member.user, members.case());
            return members.iter().any(is_bridge).then_some(&record.name);
        }
    };
    member.map(|member| member.user.nick.as_str())
}

fn speaker<'a>(
    said: &'a Privmsg,
    identities: &Identities,
    members: &mut Members,
    recent: &mut RecentRelayed,
    cx: &mut Context,
) -> Option<(Person, Rank, &'a str)> {
    let (server, sender) = (cx.server(), &said.sender);
    let member = members.get(&sender.nick);
    if member.is_none() && said.venue == Venue::Channel {
        return None;
    }
    if cx.network.is_relay(sender, server.case) {
        let Some((relayed, text)) = Relayed::parse(&said.text, &sender.nick, server.case) else {
            recent.not_understood(&sender.nick);
            return None;
        };
        let as_user = UserInfo::new(&relayed.name, sender.address.as_deref(), None);
        let is_heard = said.venue == Venue::Channel && !cx.network.ignores(&as_user, server.case);
        return is_heard.then(|| {
            recent.spoke(&relayed);
            (relayed.person(), Rank::Anyone, text)
        });
    }
    if said.is_bot || member.is_some_and(|member| member.is_bot) {
        return None;
    }
    let is_operator = member.is_some_and(|member| server.at_least(&member.ranks, 'o'))
        && (said.venue == Venue::Channel || said.is_about_channel);
    let rank = match cx.network.rank_of(sender, server.case)? {
        Rank::Anyone if member.is_none() || said.is_about_another => Rank::Outsider,
        Rank::Anyone if is_operator => Rank::Moderator,
        rank => rank,
    };
    let is_watched = cx.by_nick.of(&server.case.fold(&sender.nick)).next().is_some();
    members.note_neighbours(sender, cx);
    cx.contacts.heard(sender, is_watched, cx.now);
    let person = identities.person(&sender.nick, members);
    let person = person.unwrap_or_else(|| identities.outsider(sender, members));
    Some((Person { traces: cx.contacts.traces(sender), ..person }, rank, &said.text))
}
