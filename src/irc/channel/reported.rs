//! What the table has been told about the channel, so that it is told only of changes.

use tracing::warn;

use super::context::Context;
use super::lines;
use super::members::Members;
use super::people::LeaveKind;
use crate::irc::relay::Relayed;
use crate::irc::user_info::UserInfo;
use crate::table::{Floor, Identity, Input, Notice, Person, Visibility};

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
    identity: Identity,
    /// `None` for someone who is away.
    person: Option<Person>,
    /// How they left, if they are away.
    left: LeaveKind,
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
        self.seated.iter_mut().filter(|it| it.identity == *who).for_each(|it| it.left = kind);
    }

    pub fn netsplit_confirmed(&mut self, cx: &mut Context) {
        for seated in self.seated.iter_mut().filter(|it| it.left == LeaveKind::MaybeSplit) {
            seated.left = LeaveKind::Netsplit;
            if self.connected {
                cx.send(Input::CutOff(seated.identity.clone()));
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
        for Seated { identity, person, left } in &mut self.seated {
            let now = lines::present(identity, members, cx);
            if now.is_some() {
                *left = LeaveKind::Left;
            }
            if now != *person && was_connected && connected {
                cx.send(match &now {
                    Some(person) => Input::Seen(person.clone()),
                    None if *left == LeaveKind::Netsplit => Input::CutOff(identity.clone()),
                    None => Input::Left(identity.clone()),
                });
            }
            *person = now;
        }
        if connected && !was_connected {
            let present = self.seated.iter().filter_map(|seated| seated.person.clone());
            cx.send(Input::Connected(present.collect()));
        } else if was_connected && !connected {
            cx.send(Input::Disconnected);
        }
    }

    /// A table takes someone whom it has just seated to be as their identity spells them out.
    fn follow(&mut self, floor: &Floor, cx: &Context) {
        self.unmoderated &= floor.game_running;
        self.seated.retain(|seated| floor.seated.contains(&seated.identity));
        for identity in &floor.seated {
            if !self.seated.iter().any(|seated| &seated.identity == identity) {
                let person = match Relayed::of(identity) {
                    Some(relayed) => relayed.person(),
                    None => UserInfo::of(identity).person(identity.clone(), cx.server().case),
                };
                self.seated.push(Seated {
                    identity: identity.clone(),
                    person: Some(person),
                    left: LeaveKind::Left,
                });
            }
        }
    }
}
