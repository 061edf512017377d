//! What the table has been told about the channel, so that it is told only of changes.

use tracing::warn;

use super::context::Context;
use super::members::Members;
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
}

impl Reported {
    pub fn is_connected(&self) -> bool {
        self.connected
    }

    pub fn visibility(&mut self, visibility: Visibility, cx: &mut Context) {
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

    /// Tells the table whether it can be heard, and which of its players are there. `split` is
    /// someone whom a netsplit has just taken.
    pub fn presence(
        &mut self,
        connected: bool,
        floor: &Floor,
        members: &Members,
        split: Option<&Identity>,
        cx: &mut Context,
    ) {
        self.follow(floor, cx);
        let was_connected = std::mem::replace(&mut self.connected, connected);
        for Seated { identity, person } in &mut self.seated {
            let holder = members.holder(identity);
            let now = holder.map(|member| member.user.person(identity.clone(), members.case()));
            if now != *person && was_connected && connected {
                cx.send(match &now {
                    Some(person) => Input::Seen(person.clone()),
                    None if split == Some(identity) => Input::CutOff(identity.clone()),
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
                let person = UserInfo::of(identity).person(identity.clone(), cx.server().case);
                self.seated.push(Seated { identity: identity.clone(), person: Some(person) });
            }
        }
    }
}
