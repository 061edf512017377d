//! What the table has been told about the channel, so that it is told only of changes.

use std::time::{Duration, Instant};

use tracing::warn;

use super::context::Context;
use super::lines;
use super::members::{Member, Members};
use super::people::LeaveKind;
use crate::irc::relay::Relayed;
use crate::irc::user_info::UserInfo;
use crate::table::{Floor, Identity, Input, Notice, Person, Visibility};

const NAMESAKE_COOLDOWN: Duration = Duration::from_secs(60);

/// Invariant: each field is what the table was last sent.
#[derive(Debug, Default)]
pub struct Reported {
    connected: bool,
    visibility: Visibility,
    /// The running game has been told that it is unmoderated.
    unmoderated: bool,
    seated: Vec<Seated>,
}

#[derive(Debug)]
struct Seated {
    /// As they were last seen.
    person: Person,
    /// How they left, if they are away.
    left: Option<LeaveKind>,
    /// How they are leaving, until the table has been told.
    leaving: Option<LeaveKind>,
    /// When the table was told of someone else under their name.
    namesake_at: Option<Instant>,
}

impl Seated {
    /// What the table must be told, now that they are `present` or not.
    fn update(&mut self, present: Option<Person>) -> Option<Input> {
        let leaving = self.leaving.take().unwrap_or(LeaveKind::Left);
        match present {
            Some(person) if self.left.is_none() && person == self.person => None,
            Some(person) => {
                (self.person, self.left) = (person.clone(), None);
                Some(Input::Seen(person))
            }
            None if self.left.is_some() => None,
            None => {
                self.left = Some(leaving);
                let report =
                    if leaving == LeaveKind::Netsplit { Input::CutOff } else { Input::Left };
                Some(report(self.person.identity.clone()))
            }
        }
    }

    /// Someone without a seat who has newly come under this absent player's name.
    fn new_namesake(&mut self, floor: &Floor, members: &Members, now: Instant) -> Option<Person> {
        let has_seat =
            |member: &Member| member.identity.as_ref().is_some_and(|it| floor.seated.contains(it));
        let is_away = self.left.is_some() && !self.person.relayed;
        let namesake =
            is_away.then(|| members.with_nick_like(&self.person.name).find(|it| !has_seat(it)));
        let Some(Member { user, identity, .. }) = namesake.flatten() else {
            self.namesake_at.take_if(|at| *at + NAMESAKE_COOLDOWN <= now);
            return None;
        };
        self.namesake_at.is_none().then(|| {
            self.namesake_at = Some(now);
            user.person(identity.clone().unwrap_or_else(|| user.identity(0)), members.case())
        })
    }
}

impl Reported {
    pub fn is_connected(&self) -> bool {
        self.connected
    }

    pub fn visibility(&self) -> Visibility {
        self.visibility
    }

    /// Notes how someone is leaving, for [`Self::presence`] to report.
    pub fn leaving(&mut self, who: &Identity, kind: LeaveKind) {
        self.seated
            .iter_mut()
            .filter(|it| it.person.identity == *who)
            .for_each(|it| it.leaving = Some(kind));
    }

    pub fn netsplit_confirmed(&mut self, cx: &mut Context) {
        for seated in self.seated.iter_mut().filter(|it| it.left == Some(LeaveKind::MaybeSplit)) {
            seated.left = Some(LeaveKind::Netsplit);
            if self.connected {
                cx.send(Input::CutOff(seated.person.identity.clone()));
            }
        }
    }

    pub fn set_visibility(&mut self, visibility: Visibility, cx: &mut Context) {
        if std::mem::replace(&mut self.visibility, visibility) != visibility {
            cx.send(Input::Visibility(visibility));
        }
    }

    pub fn unmoderated(&mut self, cx: &mut Context) {
        if self.connected && !std::mem::replace(&mut self.unmoderated, true) {
            let name = &cx.name;
            warn!("{name}: the game is unmoderated; give the bot ops, or set `moderate = false`");
            cx.send(Input::Notice(Notice::Unmoderated));
        }
    }

    /// Tells the table whether it can be heard, and which of its players are there.
    pub fn presence(
        &mut self,
        connected: bool,
        floor: &Floor,
        members: &Members,
        cx: &mut Context,
    ) {
        self.follow(floor, cx);
        let was_connected = std::mem::replace(&mut self.connected, connected);
        for seated in &mut self.seated {
            let change = seated.update(lines::present(&seated.person.identity, members, cx));
            if let Some(input) = change.filter(|_| was_connected && connected) {
                cx.send(input);
            }
        }
        if connected && !was_connected {
            let present =
                self.seated.iter().filter(|it| it.left.is_none()).map(|it| it.person.clone());
            cx.send(Input::Connected(present.collect()));
        } else if was_connected && !connected {
            cx.send(Input::Disconnected);
        }
        for seated in self.seated.iter_mut().filter(|_| connected) {
            if let Some(person) = seated.new_namesake(floor, members, cx.now) {
                cx.send(Input::Namesake(person));
            }
        }
    }

    /// A table takes someone whom it has just seated to be as their identity spells them out.
    fn follow(&mut self, floor: &Floor, cx: &Context) {
        self.unmoderated &= floor.game_running;
        self.seated.retain(|seated| floor.seated.contains(&seated.person.identity));
        for identity in &floor.seated {
            if !self.seated.iter().any(|seated| &seated.person.identity == identity) {
                let person = match Relayed::of(identity) {
                    _ if let Some(guest) = Person::guest_of(identity) => guest,
                    Some(relayed) => relayed.person(),
                    None => UserInfo::of(identity).person(identity.clone(), cx.server().case),
                };
                self.seated.push(Seated { person, left: None, leaving: None, namesake_at: None });
            }
        }
    }
}
